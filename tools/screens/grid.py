"""The layout of a board of rows and columns. It fills the available space, and shows only a part if it is too large."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from fourheroes.projections import counted
from fourheroes.tools.screens.canvas import Canvas, window

Cell = tuple[int, int]
"""A row and a column."""

MORE_STYLE = "bold black on yellow"


class Grid(NamedTuple):
    """The layout of a board of rows and columns on a `Canvas`. Create one with `Grid.fit`.

    Fields:
        rows: The numbers of the visible rows, from the top.
        cols: The numbers of the visible columns, from the left.
        all_rows: The numbers of all the rows of the board, from the top.
        all_cols: The numbers of all the columns of the board.
        x: The position of the left edge of the visible cells on the canvas.
        y: The position of their top edge.
        cell_width: The width of one cell of the board, in characters.
        cell_height: The height of one cell of the board, in lines.
    """

    rows: Sequence[int]
    cols: range
    all_rows: Sequence[int]
    all_cols: range
    x: int
    y: int
    cell_width: int
    cell_height: int

    @classmethod
    def fit(
        cls,
        space: Region,
        rows: int,
        cols: int,
        centre: Cell,
        smallest: tuple[int, int],
        largest: tuple[int, int],
        upwards: bool = False,
        row_labels: Sequence[str] = (),
    ) -> "Grid":
        """Return the layout with the largest cells with which a board of `rows` and `cols` fits into `space`.

        `smallest` and `largest` are the limits for the size of a cell, each as a width and a height. If the board does
        not fit even with the smallest cells, only the part around `centre` is visible, which is a row and a column.

        With `upwards`, row 0 is at the bottom. If the rows have labels other than their numbers, pass them as
        `row_labels`, so that there is room for them.
        """
        margin = max(map(cell_len, row_labels or [str(rows - 1)])) + 1
        width, height = space.width - margin, space.height - 1
        if cols * smallest[0] > width or rows * smallest[1] > height:
            # Reserve the last line to say how many rows and columns are hidden.
            height -= 1
        cell_width = max(smallest[0], min(largest[0], width // cols))
        cell_height = max(smallest[1], min(largest[1], height // rows))
        shown_rows = window(centre[0], max(1, height // cell_height), rows)
        shown_cols = window(centre[1], max(1, width // cell_width), cols)
        order = -1 if upwards else 1
        return cls(
            rows=shown_rows[::order],
            cols=shown_cols,
            all_rows=range(rows)[::order],
            all_cols=range(cols),
            x=space.x + margin,
            y=space.y + 1,
            cell_width=cell_width,
            cell_height=cell_height,
        )

    @property
    def right(self) -> int:
        """The x position just to the right of the visible cells."""
        return self.x + len(self.cols) * self.cell_width

    @property
    def bottom(self) -> int:
        """The y position just below the visible cells."""
        return self.y + len(self.rows) * self.cell_height

    def cells(self) -> Iterator[tuple[Cell, int, int]]:
        """Yield `((row, col), x, y)` for each visible cell, where x and y give its top left corner on the canvas."""
        for down, row in enumerate(self.rows):
            for across, col in enumerate(self.cols):
                yield (row, col), self.x + across * self.cell_width, self.y + down * self.cell_height

    def draw_edges(self, canvas: Canvas, rows: Sequence[str] | None = None, cols: Sequence[str] | None = None) -> None:
        """Draw the labels of the rows and the columns, and a note that says how many are hidden on each side.

        `rows` and `cols` are the labels. By default they are the numbers, and an empty list means no labels.
        """
        for across, col in enumerate(self.cols if cols is None or cols else ()):
            label = (str(col) if cols is None else cols[col]).center(self.cell_width)
            canvas.put(self.x + across * self.cell_width, self.y - 1, label, "dim", self.cell_width)
        for down, row in enumerate(self.rows if rows is None or rows else ()):
            label = str(row) if rows is None else rows[row]
            y = self.y + down * self.cell_height + (self.cell_height - 1) // 2
            canvas.put(max(0, self.x - cell_len(label) - 1), y, label, "dim")
        above = self.all_rows.index(self.rows[0])
        hidden = [
            ("↑", above, "row"),
            ("↓", len(self.all_rows) - len(self.rows) - above, "row"),
            ("←", self.cols.start, "col"),
            ("→", len(self.all_cols) - self.cols.stop, "col"),
        ]
        sides = [f"{arrow} {counted(count, noun)}" for arrow, count, noun in hidden if count]
        if sides:
            canvas.put(self.x, self.bottom, f" More: {'  '.join(sides)} ", MORE_STYLE)
