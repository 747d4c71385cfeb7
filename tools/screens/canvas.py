"""Placing text on a grid of character cells."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from fourheroes.projections import printable
from fourheroes.tools.screens.labels import shortened

LOW_HEALTH_PERCENT = 30
_CONSOLE = Console()


class Canvas:
    """A grid of character cells on which a screen draws. It grows to fit its contents.

    Text is never interpreted as markup, and its control characters are escaped.

    Fields:
        width: The width of the contents so far, in cells.
        height: The height of the contents so far, in cells.
        focus: The x and y of a cell to keep visible if the canvas is too large for the screen, or None.
    """

    def __init__(self) -> None:
        self.width = 0
        self.height = 0
        self.focus: tuple[int, int] | None = None
        self._rows: dict[int, list[tuple[int, Text]]] = defaultdict(list)
        self._areas: list[tuple[Region, str]] = []

    def put(
        self,
        x: int,
        y: int,
        text: str,
        style: str = "",
        width: int | None = None,
        key: str | None = None,
        tip: str | None = None,
    ) -> None:
        """Write a text that starts at the cell `(x, y)`, over whatever is there.

        `style` is a Rich style, such as "bold red". If you give `width`, the text is padded to that width, or cut and
        ended with an ellipsis. If you give `key`, a click on the text counts as pressing that key. `tip` is the
        tooltip, and for a text that was cut it is by default the whole text.
        """
        text = printable(text)
        if width is not None:
            if cell_len(text) > width:
                tip = tip or text.strip()
            text = set_cell_size(shortened(text, width), width)
        meta = {name: value for name, value in (("key", key), ("tip", tip)) if value}
        self._rows[y].append((x, Text(text, Style.parse(style) + Style.from_meta(meta) if meta else style)))
        self.width = max(self.width, x + cell_len(text))
        self.height = max(self.height, y + 1)

    def frame(
        self, place: Region, title: str, body: Sequence[str], footer: str = "", style: str = "", key: str | None = None
    ) -> None:
        """Draw a box, such as a card, with a title in its top edge and a footer in its bottom edge.

        `body` has the lines inside the box. If there are too many, the last ones are joined into one line. `style` and
        `key` are the same as for `put`.
        """
        width, room = max(1, place.width - 2), max(0, place.height - 2)
        if len(body) > room:
            body = [*body[: room - 1], ", ".join(body[room - 1 :])] if room else []
        above = (room - len(body)) // 2
        lines = [""] * above + list(body) + [""] * (room - len(body) - above)
        rows = [("╭", title, "─", "╮"), *(("│", line, " ", "│") for line in lines), ("╰", footer, "─", "╯")]
        for y, (left, text, filler, right) in zip(place.line_range, rows, strict=False):
            spare = width - cell_len(printable(text))
            self.put(place.x, y, left, style, key=key)
            self.put(place.x + 1, y, filler * (spare // 2) + text + filler * (spare - spare // 2), style, width, key)
            self.put(place.x + 1 + width, y, right, style, key=key)

    def clickable(self, place: Region, key: str) -> None:
        """Make a click anywhere in a region count as pressing `key`. Where regions overlap, the later one counts."""
        self._areas.append((place, key))

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for place, key in reversed(self._areas) if place.contains(x, y)), None)

    def row(self, y: int) -> Text:
        row = Text(no_wrap=True, end="")
        for x, piece in self._rows.get(y, ()):
            covered = _characters_in(row.plain, x + piece.cell_len)
            rest = row[covered:]
            gap = cell_len(row.plain[:covered]) - x - piece.cell_len
            row.truncate(x, pad=True)
            row.append_text(piece)
            # Where half of a wide character is covered, a space stands for the other half.
            row.append(" " * gap)
            row.append_text(rest)
        return row


def _characters_in(text: str, cells: int) -> int:
    """Return how many characters of a text lie wholly or partly in its first cells."""
    if cell_len(text) <= cells:
        return len(text)
    count = 0
    while cell_len(text[:count]) < cells:
        count += 1
    return count


def wrapped(text: str, width: int) -> list[str]:
    """Break a text into lines of at most `width` cells. An empty text is one empty line."""
    return [line.plain.rstrip() for line in Text(printable(text)).wrap(_CONSOLE, max(2, width))]


def bar(value: int, most: int, width: int) -> tuple[str, str]:
    """Return the text of a health bar and its style. Any value above 0 fills at least one cell."""
    filled = max(0, min(width, ceil(Fraction(value * width, most))))
    text = "■" * filled + "·" * (width - filled)
    is_low = 100 * value < LOW_HEALTH_PERCENT * most
    return text, "red" if is_low else "green"


def window(centre: int, size: int, total: int) -> range:
    """Return up to `size` consecutive indices below `total`, with `centre` as near to their middle as possible."""
    start = max(0, min(centre - size // 2, total - size))
    return range(start, min(total, start + size))
