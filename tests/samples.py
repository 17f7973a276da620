"""How much a test samples: all under `SCORPION_THOROUGH=1`, as in CI, and otherwise a quarter."""

import os
from math import ceil

from scorpion_cli.advice.budget import Budget

_STEP = 1 if os.environ.get("SCORPION_THOROUGH") else 4


def scaled(count):
    return ceil(count / _STEP)


def some(cases):
    """For cases that only repeat one check. Of `RULES`, those left have each kind of rule."""
    return list(cases)[::_STEP]


# It is for tests of what holds whatever the sample, which would else take minutes.
SMALL_BUDGET = Budget(
    guesses=4,
    guesses_if_close=8,
    guesses_at_first=2,
    guesses_if_safe=2,
    guesses_for_safety=4,
    fewest_guesses_for_a_mark=2,
    standard_errors=0,
    draws_for_a_chance=8,
    draws_for_no_chance=20,
    nodes_for_all_slow_guesses=1000,
    nodes_for_a_slow_plan=1000,
    nodes_for_an_exact_slow_plan=5000,
)
