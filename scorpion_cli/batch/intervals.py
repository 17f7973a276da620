"""Confidence intervals for a share, and tests of whether a difference could be chance."""

from math import exp, lgamma, log, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

# A difference that chance alone would give less often than this is taken to be real.
SIGNIFICANCE_LEVEL = 0.05
_SHUFFLES = 4000
# 95% of a normal distribution lies within this many standard deviations of its mean.
_Z = 1.959964
# Two sums that differ by no more than this are equal but for rounding.
_ROUNDING = 1e-9


class Interval(NamedTuple):
    low: float
    high: float


def interval(successes: int, undecided: int, tries: int) -> Interval:
    """Give Wilson's 95% interval for the share of successes.

    The undecided tries count as failures for the low end, and as successes for the high end.
    """
    low = _wilson_bound(successes, tries, -_Z)
    high = _wilson_bound(successes + undecided, tries, _Z)
    return Interval(low, high)


def _wilson_bound(count: int, tries: int, z: float) -> float:
    spread = z * sqrt(count * (tries - count) / max(1, tries) + z * z / 4)
    bound = (count + z * z / 2 + spread) / (tries + z * z)
    return min(1.0, max(0.0, round(bound, 12)))


def chance_of_a_split(one: int, other: int) -> float:
    """Give the p-value of the sign test: how often equal bots would differ at least this much.

    `one` and `other` count the deals that only the one bot won, and only the other. For 6 and 0 it
    gives 1/32, the chance that six tosses of a coin all fall the same way.
    """
    total = one + other

    def chance_of_exactly(wins: int) -> float:
        # Logarithms keep the numbers small, however many deals there are.
        log_of_orders = lgamma(total + 1) - lgamma(wins + 1) - lgamma(total - wins + 1)
        return exp(log_of_orders - total * log(2))

    one_side = sum(chance_of_exactly(wins) for wins in range(min(one, other) + 1))
    return min(1.0, 2 * one_side)


def chance_of_a_gap(one: list[float], other: list[float]) -> float:
    """Give the p-value of a permutation test on the means of two lists.

    That is how often their values, shuffled between them, would have means at least as far apart.
    """
    both = one + other
    expected_sum = fmean(both) * len(one)
    gap = abs(sum(one) - expected_sum)
    random = Random(0)
    as_far = 0
    for _shuffle in range(_SHUFFLES):
        drawn = random.sample(both, len(one))
        if abs(sum(drawn) - expected_sum) >= gap - _ROUNDING:
            as_far += 1
    return (as_far + 1) / (_SHUFFLES + 1)
