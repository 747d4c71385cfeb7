"""Tic-tac-toe in numbers, for `fourheroes.tools.rl`."""

from fourheroes_tictactoe import MARKS, State

from fourheroes.tools.rl import Encoding

CELLS = range(1, 10)


def observe(view: State, seat: int) -> list[float]:
    """Flag the cells that the seat has marked, and then those of the other seat."""
    own = [view.marks.get(cell) == MARKS[seat] for cell in CELLS]
    other = [view.marks.get(cell) not in (None, MARKS[seat]) for cell in CELLS]
    return [*own, *other]


ENCODING = Encoding[State](
    actions=lambda opening: [str(cell) for cell in CELLS],
    shape=lambda opening: (2 * len(CELLS),),
    observe=observe,
)
