"""Running sums over a study's matches. They give the variance of any figure, clustered by match."""

from collections.abc import Sequence


class Moments:
    """The sums, and the sums of products, of a few integers that each match gives.

    The sums are integers too, so they do not depend on the order of the matches, and their count does not grow with
    the number of matches.
    """

    def __init__(self, size: int) -> None:
        self.count = 0
        self.sums = [0] * size
        self._products = [[0] * size for _ in range(size)]

    def take(self, values: Sequence[int], times: int = 1) -> None:
        self.count += times
        for place, value in enumerate(values):
            if value:
                self.sums[place] += times * value
                row = self._products[place]
                for other_place, other in enumerate(values):
                    row[other_place] += times * value * other

    def add(self, other: "Moments") -> None:
        self.count += other.count
        self.sums = _added(self.sums, other.sums)
        self._products = [_added(ours, theirs) for ours, theirs in zip(self._products, other._products, strict=True)]

    def product(self, place: int, other_place: int) -> int:
        return self._products[place][other_place]

    def variance(self, weights: Sequence[float]) -> float:
        """Estimate how much the weighted sum of `sums` would vary from one study to the next."""
        if self.count < 2:
            return 0.0
        total = 0.0
        for place, weight in enumerate(weights):
            for other_place, other_weight in enumerate(weights):
                spread = self.count * self._products[place][other_place] - self.sums[place] * self.sums[other_place]
                total += weight * other_weight * spread
        return max(0.0, total / (self.count - 1))


def _added(ours: list[int], theirs: list[int]) -> list[int]:
    return [our + their for our, their in zip(ours, theirs, strict=True)]
