"""What a game tells a player about itself."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple


class Power(NamedTuple):
    """What one unit, ability, card or item does, under the rule numbers of one match."""

    section: str
    """The heading that it stands under, such as "Angels"."""

    name: str
    text: str


def power_lines(powers: Iterable[Power]) -> Iterator[tuple[str, bool]]:
    """Yield the lines of a help text, each with whether it is a heading."""
    for section, group in groupby(powers, lambda power: power.section):
        yield "", False
        yield section, True
        for power in group:
            yield f"  {power.name}: {power.text}", False
