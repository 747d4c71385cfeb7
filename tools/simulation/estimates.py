"""A row's rate, mean or paired change, with its 95% interval."""

from math import sqrt
from typing import Any, NamedTuple

import attrs

from fourheroes.tools.simulation.moments import Moments
from fourheroes.tools.simulation.quantiles import normal_bound, student_bound

Interval = tuple[float, float]


@attrs.define
class Tally:
    """The sums of one row of a study. Each match adds its successes and trials for each set of rule numbers in turn."""

    moments: Moments
    matches: list[int]
    """Under each set of rule numbers, how many matches have had a trial."""

    @classmethod
    def empty(cls, sets: int) -> "Tally":
        return cls(Moments(2 * sets), [0] * sets)

    def take(self, values: tuple[int, ...], times: int) -> None:
        self.moments.take(values, times)
        for rules, trials in enumerate(values[1::2]):
            if trials:
                self.matches[rules] += times

    def add(self, other: "Tally") -> None:
        self.moments.add(other.moments)
        self.matches = [ours + theirs for ours, theirs in zip(self.matches, other.matches, strict=True)]

    def sums(self, rules: int) -> tuple[int, int]:
        return self.moments.sums[2 * rules], self.moments.sums[2 * rules + 1]

    def flips(self) -> tuple[int, int] | None:
        """Count the seeds won only in the second set, and only in the first. Return None unless each is one yes/no."""
        moments = self.moments
        if any(moments.product(place, place) != total for place, total in enumerate(moments.sums)):
            return None
        if moments.sums[1::2] != [moments.count] * 2:
            return None
        both = moments.product(0, 2)
        return moments.sums[2] - both, moments.sums[0] - both

    def weights(self, rules: int) -> list[float]:
        """Return the gradient of the rate under one set of rule numbers with respect to the sums (delta method)."""
        successes, trials = self.sums(rules)
        weights = [0.0] * len(self.moments.sums)
        weights[2 * rules : 2 * rules + 2] = 1 / trials, -successes / trials**2
        return weights


class Rate(NamedTuple):
    """A proportion of successes among trials."""

    successes: int
    trials: int
    worth: float | None = None
    """The effective sample size, if it differs from `trials`."""

    exact: bool = False
    """True if the match is deterministic, so that the rate has no sampling error."""

    @property
    def share(self) -> float | None:
        return self.successes / self.trials if self.trials else None

    @property
    def interval(self) -> Interval | None:
        """Wilson's score interval, which also works for rates of 0% and 100%."""
        share, count, z = self.share, self.worth or self.trials, normal_bound()
        if share is None or self.exact:
            return None
        middle = share + z * z / (2 * count)
        spread = z * sqrt(share * (1 - share) / count + z * z / (4 * count * count))
        return max(0.0, (middle - spread) / (1 + z * z / count)), min(1.0, (middle + spread) / (1 + z * z / count))

    def as_json(self) -> dict[str, Any]:
        return {"successes": self.successes, "trials": self.trials, "rate": rounded(self.share), **ends(self.interval)}


class Mean(NamedTuple):
    value: float | None
    interval: Interval | None


class Change(NamedTuple):
    """A paired difference: the figure under the second set of rule numbers minus the first, on the same seeds."""

    value: float | None
    """None if one of the two sets has no trials."""

    interval: Interval | None = None
    clear: bool = False
    """True if the change is statistically significant, after correcting for the number of rows in the study."""

    def as_json(self) -> dict[str, Any]:
        return {"change": rounded(self.value), **ends(self.interval), "clear": self.clear}


def rate_of(tally: Tally, rules: int, exact: bool) -> Rate:
    """Return a row's rate. Trials within a match are not independent, so its interval is clustered by match."""
    (successes, trials), matches = tally.sums(rules), tally.matches[rules]
    if trials == matches:
        return Rate(successes, trials, exact=exact)
    share, variance = successes / trials, tally.moments.variance(tally.weights(rules))
    if matches == 1 or variance < 1e-15:
        # The variance cannot be estimated yet, so each match counts as one trial.
        return Rate(successes, trials, matches, exact)
    worth = share * (1 - share) / variance * (normal_bound() / student_bound(matches)) ** 2
    return Rate(successes, trials, worth, exact)


def mean_of(tally: Tally, rules: int, exact: bool) -> Mean:
    """Return the mean of a row whose "successes" are scores."""
    total, matches = tally.sums(rules)
    if not matches:
        return Mean(None, None)
    mean, error = total / matches, sqrt(tally.moments.variance(tally.weights(rules)))
    if exact or error < 1e-9:
        return Mean(mean, None)
    return Mean(mean, around(mean, student_bound(matches) * error))


def change_of(tally: Tally, rows: int, exact: bool) -> Change:
    """Compare a row under two sets of rule numbers, as one of `rows` comparisons."""
    matches = min(tally.matches)
    if not matches:
        return Change(None)
    (old_successes, old_trials), (new_successes, new_trials) = tally.sums(0), tally.sums(1)
    change = new_successes / new_trials - old_successes / old_trials
    if exact:
        return Change(change, None, clear=change != 0)
    weights = [new - old for old, new in zip(tally.weights(0), tally.weights(1), strict=True)]
    variance = tally.moments.variance(weights)
    # Add half a match that changes in each direction, so that a row with no changed match does not look certain.
    is_clear = abs(change) > student_bound(matches, rows) * sqrt(variance + 1 / matches**2)
    if flips := tally.flips():
        return Change(change, _tango_interval(*flips, matches), is_clear)
    # Once the variance is above zero, half a trial in each direction is enough for the interval.
    units = min(old_trials, new_trials) if variance > 1e-15 else matches
    return Change(change, around(change, student_bound(matches) * sqrt(variance + 1 / units**2)), is_clear)


def _tango_interval(gained: int, lost: int, seeds: int) -> Interval:
    """Return Tango's score interval: Wilson's for pairs. It is asymmetric if few seeds change, mostly one way."""
    z = normal_bound()

    def is_plausible(change: float) -> bool:
        slope = (2 * seeds - gained + lost) * change - gained - lost
        losing = (sqrt(max(0.0, slope**2 + 8 * seeds * lost * change * (1 - change))) - slope) / (4 * seeds)
        return (gained - lost - seeds * change) ** 2 <= z * z * seeds * (2 * losing + change * (1 - change))

    def end(outside: float) -> float:
        inside = (gained - lost) / seeds
        for _ in range(40):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if is_plausible(middle) else (inside, middle)
        return inside

    return end(-1.0), end(1.0)


def around(middle: float, margin: float) -> Interval:
    return middle - margin, middle + margin


def rounded(figure: float | None, digits: int = 4) -> float | None:
    return None if figure is None else round(figure, digits)


def ends(interval: Interval | None, digits: int = 4) -> dict[str, float | None]:
    low, high = interval or (None, None)
    return {"low": rounded(low, digits), "high": rounded(high, digits)}
