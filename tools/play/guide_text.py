"""A game's guide and its totals, as lines for a terminal."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from fourheroes.projections import Power
from fourheroes.projections.guide import Totals, totals_as_rows
from fourheroes.tools.text_tables import aligned


def power_lines(powers: Iterable[Power]) -> Iterator[tuple[str, bool]]:
    """Yield the lines of a help text, each with whether it is a heading."""
    for section, group in groupby(powers, lambda power: power.section):
        yield "", False
        yield section, True
        for power in group:
            yield f"  {power.name}: {power.text}" if power.name else f"  {power.text}", False


def totals_lines(totals: Totals) -> list[str]:
    rows = totals_as_rows(totals)
    return list(aligned(rows, right=range(1, len(rows[0])))) if rows else []
