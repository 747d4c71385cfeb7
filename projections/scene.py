"""The scene that a game gives the viewer to draw. Positions are in cells. The page has no game-specific code."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Piece(NamedTuple):
    """One thing on the board, with its top left corner at `x`, `y`.

    `shape` is one of:
    - "circle", "square", "diamond", "shield", "hexagon": a token with `text` inside and a bar for `health`;
    - "cross", "star", "burst": a mark over a cell;
    - "card": a rectangle with the lines of `text`, the first as its title;
    - "back": a card that lies face down, with `text` as its tooltip;
    - "label", "caption": the lines of `text`, each `height` high, from the left or centred in `width`;
    - "note": the lines of `text`, centred in a box. The first may wrap;
    - "page": the lines of `text` in a box that scrolls;
    - "figure": a number such as "-50", at the top of its box and over everything else;
    - "arrow", "dashed": a line from `x`, `y` to `x + width`, `y + height`, over the other pieces.

    The page never draws text under 11 pixels. It shortens what does not fit, so give it names in full.

    `tone` is a colour of the page's palette: red, orange, yellow, green, blue, purple, grey or ink.
    """

    shape: str
    x: float
    y: float
    tone: str = "ink"
    text: str = ""
    width: float = 1
    height: float = 1
    health: tuple[int, int] | None = None
    unit: int | None = None


class Scene(NamedTuple):
    """The picture of a match after one step."""

    width: float
    height: float
    caption: str
    """Where the match stands, such as "Round 3 of 30"."""

    pieces: list[Piece]
    """Later pieces are drawn over earlier ones."""

    health: Mapping[str, int]
    """This step's point on each line of the health chart."""

    legend: Mapping[str, Piece] = {}
    ground: tuple[str, ...] = ()
    """One letter for each cell, for the tiles below the pieces."""

    tiles: Mapping[str, tuple[str, str, str]] = {}
    """The name, tone and symbol of each letter in `ground`."""

    last_action: str = ""
    """Who has just done what. By default it is the narration of the step's first event."""

    result: str = ""
    """The text that replaces the caption when the match is over. By default it is the Ending's winner and reason."""

    rulers: Literal["down", "up"] | None = None
    """For a board of rows and columns, which the page then numbers: the direction in which the rows count."""

    stretch: bool = False
    """Whether cells may be wider than they are high, or the reverse, to fill the screen. Tokens keep their form."""

    min_cell_size: tuple[float, float] = (0, 0)
    """The minimum width and height of a cell, in pixels. On a screen that is too small for that, the board scrolls."""
