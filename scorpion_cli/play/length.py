"""A player's level in the drill, called their length: the moves in a new exercise's chain.

A chain is a series of moves that turns up a card. Three right answers in a row make the chains one
move longer, and two misses in a row make them one move shorter.
"""

from typing import NamedTuple

SHORTEST = 2
# This length stands for every longer one too.
LONGEST = 7
_RIGHT_TO_GO_UP = 3
_MISSED_TO_GO_DOWN = 2
# For each length: the share of the winnable classic deals that a player wins who sees chains up to
# that length. The figures are those of the strategy guide, and `benchmarks/habits.py` measures
# them.
SHARE_WON = {2: 0.53, 3: 0.58, 4: 0.61, 5: 0.63, 6: 0.65, 7: 0.67}


class Length(NamedTuple):
    moves: int = SHORTEST
    streak: int = 0
    """How many answers in a row were right at this length. Misses in a row count below zero."""

    def after(self, is_right: bool) -> "Length":
        streak = max(self.streak, 0) + 1 if is_right else min(self.streak, 0) - 1
        if streak == _RIGHT_TO_GO_UP:
            return Length(min(self.moves + 1, LONGEST))
        if streak == -_MISSED_TO_GO_DOWN:
            return Length(max(self.moves - 1, SHORTEST))
        return Length(self.moves, streak)
