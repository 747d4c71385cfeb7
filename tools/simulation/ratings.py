"""Elo ratings that are fitted to all results at once, by the Bradley-Terry model."""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple

from fourheroes.tools.simulation.estimates import Interval, around
from fourheroes.tools.simulation.moments import Moments
from fourheroes.tools.simulation.quantiles import student_bound

ELO = 400 / log(10)
"""Elo points for each unit of log-odds."""

SMALLEST_SHARE = 1e-6
"""A share of 0 or 1 has no finite rating. With this limit, an interval ends at about 1,200 Elo from the average."""

Pair = tuple[int, int]
Matrix = list[list[float]]


class Rating(NamedTuple):
    elo: float
    """The rating relative to the average of all players."""

    interval: Interval


def fit(players: int, pairs: Sequence[Pair], moments: Moments) -> list[Rating]:
    """Rate the players. For each pair in turn, `moments` sums the first player's half points and the games, by seed.

    Each player also gets one imaginary draw, spread over its opponents, so that an unbeaten player's rating is finite.
    """
    extra = 1 / (players - 1)
    points = [half_points / 2 + extra / 2 for half_points in moments.sums[::2]]
    games = [count + extra for count in moments.sums[1::2]]
    strengths = [0.0] * players
    # Newton's method, with each step kept short enough to be safe.
    for _ in range(200):
        chances = [1 / (1 + exp(strengths[other] - strengths[one])) for one, other in pairs]
        surplus = [0.0] * players
        for (one, other), won, count, chance in zip(pairs, points, games, chances, strict=True):
            surplus[one] += won - count * chance
            surplus[other] -= won - count * chance
        response = _response(players, pairs, [n * p * (1 - p) for n, p in zip(games, chances, strict=True)])
        steps = [sum(weight * each for weight, each in zip(row, surplus, strict=True)) for row in response]
        longest = max(map(abs, steps))
        if longest < 1e-10:
            break
        strengths = [strength + step / max(1, longest) for strength, step in zip(strengths, steps, strict=True)]

    ratings = []
    for strength, row in zip(strengths, response, strict=True):
        # The matches of one seed are not independent, so the variance is measured between seeds.
        pulls = [row[one] - row[other] for one, other in pairs]
        weights = [weight for pull, p in zip(pulls, chances, strict=True) for weight in (pull / 2, -pull * p)]
        variance = moments.variance(weights) + sum(pull**2 * extra / 4 for pull in pulls)
        ratings.append(
            Rating(ELO * strength, around(ELO * strength, ELO * student_bound(moments.count) * sqrt(variance)))
        )
    return ratings


def with_intervals_of_shares(ratings: Sequence[Rating], shares: Interval) -> list[Rating]:
    """Give the ratings of two players the intervals that follow from one for the first player's share of the points."""
    limited = (min(max(share, SMALLEST_SHARE), 1 - SMALLEST_SHARE) for share in shares)
    low, high = (ELO * log(share / (1 - share)) / 2 for share in limited)
    elo = ratings[0].elo
    low, high = min(low, elo), max(high, elo)
    return [Rating(elo, (low, high)), Rating(ratings[1].elo, (-high, -low))]


def _response(players: int, pairs: Sequence[Pair], information: Sequence[float]) -> Matrix:
    """Return how far each strength moves for one more point of each player, with their average held at 0."""
    matrix = [[1 / players] * players for _ in range(players)]
    for (one, other), amount in zip(pairs, information, strict=True):
        matrix[one][one] += amount
        matrix[other][other] += amount
        matrix[one][other] -= amount
        matrix[other][one] -= amount
    return [[entry - 1 / players for entry in row] for row in _inverse(matrix)]


def _inverse(matrix: Matrix) -> Matrix:
    """Invert a positive definite matrix, by Gauss-Jordan elimination."""
    size = len(matrix)
    rows = [[*row, *(float(place == other) for other in range(size))] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = rows[place] = [entry / rows[place][place] for entry in rows[place]]
        for other in range(size):
            if other != place:
                factor = rows[other][place]
                rows[other] = [entry - factor * above for entry, above in zip(rows[other], pivot, strict=True)]
    return [row[size:] for row in rows]
