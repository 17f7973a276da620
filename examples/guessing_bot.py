"""A bot that looks one move ahead: scorpion arena examples/guessing_bot.py:choose"""

from itertools import islice

from scorpion_cli import guesses


def choose(position):
    """A move may turn up a `??`, so it is tried on tables where the hidden cards are guessed."""
    tables = list(islice(guesses(position), 5))

    def total_score(move):
        return sum(table.play(move).position.score for table in tables)

    return max(position.legal_moves, key=total_score)
