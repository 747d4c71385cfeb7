"""The board of a skirmish, as lines of text."""

from collections.abc import Iterator

from fourheroes.events import seat_name
from fourheroes.projections.games.skirmish.state import Soldier, State

HELP = """\
A move is ROW COL DIRECTION, such as 1 2 up. With free turns the player comes first: 2 6 2 down.
Up is row + 1, down is row - 1, right is column + 1, left is column - 1.
A cell shows player, kind and health. After its move, a soldier acts."""

LARGEST_GRID = 20
"""A board with a longer side is shown as a list of its soldiers."""


def show(view: State) -> Iterator[str]:
    if max(view.rows, view.cols) > LARGEST_GRID:
        yield from _as_list(view)
    else:
        yield from _as_grid(view)
    if view.turn is None:
        yield "Move: PLAYER ROW COL DIRECTION"
    else:
        yield f"{seat_name(view.opening.players, view.turn)} to move: ROW COL DIRECTION"


def _as_list(view: State) -> Iterator[str]:
    for soldier in sorted(view.soldiers, key=lambda soldier: soldier.cell):
        yield f"{soldier.row} {soldier.col}: {_label(soldier)}"


def _as_grid(view: State) -> Iterator[str]:
    cells = view.cells()
    for row in reversed(range(view.rows)):
        line = f"{row:>2} |"
        for col in range(view.cols):
            label = _label(cells[row, col]) if (row, col) in cells else "   ."
            line += f"{label:<8}|"
        yield line
    column_numbers = " ".join(f"{col:^8}" for col in range(view.cols))
    yield f"    {column_numbers}".rstrip()


def _label(soldier: Soldier) -> str:
    return f"{soldier.player}{soldier.symbol:<2} {soldier.health}"
