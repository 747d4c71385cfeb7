"""What a game tells a player about itself."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

MOST_ROWS = 100

Totals = Mapping[str, Mapping[str, int | str]]
"""The type of the table that `Story.totals` returns.

It has the form `{row: {column: figure}}`, with the names of the rows and the columns as keys.
"""


class Power(NamedTuple):
    """An entry in the help of a game, which says what one unit, ability, card, item or rule does.

    Fields:
        section: The heading under which the entry is listed, such as "Angels".
        name: The name of the thing. For a rule it may be empty.
        text: What the thing does with the rule numbers of this match.
    """

    section: str
    name: str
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
