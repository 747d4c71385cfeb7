"""The controls of a skirmish: a player clicks a soldier, and then the cell to move it to."""

from collections.abc import Iterator, Sequence

from fourheroes.core import preview
from fourheroes.core.games.skirmish.guide import power
from fourheroes.core.games.skirmish.rules import decide, kinds_of, legal_moves, neighbour
from fourheroes.events.skirmish import MatchEnded, ShotFired, SoldierHealed
from fourheroes.projections.clicks import Box, Choice, Click
from fourheroes.projections.games.skirmish.scene import corner_of, marks_of
from fourheroes.projections.games.skirmish.state import Cell, State, fold

MOST_SOLDIERS_FOR_PREVIEWS = 100
"""Each preview copies the state, so the time for all of them grows with the square of the number of soldiers."""


def clicks(state: State, legal: Sequence[str], has_script: bool) -> Iterator[Choice]:
    kinds = kinds_of(state)
    for move in legal_moves(state, state.turn):
        soldier = state.by_id[move.soldier]
        hint = f"{soldier.kind}, {soldier.health} health. {power(kinds[soldier.kind], state.behaviours)}"
        on_soldier = Click(f"{soldier.symbol} at {move.row} {move.col}", _box(state, soldier.cell), hint=hint)
        on_cell = Click(move.direction.capitalize(), _box(state, neighbour(move.row, move.col, move.direction)))
        if len(state.soldiers) > MOST_SOLDIERS_FOR_PREVIEWS:
            yield Choice(str(move), [on_soldier, on_cell])
            continue
        after, events = preview(decide, fold, state, move)
        effects = [event for event in events if isinstance(event, ShotFired | SoldierHealed | MatchEnded)]
        on_cell = on_cell._replace(hint="" if effects else "It only moves.")
        yield Choice(str(move), [on_soldier, on_cell], events=effects, pieces=marks_of(after, effects))


def _box(state: State, cell: Cell) -> Box:
    x, y = corner_of(state, cell)
    return x, y, 1, 1
