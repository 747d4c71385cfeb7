"""What a game tells a player about itself."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

MOST_ROWS = 100

Totals = Mapping[str, Mapping[str, int | str]]
"""A table of how a match went: the figures of each row, by the name of the row and then by that of the column."""


class Power(NamedTuple):
    """What one unit, ability, card, item or rule does, under the rule numbers of one match."""

    section: str
    """The heading that it stands under, such as "Angels"."""

    name: str
    """What it is called. A rule may have an empty name."""

    text: str


def totals_as_rows(totals: Totals) -> list[list[str]]:
    """Return a table's heading and its first rows as text, or nothing if it is empty."""
    columns = list(dict.fromkeys(column for row in totals.values() for column in row))
    rows = [["", *columns]] if totals else []
    for name, row in islice(totals.items(), MOST_ROWS):
        figures = (row.get(column, "") for column in columns)
        rows.append([name, *(f"{figure:,}" if isinstance(figure, int) else str(figure) for figure in figures)])
    if len(totals) > MOST_ROWS:
        rows.append([f"and {len(totals) - MOST_ROWS:,} more", *[""] * len(columns)])
    return rows
