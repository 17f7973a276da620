"""How sure a share is, and whether a difference could be chance."""

from math import exp, lgamma, log, sqrt
from random import Random
from statistics import fmean

SIGNIFICANCE_LEVEL = 0.05
_SHUFFLES = 4000
_Z = 1.959964  # for a 95% interval


def interval(successes: int, undecided: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval, widened so that the undecided tries may fall either way."""
    return _wilson(successes, tries, -_Z), _wilson(successes + undecided, tries, _Z)


def chance_of_a_split(one: int, other: int) -> float:
    """How often equal bots would split so unevenly the deals that only one won: the sign test."""
    total = one + other
    splits = range(min(one, other) + 1)
    log_ways = (lgamma(total + 1) - lgamma(k + 1) - lgamma(total - k + 1) for k in splits)
    return min(1.0, 2 * sum(exp(each - total * log(2)) for each in log_ways))


def chance_of_a_gap(one: list[float], other: list[float]) -> float:
    """How often the same values, shared out at random, would have means as far apart."""
    both, sample = one + other, Random(0).sample
    expected = fmean(both) * len(one)
    gap = abs(sum(one) - expected) - 1e-9
    as_far = sum(abs(sum(sample(both, len(one))) - expected) >= gap for _try in range(_SHUFFLES))
    return (as_far + 1) / (_SHUFFLES + 1)


def _wilson(count: int, tries: int, z: float) -> float:
    spread = z * sqrt(count * (tries - count) / max(1, tries) + z * z / 4)
    return min(1.0, max(0.0, round((count + z * z / 2 + spread) / (tries + z * z), 12)))
