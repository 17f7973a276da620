"""How much a test samples: all under `SCORPION_THOROUGH=1`, as in CI, and otherwise a quarter."""

import os
from math import ceil

_STEP = 1 if os.environ.get("SCORPION_THOROUGH") else 4


def scaled(count):
    return ceil(count / _STEP)


def some(cases):
    """For cases that only repeat one check. Of `RULES`, those left have each kind of rule."""
    return list(cases)[::_STEP]
