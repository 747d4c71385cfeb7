"""The state of a skirmish, and the fold (reducer) that applies events to it."""

from typing import Any

import attrs

from fourheroes.events import skirmish as events
from fourheroes.projections import Fold

Cell = tuple[int, int]
"""A row and a column."""


@attrs.define
class Soldier:
    id: int = attrs.field(repr=False)
    player: int
    kind: str
    symbol: str = attrs.field(repr=False)
    row: int
    col: int
    health: int
    max_health: int = attrs.field(repr=False)

    @property
    def cell(self) -> Cell:
        return self.row, self.col


@attrs.define
class State:
    opening: events.MatchStarted = attrs.field(repr=False)
    rows: int
    cols: int
    turn: int | None = None
    """The player to move. It is None with free turns, and after the match has ended."""

    quiet: int = 0
    """The number of moves since the last death."""

    soldiers: list[Soldier] = attrs.Factory(list)
    """The soldiers that are still on the board."""

    by_id: dict[int, Soldier] = attrs.field(factory=dict, repr=False)
    behaviours: Any = attrs.field(default=None, repr=False)
    """The game's `Behaviours`. The fold never uses them: they are here for the rules and the bots."""

    @property
    def seat_to_move(self) -> int:
        """Return the seat that gives the next command. With free turns, seat 1 gives both players' moves."""
        return self.turn or 1

    def soldiers_of(self, player: int) -> list[Soldier]:
        return [soldier for soldier in self.soldiers if soldier.player == player]

    def cells(self) -> dict[Cell, Soldier]:
        """Return the soldier on each occupied cell."""
        return {(soldier.row, soldier.col): soldier for soldier in self.soldiers}

    def soldier_at(self, row: int, col: int) -> Soldier | None:
        for soldier in self.soldiers:
            if soldier.row == row and soldier.col == col:
                return soldier
        return None

    def on_board(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols


def initial(opening: events.MatchStarted, behaviours: Any = None) -> State:
    return State(opening, opening.board.rows, opening.board.cols, behaviours=behaviours)


fold = Fold[State]()


@fold.on
def deployed(state: State, event: events.SoldierDeployed) -> None:
    soldier = Soldier(
        id=event.soldier,
        player=event.player,
        kind=event.kind,
        symbol=event.symbol,
        row=event.row,
        col=event.col,
        health=event.health,
        max_health=event.health,
    )
    state.soldiers.append(soldier)
    state.by_id[soldier.id] = soldier


@fold.on
def turn_started(state: State, event: events.TurnStarted) -> None:
    state.turn = event.player


@fold.on
def ended(state: State, event: events.MatchEnded) -> None:
    state.turn = None


@fold.on
def moved(state: State, event: events.SoldierMoved) -> None:
    soldier = state.by_id[event.soldier]
    soldier.row = event.row
    soldier.col = event.col
    state.quiet += 1


@fold.on
def shot(state: State, event: events.ShotFired) -> None:
    state.by_id[event.target].health = event.health


@fold.on
def healed(state: State, event: events.SoldierHealed) -> None:
    state.by_id[event.soldier].health = event.health


@fold.on
def died(state: State, event: events.SoldierDied) -> None:
    del state.by_id[event.soldier]
    state.soldiers = list(state.by_id.values())
    state.quiet = 0
