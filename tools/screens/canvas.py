"""Placing text on a grid of character cells."""

from collections import defaultdict
from fractions import Fraction
from math import ceil

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text

from fourheroes.projections import printable

WIDTH = 80
LOW_HEALTH_PERCENT = 30


class Canvas:
    """A grid of text. It reads no markup, and shows control characters as escape sequences."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._rows: dict[int, dict[int, Text]] = defaultdict(dict)

    def put(self, x: int, y: int, text: str, style: str = "", width: int | None = None, key: str | None = None) -> None:
        """Write at a cell, cut or padded to `width`. A click on the text counts as pressing `key`."""
        text = printable(text)
        if width is not None:
            text = set_cell_size(text, width)
        meta = {"key": key} if key else {}
        self._rows[y][x] = Text(text, Style.parse(style) + Style.from_meta(meta))

    def text(self) -> Text:
        rows = []
        for y in range(self._height):
            row = Text()
            for x, piece in sorted(self._rows[y].items()):
                row.truncate(x, pad=True)
                row.append_text(piece)
            row.truncate(WIDTH)
            rows.append(row)
        return Text("\n", no_wrap=True).join(rows)


def bar(value: int, most: int, width: int) -> tuple[str, str]:
    """Return the text of a health bar and its style. Any value above 0 fills at least one cell."""
    filled = max(0, min(width, ceil(Fraction(value * width, most))))
    text = "■" * filled + "·" * (width - filled)
    is_low = 100 * value < LOW_HEALTH_PERCENT * most
    return text, "red" if is_low else "green"


def shortened(text: str, width: int) -> str:
    """Return a text that takes at most `width` cells, and ends in … if it was cut."""
    line = Text(text)
    line.truncate(width, overflow="ellipsis")
    return line.plain


def window(centre: int, size: int, total: int) -> range:
    """Return up to `size` consecutive places out of `total`, with `centre` as near to their middle as possible."""
    start = max(0, min(centre - size // 2, total - size))
    return range(start, min(total, start + size))
