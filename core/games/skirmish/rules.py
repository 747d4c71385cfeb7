"""A move of skirmish, what follows from it, and whose turn is next."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fourheroes.core import Dice, Flow, IllegalCommand, MalformedCommand
from fourheroes.core.games.skirmish.actions import Act
from fourheroes.events import other_seat, seat_name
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
from fourheroes.projections.games.skirmish.state import Cell, Soldier, State

DIRECTIONS = {"up": (1, 0), "down": (-1, 0), "left": (0, -1), "right": (0, 1)}

_MOVE = re.compile(
    r"(?:(?P<player>[0-9]{1,9}) )?(?P<row>-?[0-9]{1,9}) (?P<col>-?[0-9]{1,9}) (?P<direction>up|down|left|right)"
)


class Move(NamedTuple):
    soldier: int
    row: int
    col: int
    direction: str
    player: int | None
    """A move names its player only with free turns."""

    def __str__(self) -> str:
        text = f"{self.row} {self.col} {self.direction}"
        return text if self.player is None else f"{self.player} {text}"


def neighbour(row: int, col: int, direction: str) -> Cell:
    """Return the cell one step away, which may be off the board."""
    row_step, col_step = DIRECTIONS[direction]
    return row + row_step, col + col_step


def kinds_of(state: State) -> dict[str, Kind]:
    return {kind.name: kind for kind in state.opening.numbers.kinds}


def begin(state: State, _: Dice) -> Flow:
    kinds = kinds_of(state)
    for soldier_id, placement in enumerate(state.opening.board.soldiers):
        kind = kinds[placement.kind]
        row, col = placement.at
        yield SoldierDeployed(
            soldier=soldier_id,
            player=placement.player,
            kind=kind.name,
            symbol=kind.symbol,
            row=row,
            col=col,
            health=kind.health,
            cause=0,
        )
    yield from _next_turn(state, kinds, player=1, cause=0)


def parse(state: State, text: str, _: Dice) -> Move:
    free = state.opening.board.free
    words = text.lower().replace(",", " ").split()
    found = _MOVE.fullmatch(" ".join(words))
    names_player = found is not None and found["player"] is not None
    if found is None or names_player != free:
        form = "PLAYER ROW COL DIRECTION, such as 2 7 1 down" if free else "ROW COL DIRECTION, such as 0 1 up"
        raise MalformedCommand(f"{brief(text)} is no move, expected {form}")
    player = int(found["player"]) if free else state.seat_to_move
    row = int(found["row"])
    col = int(found["col"])
    direction = found["direction"]

    if not state.on_board(row, col):
        raise IllegalCommand(f"{row} {col} is off the board")
    soldier = state.soldier_at(row, col)
    if soldier is None:
        raise IllegalCommand(f"{row} {col} is empty")
    if soldier.player != player:
        owner, mover = (seat_name(state.opening.players, seat, "player") for seat in (soldier.player, player))
        raise IllegalCommand(f"the soldier at {row} {col} is {owner}'s, not {mover}'s")
    to_row, to_col = neighbour(row, col, direction)
    if not state.on_board(to_row, to_col):
        raise IllegalCommand(f"{direction} from {row} {col} leads off the board")
    if state.soldier_at(to_row, to_col) is not None:
        raise IllegalCommand(f"{to_row} {to_col} is occupied")
    return Move(soldier.id, row, col, direction, player if free else None)


def open_directions(state: State, player: int | None) -> Iterator[tuple[Soldier, list[str]]]:
    """Yield each of a player's soldiers with the directions that it can go in. None stands for both players."""
    cells = state.cells()
    for soldier in state.soldiers if player is None else state.soldiers_of(player):
        directions = []
        for direction, cell in _ways_from(soldier.row, soldier.col, state.rows, state.cols):
            if cell not in cells:
                directions.append(direction)
        yield soldier, directions


@lru_cache(maxsize=4096)
def _ways_from(row: int, col: int, rows: int, cols: int) -> tuple[tuple[str, Cell], ...]:
    """Return each direction that stays on a board of this size, with the cell that it leads to."""
    ways = []
    for direction in DIRECTIONS:
        to_row, to_col = neighbour(row, col, direction)
        if 0 <= to_row < rows and 0 <= to_col < cols:
            ways.append((direction, (to_row, to_col)))
    return tuple(ways)


def legal_moves(state: State, player: int | None) -> Iterator[Move]:
    """Yield a player's legal moves. If the player is None, as with free turns, yield those of both players."""
    for soldier, directions in open_directions(state, player):
        named_player = soldier.player if player is None else None
        for direction in directions:
            yield Move(soldier.id, soldier.row, soldier.col, direction, named_player)


def decide(state: State, move: Move, _: Dice) -> Flow:
    kinds = kinds_of(state)
    soldier = state.by_id[move.soldier]
    kind = kinds[soldier.kind]
    row, col = neighbour(move.row, move.col, move.direction)
    moved = yield SoldierMoved(soldier.id, move.direction, row, col)
    yield from _act(state, soldier, kind, moved)
    if kind.commands:
        squad_kind = kinds[kind.commands]
        for member in _squad(state, soldier, kind.commands):
            order = yield OrderGiven(soldier.id, member.id, cause=moved)
            yield from _act(state, member, squad_kind, order)
    yield from _next_turn(state, kinds, player=other_seat(soldier.player), cause=moved)


def _act(state: State, soldier: Soldier, kind: Kind, cause: int) -> Flow:
    flow: Flow = state.behaviours.find("action", kind.action).rule(Act(state, soldier, kind, cause))
    return flow


def _squad(state: State, commander: Soldier, kind: str) -> list[Soldier]:
    """Return a commander's allies of one kind, by row and then by column."""
    allies = state.soldiers_of(commander.player)
    members = [ally for ally in allies if ally.kind == kind and ally is not commander]
    return sorted(members, key=lambda member: member.cell)


def _can_move(state: State, player: int) -> bool:
    return any(directions for _, directions in open_directions(state, player))


def _next_turn(state: State, kinds: dict[str, Kind], player: int, cause: int) -> Flow:
    """Give the turn to a player, or to the opponent if the player cannot move, or end the match."""
    if state.opening.board.free:
        return
    opponent = other_seat(player)
    if not state.soldiers_of(player):
        yield MatchEnded(opponent, f"player {player} has no soldiers", cause=cause)
    elif all(kinds[soldier.kind].damage == 0 for soldier in state.soldiers):
        yield MatchEnded(None, "neither side has a soldier that shoots", cause=cause)
    elif state.quiet >= state.opening.numbers.draw_after:
        yield MatchEnded(None, f"no soldier has died in {state.quiet} moves", cause=cause)
    elif _can_move(state, player):
        yield TurnStarted(player, cause=cause)
    elif _can_move(state, opponent):
        passed = yield TurnPassed(player, cause=cause)
        yield TurnStarted(opponent, cause=passed)
    else:
        yield MatchEnded(None, "neither player can move", cause=cause)
