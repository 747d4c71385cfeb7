"""The controls of a skirmish in a hosted match: a player clicks a soldier, and then the cell to move it to."""

from collections.abc import Iterator, Sequence

from fourheroes.core.games.skirmish.rules import legal_moves, neighbour
from fourheroes.projections.clicks import Box, Choice, Click
from fourheroes.projections.games.skirmish.scene import corner_of
from fourheroes.projections.games.skirmish.state import Cell, State


def clicks(state: State, legal: Sequence[str], has_script: bool) -> Iterator[Choice]:
    for move in legal_moves(state, state.turn):
        soldier = state.by_id[move.soldier]
        on_soldier = Click(f"{soldier.symbol} at {move.row} {move.col}", _box(state, soldier.cell))
        on_cell = Click(move.direction.capitalize(), _box(state, neighbour(move.row, move.col, move.direction)))
        yield Choice(str(move), [on_soldier, on_cell])


def _box(state: State, cell: Cell) -> Box:
    x, y = corner_of(state, cell)
    return x, y, 1, 1
