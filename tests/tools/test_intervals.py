"""The statistics of studies and tournaments, against figures worked out on paper and against known truths."""

from collections.abc import Sequence
from math import log10, sqrt

import pytest
from scipy import stats

from fourheroes.tools.simulation.estimates import Rate
from fourheroes.tools.simulation.moments import Moments
from fourheroes.tools.simulation.quantiles import student_bound
from fourheroes.tools.simulation.ratings import Rating, fit
from tests.benchmarks import coverage, toss

REPEATS = 200
MARGIN = 3 * sqrt(0.95 * 0.05 / REPEATS)
"""Three standard errors of a share of 95%: 4.6 points."""

WIN, LOSS = (2, 1), (0, 1)


def ratings_of(seeds: Sequence[Sequence[int]], pairs: Sequence[tuple[int, int]] = ((0, 1),)) -> list[Rating]:
    moments = Moments(2 * len(pairs))
    for values in seeds:
        moments.take(values)
    return fit(max(map(max, pairs)) + 1, pairs, moments)


@pytest.mark.slow
def test_the_intervals_of_studies_cover_the_truth_where_plain_wilson_does_not() -> None:
    shares = coverage.shares([coverage.studies], REPEATS)
    assert shares.pop(coverage.PLAIN_WILSON) < 0.95 - MARGIN
    assert len(shares) == 12
    assert shares == pytest.approx(dict.fromkeys(shares, 0.95), abs=MARGIN)


@pytest.mark.slow
def test_the_intervals_of_ratings_cover_the_truth() -> None:
    shares = coverage.shares([coverage.tournaments], REPEATS)
    assert shares == pytest.approx({f"Elo: {bot}": 0.95 for bot in toss.STRENGTHS}, abs=MARGIN)


@pytest.mark.slow
def test_a_study_with_no_true_change_seldom_calls_one_clear() -> None:
    assert coverage.shares([coverage.false_alarms], REPEATS)[coverage.FALSE_ALARM] <= 0.05 + MARGIN


@pytest.mark.parametrize(("rate", "ends"), [(Rate(50, 100), (0.4038, 0.5962)), (Rate(0, 10), (0, 0.2775))])
def test_wilson_intervals(rate: Rate, ends: tuple[float, float]) -> None:
    assert rate.interval == pytest.approx(ends, abs=5e-5)


@pytest.mark.parametrize("comparisons", [1, 2, 50, 5000])
@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 10, 30, 999, 100_000])
def test_the_quantiles_of_students_t_are_those_of_scipy(freedom: int, comparisons: int) -> None:
    expected = stats.t.isf(0.025 / comparisons, freedom)
    assert student_bound(freedom + 1, comparisons) == pytest.approx(expected, rel=1e-8)


def test_two_players_are_rated_by_their_odds_with_one_draw_added() -> None:
    first, second = ratings_of([WIN] * 75 + [LOSS] * 25)
    assert first.elo == pytest.approx(200 * log10(75.5 / 25.5))
    assert second.elo == pytest.approx(-first.elo)
    # The log of the odds has a standard error of sqrt(1/75 + 1/25), which is 20.06 points each, and t is 1.984.
    assert first.interval[1] - first.elo == pytest.approx(39.8, rel=0.01)


def test_a_bot_that_never_loses_has_a_finite_rating() -> None:
    best, _ = ratings_of([WIN] * 100)
    assert best.elo == pytest.approx(200 * log10(100.5 / 0.5))
    assert 0 < best.interval[0] < best.elo < best.interval[1] < 1000


def test_the_order_of_results_does_not_matter() -> None:
    pairs = [(0, 1), (0, 2), (1, 2)]
    seeds = [WIN + WIN + LOSS] * 7 + [LOSS + WIN + WIN] * 4 + [WIN + LOSS + WIN] * 2
    assert ratings_of(seeds, pairs) == ratings_of(seeds[::-2] + seeds[1::2], pairs)
