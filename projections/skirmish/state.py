"""The state of a skirmish, and its fold."""

import attrs

from fourheroes.events.skirmish import (
    MatchEnded,
    MatchStarted,
    ShotFired,
    SoldierDeployed,
    SoldierDied,
    SoldierHealed,
    SoldierMoved,
    TurnStarted,
)
from fourheroes.projections import Fold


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


@attrs.define
class State:
    opening: MatchStarted = attrs.field(repr=False)
    rows: int
    cols: int
    turn: int | None = None
    """Who is to move; None with free turns, and at the end."""

    quiet: int = 0
    """Moves since the last death."""

    soldiers: list[Soldier] = attrs.Factory(list)
    """Those on the board."""

    by_id: dict[int, Soldier] = attrs.field(factory=dict, repr=False)

    def cells(self) -> dict[tuple[int, int], Soldier]:
        return {(soldier.row, soldier.col): soldier for soldier in self.soldiers}

    def on_board(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols


def initial(opening: MatchStarted) -> State:
    return State(opening, opening.board.rows, opening.board.cols)


fold = Fold[State]()


@fold.on
def deployed(state: State, event: SoldierDeployed) -> None:
    place = event.row, event.col
    soldier = Soldier(event.soldier, event.player, event.kind, event.symbol, *place, event.health, event.health)
    state.soldiers.append(soldier)
    state.by_id[soldier.id] = soldier


@fold.on
def turn_changed(state: State, event: TurnStarted | MatchEnded) -> None:
    state.turn = event.player if isinstance(event, TurnStarted) else None


@fold.on
def moved(state: State, event: SoldierMoved) -> None:
    soldier = state.by_id[event.soldier]
    soldier.row, soldier.col = event.row, event.col
    state.quiet += 1


@fold.on
def shot(state: State, event: ShotFired) -> None:
    state.by_id[event.target].health = event.health


@fold.on
def healed(state: State, event: SoldierHealed) -> None:
    state.by_id[event.soldier].health = event.health


@fold.on
def died(state: State, event: SoldierDied) -> None:
    del state.by_id[event.soldier]
    state.soldiers = list(state.by_id.values())
    state.quiet = 0
