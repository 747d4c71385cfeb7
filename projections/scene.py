"""The picture of a match, which the page and the terminal both draw. Neither has code for any one game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import attrs

from fourheroes.events import DefinitionError
from fourheroes.events.errors import brief

TOKENS = ("circle", "square", "diamond", "shield", "hexagon")
MARKS = ("cross", "star", "burst")
TEXTS = ("label", "caption", "note", "page")
SHAPES = (*TOKENS, *MARKS, "card", "back", *TEXTS, "figure", "arrow", "dashed")
TONES = ("red", "orange", "yellow", "green", "blue", "purple", "grey", "white", "black", "ink")


def refuse(what: str, value: object, expected: str) -> None:
    raise DefinitionError(f"{what} is {brief(value)}, expected {expected}")


@attrs.frozen
class Piece:
    """One thing on the board of a `Scene`, such as a token, a card or a label.

    Positions and sizes are measured in cells, from the top left corner of the scene. These are the shapes:

    - "circle", "square", "diamond", "shield" and "hexagon" are tokens, with the `text` inside.
    - "cross", "star" and "burst" are marks on a cell.
    - "card" shows the lines of the `text`, with the first as its title. "back" is a card that lies face down.
    - "label" shows lines that begin at `x`, and "caption" shows centred lines. Each line is `height` high.
    - "note" shows centred lines in a box, and "page" shows lines in a box that scrolls.
    - "figure" shows a number such as "-50" at the top of its box. On the web page, the figure of a unit never covers
      another unit. It gets narrower, moves above or below its box, or is left out until the reader zooms in.
    - "arrow" and "dashed" are lines from `(x, y)` to `(x + width, y + height)`. Only the web page draws them.

    Fields:
        shape: Required. One of the shapes above.
        x: The position of the left edge. By default it is 0.
        y: The position of the top edge. By default it is 0.
        tone: The colour: "red", "orange", "yellow", "green", "blue", "purple", "grey", "white" or "black". The default,
            "ink", is the colour of text, which is light on a dark screen.
        text: The text on the piece. Give names in full, because the screen shortens what does not fit.
        width: The width. By default it is 1.
        height: The height. By default it is 1.
        health: The current and the maximum health of a token, which are drawn as a bar. By default there is no bar.
        unit: The id of the unit that the piece stands for, or that a figure belongs to. A click on the piece shows that
            unit, and the piece glides when the unit moves.
        event: The `seq` of the event that the piece stands for. A click on that event's line marks the piece.
    """

    shape: str
    x: float = 0
    y: float = 0
    tone: str = "ink"
    text: str = ""
    width: float = 1
    height: float = 1
    health: tuple[int, int] | None = None
    unit: int | None = None
    event: int | None = None

    def __attrs_post_init__(self) -> None:
        if self.shape not in SHAPES:
            refuse("a piece's shape", self.shape, f"one of {', '.join(SHAPES)}")
        if self.tone not in TONES:
            refuse("a piece's tone", self.tone, f"one of {', '.join(TONES)}")
        if not isinstance(self.text, str):
            refuse("a piece's text", self.text, "a str")
        for number in self.x, self.y, self.width, self.height:
            if not isinstance(number, (int, float)):
                refuse("a piece's position or size", number, "a number")
        if self.health is not None and not (isinstance(self.health, tuple) and len(self.health) == 2):
            refuse("a piece's health", self.health, "a tuple such as (30, 100)")

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The x, y, width and height of the piece, in the form that `Click.box` takes."""
        return self.x, self.y, self.width, self.height


def _as_list(pieces: Iterable[Piece]) -> Sequence[Piece]:
    return list(pieces)


@attrs.frozen
class Scene:
    """A description of the board after one step, from which the terminal and the web page draw it.

    For a board of rows and columns, the function `grid` is an easier way to make one.

    Fields:
        width: Required. The width in cells.
        height: Required. The height in cells.
        caption: A short text that says how far the match has come, such as "Round 3 of 30".
        pieces: The things on the board. Later pieces are drawn over earlier ones.
        health: The values after this step for the chart on the web page, as a dict from the name of each line to its
            value. By default there is no chart.
        legend: The entries of the legend, as a dict from a name to a sample piece. Only the legend of the first scene
            is used.
        ground: The tiles under the pieces, as a string for each row with one letter for each cell.
        tiles: A dict from each letter in `ground` to the name, the tone and the symbol of that tile. Only the tiles of
            the first scene are used.
        last_action: A text that says who has just done what. By default it is the first line of the step's news.
        result: The text that replaces the caption at the end. By default it gives the winner and the reason.
        rulers: Set this to "down" or "up" to number the rows and the columns from 0. It is the direction in which the
            row numbers grow.
        row_labels: A label for each row from the top, in place of numbers.
        column_labels: A label for each column from the left, in place of numbers.
        stretch: Whether cells may be wider than they are high, or the reverse, to fill the screen.
        min_cell_size: The minimum width and height of a cell on the web page, in pixels. If the window is too small for
            that, the board scrolls.
    """

    width: float
    height: float
    caption: str = ""
    pieces: Sequence[Piece] = attrs.field(default=(), converter=_as_list)
    health: Mapping[str, int] = attrs.Factory(dict)
    legend: Mapping[str, Piece] = attrs.Factory(dict)
    ground: Sequence[str] = ()
    tiles: Mapping[str, tuple[str, str, str]] = attrs.Factory(dict)
    last_action: str = ""
    result: str = ""
    rulers: Literal["down", "up"] | None = None
    row_labels: Sequence[str] = ()
    column_labels: Sequence[str] = ()
    stretch: bool = False
    min_cell_size: tuple[float, float] = (0, 0)

    def __attrs_post_init__(self) -> None:
        if not (self.width > 0 and self.height > 0):
            refuse("a scene's size", (self.width, self.height), "a width and a height above 0")
        for piece in (*self.pieces, *self.legend.values()):
            if not isinstance(piece, Piece):
                refuse("a scene's piece", piece, "a Piece")
        for _, tone, _ in self.tiles.values():
            if tone not in TONES:
                refuse("a tile's tone", tone, f"one of {', '.join(TONES)}")
        if self.rulers not in (None, "down", "up"):
            refuse("Scene.rulers", self.rulers, '"down", "up" or None')
        for name, items, count in (
            ("ground", self.ground, self.height),
            ("row_labels", self.row_labels, self.height),
            ("column_labels", self.column_labels, self.width),
        ):
            if items and len(items) != count:
                refuse(f"the length of Scene.{name}", len(items), str(count))

    @property
    def is_grid(self) -> bool:
        """Whether the board is one of rows and columns.

        :meta private:
        """
        return bool(self.ground or self.rulers or self.row_labels or self.column_labels)

    @property
    def labels(self) -> tuple[Sequence[str], Sequence[str]]:
        """The labels of the rows from the top, and those of the columns. Each may be empty.

        :meta private:
        """
        rows = columns = range(0)
        if self.rulers is not None:
            rows, columns = range(int(self.height))[:: 1 if self.rulers == "down" else -1], range(int(self.width))
        return [*map(str, self.row_labels or rows)], [*map(str, self.column_labels or columns)]


def grid(rows: Sequence[Sequence[Piece | None]], caption: str = "", tone: str = "grey", **more: Any) -> Scene:
    """Return a `Scene` for a board of rows and columns.

    `rows` lists the rows from the top, and each row has a `Piece` or None for each cell, from the left. The pieces need
    no position. `tone` is the colour of the board, and further keywords are passed to `Scene`. Rows of different
    lengths raise a `DefinitionError`.
    """
    if len(set(map(len, rows))) != 1:
        refuse("the length of a grid's rows", [len(row) for row in rows], "the same length for each row")
    pieces = []
    for y, row in enumerate(rows):
        for x, piece in enumerate(row):
            if isinstance(piece, Piece):
                pieces.append(attrs.evolve(piece, x=x + piece.x, y=y + piece.y))
            elif piece is not None:
                refuse("a grid's cell", piece, "a Piece or None")
    width = len(rows[0])
    floor: dict[str, Any] = {"ground": ["." * width] * len(rows), "tiles": {".": ("", tone, "")}}
    return Scene(width, len(rows), caption, [*pieces, *more.pop("pieces", ())], **(floor | more))
