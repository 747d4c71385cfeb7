"""How many standard errors wide a 95% interval is: quantiles of the normal distribution and of Student's t."""

from functools import lru_cache
from itertools import count
from math import exp, lgamma, log, log1p
from statistics import NormalDist

LEVEL = 0.95
PRECISION = 1e-13

MANY_MATCHES = 1_000_000
"""More matches than this are counted as this many. The bound is then the normal one, to within 0.001%."""


def normal_bound(comparisons: int = 1) -> float:
    """Return the two-sided 95% critical value of the normal distribution, with the Bonferroni correction."""
    return NormalDist().inv_cdf(1 - (1 - LEVEL) / (2 * comparisons))


@lru_cache(maxsize=1024)
def student_bound(matches: int, comparisons: int = 1) -> float:
    """Return the bound of `normal_bound` for a standard error that is itself estimated from this many matches.

    This is the quantile of Student's t distribution, found by bisection.
    """
    freedom, wanted = max(1, min(matches, MANY_MATCHES) - 1), (1 - LEVEL) / comparisons
    low = normal_bound(comparisons)
    high = 2 * low
    while _both_tails(high, freedom) > wanted:
        low, high = high, 2 * high
    while high - low > PRECISION * high:
        middle = (low + high) / 2
        low, high = (middle, high) if _both_tails(middle, freedom) > wanted else (low, middle)
    return high


def _both_tails(bound: float, freedom: int) -> float:
    """Return the probability that Student's t is further from 0 than a bound, which must be above sqrt(3).

    That is the regularized incomplete beta function I(x; a, b), here as its continued fraction (DLMF 8.17.22).
    """
    a, b, x = freedom / 2, 1 / 2, freedom / (freedom + bound**2)
    factor = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / a
    # Lentz's method evaluates the fraction from its first term on, as a product of ratios that approach 1.
    fraction, numerators_ratio, denominators_ratio = 1.0, 1.0, 0.0
    for place in count(1):
        m = place // 2
        upper = m * (b - m) if place % 2 == 0 else -(a + m) * (a + b + m)
        term = upper * x / ((a + place - 1) * (a + place))
        numerators_ratio = 1 + term / numerators_ratio
        denominators_ratio = 1 / (1 + term * denominators_ratio)
        fraction *= numerators_ratio * denominators_ratio
        if place % 2 == 1 and abs(numerators_ratio * denominators_ratio - 1) < PRECISION:
            break
    return factor / fraction
