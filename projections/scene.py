"""What a game gives the viewer to draw. Positions are in cells; the page knows no game."""

from collections.abc import Mapping
from typing import NamedTuple


class Piece(NamedTuple):
    """One thing on the board, with its top left corner at `x`, `y`.

    `shape` is one of:
    - "circle", "square", "diamond", "shield", "hexagon": a token with `text` inside and a bar for `health`;
    - "cross", "star", "burst": a mark over a cell;
    - "card": a rectangle with the lines of `text`, the first as its title;
    - "back": a card that lies face down, with `text` as its tooltip;
    - "label", "caption": the lines of `text`, each `height` high, from the left or centred in `width`;
    - "arrow", "dashed": a line from `x`, `y` to `x + width`, `y + height`.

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
    width: float
    height: float
    caption: str
    pieces: list[Piece]
    """Later pieces are drawn over earlier ones."""

    health: Mapping[str, int]
    """This step's point on each line of the health chart."""

    legend: Mapping[str, Piece] = {}
    ground: tuple[str, ...] = ()
    """A letter a cell, for the tiles below the pieces."""

    tiles: Mapping[str, tuple[str, str, str]] = {}
    """The name, tone and symbol of each letter in `ground`."""
