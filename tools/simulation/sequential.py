"""A sequential test of which of two players is stronger. It stays valid however often it is looked at.

Each seed gives the first player a share of the points, from 0 to 1. Imagine a gambler who bets a fixed part of their
capital, at each seed, that this share will be above some value. If the true mean is no higher than that value, the
chance that the capital ever grows by a factor of 40 is at most 1 in 40 (Ville's inequality). So a value is ruled out
once the capital has grown that much. With a second gambler who bets on "below", the values that are left are a 95%
confidence sequence (Waudby-Smith and Ramdas, 2024). The best part to bet is not known, so the capital is split among
several.
"""

from collections import Counter
from collections.abc import Mapping
from math import exp, log

from fourheroes.tools.simulation.estimates import Interval

PARTS_BET = (0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.6, 0.8)
"""A part of 0.3 is best for a difference of about 100 Elo, and smaller parts are for smaller differences."""

CONVINCING_GROWTH = 40


class Shares(Counter[float]):
    """How many seeds have given the first player each share of the points."""

    def _mirrored(self) -> dict[float, int]:
        return {1 - share: count for share, count in self.items()}

    def is_clear(self) -> bool:
        """Tell whether equal strength is ruled out."""
        return _is_above(self, 0.5) or _is_above(self._mirrored(), 0.5)

    def interval(self) -> Interval:
        """Return the mean shares that are not ruled out."""
        return _lower_bound(self), 1 - _lower_bound(self._mirrored())


def _is_above(shares: Mapping[float, int], value: float) -> bool:
    growths = [
        sum(count * log(1 - part + part * share / value) for share, count in shares.items()) for part in PARTS_BET
    ]
    needed = CONVINCING_GROWTH * len(PARTS_BET)
    # The first test keeps `exp` from overflowing.
    return max(growths) >= log(needed) or sum(map(exp, growths)) >= needed


def _lower_bound(shares: Mapping[float, int]) -> float:
    ruled_out, possible = 0.0, 1.0
    for _ in range(40):
        middle = (ruled_out + possible) / 2
        ruled_out, possible = (middle, possible) if _is_above(shares, middle) else (ruled_out, middle)
    return ruled_out
