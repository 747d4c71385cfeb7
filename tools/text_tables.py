"""Rows of text as aligned columns. A query may print a million rows, for which rich's tables are too slow."""

from collections.abc import Container, Iterable, Iterator, Sequence

from fourheroes.projections import printable


def aligned(rows: Iterable[Sequence[str]], right: Container[int] = ()) -> Iterator[str]:
    """Yield a line for each row. The columns whose places are in `right` are aligned to the right, as for numbers."""
    lines = [[printable(text) for text in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for place, (text, width) in enumerate(zip(line, widths, strict=True)):
            padding = " " * (width - _width(text))
            cells.append(padding + text if place in right else text + padding)
        yield "   ".join(cells).rstrip()


def _width(text: str) -> int:
    """Return the number of terminal cells that a text takes. A Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
