"""Writing a CSV file that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable

from fourheroes.projections import printable


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Return rows as the lines of a CSV file, in which every text stays text."""
    file = io.StringIO()
    inert_rows = ([as_inert_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(file, lineterminator="\n").writerows(inert_rows)
    return file.getvalue()


def as_inert_text(text: str) -> str:
    """Return a user's text for a cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
