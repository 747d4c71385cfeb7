"""A move of skirmish, what follows from it, and whose turn is next."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fourheroes.core import Dice, Flow, IllegalCommand, MalformedCommand
from fourheroes.core.skirmish.actions import ACTIONS
from fourheroes.events.errors import brief
from fourheroes.events.skirmish import (
    Kind,
    MatchEnded,
    OrderGiven,
    SoldierDeployed,
    SoldierMoved,
    TurnPassed,
    TurnStarted,
)
from fourheroes.projections.skirmish.state import State

DIRECTIONS = {"up": (1, 0), "down": (-1, 0), "left": (0, -1), "right": (0, 1)}

_MOVE = re.compile(r"(?:([0-9]{1,9}) )?(-?[0-9]{1,9}) (-?[0-9]{1,9}) (up|down|left|right)")


class Move(NamedTuple):
    soldier: int
    row: int
    col: int
    direction: str
    player: int | None
    """Named only with free turns."""

    def __str__(self) -> str:
        return f"{self.player or ''} {self.row} {self.col} {self.direction}".strip()


def kinds_of(state: State) -> dict[str, Kind]:
    return {kind.name: kind for kind in state.opening.numbers.kinds}


def begin(state: State, _: Dice) -> Flow:
    kinds = kinds_of(state)
    for soldier, placed in enumerate(state.opening.board.soldiers):
        kind, (row, col) = kinds[placed.kind], placed.at
        yield SoldierDeployed(soldier, placed.player, kind.name, kind.symbol, row, col, kind.health, cause=0)
    yield from next_turn(state, kinds, 1, 0)


def parse(state: State, text: str, _: Dice) -> Move:
    free = state.opening.board.free
    found = _MOVE.fullmatch(" ".join(text.lower().replace(",", " ").split()))
    if not found or bool(found[1]) != free:
        form = "PLAYER ROW COL DIRECTION, such as 2 7 1 down" if free else "ROW COL DIRECTION, such as 0 1 up"
        raise MalformedCommand(f"{brief(text)} is no move, expected {form}")
    player, row, col, direction = int(found[1]) if free else state.turn, int(found[2]), int(found[3]), found[4]
    cells, (rows, cols) = state.cells(), DIRECTIONS[direction]
    if not state.on_board(row, col):
        raise IllegalCommand(f"{row} {col} is off the board")
    if (row, col) not in cells:
        raise IllegalCommand(f"{row} {col} is empty")
    if cells[row, col].player != player:
        raise IllegalCommand(f"the soldier at {row} {col} is player {cells[row, col].player}'s, not player {player}'s")
    if not state.on_board(row + rows, col + cols):
        raise IllegalCommand(f"{direction} from {row} {col} leads off the board")
    if (row + rows, col + cols) in cells:
        raise IllegalCommand(f"{row + rows} {col + cols} is occupied")
    return Move(cells[row, col].id, row, col, direction, player if free else None)


def moves(state: State, player: int | None) -> Iterator[Move]:
    """A player's legal moves; with None, both players' free ones."""
    cells = state.cells()
    for (row, col), soldier in cells.items():
        if player in (None, soldier.player):
            for direction, (rows, cols) in DIRECTIONS.items():
                if (row + rows, col + cols) not in cells and state.on_board(row + rows, col + cols):
                    yield Move(soldier.id, row, col, direction, None if player else soldier.player)


def decide(state: State, move: Move, _: Dice) -> Flow:
    kinds, soldier, (rows, cols) = kinds_of(state), state.by_id[move.soldier], DIRECTIONS[move.direction]
    kind = kinds[soldier.kind]
    moved = yield SoldierMoved(soldier.id, move.direction, move.row + rows, move.col + cols)
    yield from ACTIONS[kind.action](state, soldier, kind, moved)
    if kind.commands:
        squad = [
            s for s in state.soldiers if s.player == soldier.player and s.kind == kind.commands and s is not soldier
        ]
        for member in sorted(squad, key=lambda each: (each.row, each.col)):
            order = yield OrderGiven(soldier.id, member.id, cause=moved)
            yield from ACTIONS[kinds[member.kind].action](state, member, kinds[member.kind], order)
    yield from next_turn(state, kinds, 3 - soldier.player, moved)


def next_turn(state: State, kinds: dict[str, Kind], player: int, cause: int) -> Flow:
    if state.opening.board.free:
        return
    if all(soldier.player != player for soldier in state.soldiers):
        yield MatchEnded(3 - player, f"player {player} has no soldiers", cause=cause)
    elif not any(kinds[soldier.kind].damage for soldier in state.soldiers):
        yield MatchEnded(None, "neither side has a soldier that shoots", cause=cause)
    elif state.quiet >= state.opening.numbers.draw_after:
        yield MatchEnded(None, f"no soldier has died in {state.quiet} moves", cause=cause)
    elif any(moves(state, player)):
        yield TurnStarted(player, cause=cause)
    elif any(moves(state, 3 - player)):
        passed = yield TurnPassed(player, cause=cause)
        yield TurnStarted(3 - player, cause=passed)
    else:
        yield MatchEnded(None, "neither player can move", cause=cause)
