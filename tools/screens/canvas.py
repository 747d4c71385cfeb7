"""Placing text on a grid of character cells."""

from collections import defaultdict

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text

from fourheroes.projections import printable

WIDTH = 80


class Canvas:
    """Text stays text here: there is no markup, and control characters are spelled out."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._rows: dict[int, dict[int, Text]] = defaultdict(dict)

    def put(self, x: int, y: int, text: str, style: str = "", width: int | None = None, key: str | None = None) -> None:
        """Write at a cell, cut or padded to `width`. A click on the text counts as pressing `key`."""
        text = printable(text) if width is None else set_cell_size(printable(text), width)
        self._rows[y][x] = Text(text, Style.parse(style) + Style.from_meta({"key": key} if key else {}))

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
    """A health bar and its style. Anything above 0 shows."""
    filled = max(0, min(width, -(-value * width // most)))
    return "■" * filled + "·" * (width - filled), "green" if 10 * value >= 3 * most else "red"


def window(centre: int, size: int, total: int) -> range:
    """As many as `size` of `total` places, around one of them."""
    start = max(0, min(centre - size // 2, total - size))
    return range(start, min(total, start + size))
