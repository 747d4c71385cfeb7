"""A study's totals as rates, with confidence intervals."""

from collections import defaultdict
from math import sqrt
from typing import Any, NamedTuple

import attrs

from fourheroes.tools.simulation.study import Totals

Z = 1.959964
"""For intervals of 95%."""

OUTCOMES = "outcomes"


class Rate(NamedTuple):
    successes: int
    trials: int

    @property
    def share(self) -> float:
        return self.successes / self.trials if self.trials else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, which also behaves at 0 and at all."""
        count, share = self.trials, self.share
        if not count:
            return 0.0, 1.0
        middle = share + Z * Z / (2 * count)
        spread = Z * sqrt(share * (1 - share) / count + Z * Z / (4 * count * count))
        return max(0.0, (middle - spread) / (1 + Z * Z / count)), min(1.0, (middle + spread) / (1 + Z * Z / count))

    def as_json(self) -> dict[str, Any]:
        low, high = self.interval
        return {**self._asdict(), "rate": round(self.share, 4), "low": round(low, 4), "high": round(high, 4)}


Table = dict[tuple[str, ...], Rate]


@attrs.define
class Results:
    """What one set of rule numbers gave."""

    name: str
    sides: list[str]
    shows_scores: bool = False
    """False where the scores say no more than the wins."""

    totals: Totals = attrs.Factory(Totals)

    @property
    def played(self) -> int:
        return self.totals.lengths.total()

    @property
    def wins(self) -> list[int]:
        return [self.totals.winners[seat] for seat in range(1, len(self.sides) + 1)]

    @property
    def scores(self) -> list[float]:
        """The mean score of each seat."""
        sums: dict[int, int] = defaultdict(int)
        for (seat, score), count in self.totals.scores.items():
            sums[seat] += score * count
        return [round(sums[seat] / self.played, 4) for seat in sorted(sums)]

    @property
    def lengths(self) -> dict[str, float]:
        """Of the matches, in steps."""
        counts = sorted(self.totals.lengths.items()) or [(0, 0)]
        median, so_far = 0, 0
        for length, count in counts:
            median, so_far = length, so_far + count
            if 2 * so_far >= self.played:
                break
        mean = sum(length * count for length, count in counts) / max(1, self.played)
        return {"shortest": counts[0][0], "median": median, "mean": round(mean, 2), "longest": counts[-1][0]}

    @property
    def tables(self) -> dict[str, Table]:
        """The outcomes, where the game has sides, and then the game's own tables."""
        tables: dict[str, Table] = defaultdict(dict)
        if self.sides:
            contests = self.totals.winners.total()
            for seat, (side, wins) in enumerate(zip(self.sides, self.wins, strict=True), 1):
                tables[OUTCOMES][(f"won by {side} ({seat})",)] = Rate(wins, contests)
            tables[OUTCOMES][("draws",)] = Rate(self.totals.winners[None], contests)
        for trial in sorted(self.totals.trials, key=lambda trial: (len(trial.row), trial)):
            count, before = self.totals.trials[trial], tables[trial.table].get(trial.row, Rate(0, 0))
            successes = before.successes + count if trial.success else before.successes
            tables[trial.table][trial.row] = Rate(successes, before.trials + count)
        return dict(tables)

    def as_json(self) -> dict[str, Any]:
        return {
            "matches": self.totals.winners.total() or self.played,
            "played": self.played,
            "sides": self.sides,
            "wins": self.wins,
            "draws": self.totals.winners[None],
            "scores": self.scores,
            "lengths": self.lengths,
            "tables": {
                title: [{"row": [cell.strip() for cell in row], **rate.as_json()} for row, rate in table.items()]
                for title, table in self.tables.items()
            },
        }
