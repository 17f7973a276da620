"""Guesses at the hidden cards.

A player knows which cards are hidden, but not which of them lies where. A guess puts each of them
into one hidden place, and so gives a position that can be solved. If the 4c and the Jh are the last
hidden cards, there are two guesses:

    the player's view    one guess    the other
    ??  ??               4c  Jh       Jh  4c
    9s  2d               9s  2d       9s  2d

An arrangement is a guess without its cards: for each hidden place, it holds the index of the unseen
card that lies there.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice, permutations
from math import factorial
from random import Random
from threading import Lock

from notation.arguments import require_type
from scorpion_cli.engine.position import Position, check_position
from scorpion_cli.engine.unknown_cards import unseen_cards, with_cards

# With this number of hidden cards or fewer, every arrangement is tried.
_MOST_TRIED_IN_FULL = 5


def guesses(position: Position, seed: int = 0) -> Iterator[Position]:
    """Give positions that the player could not tell from this one, with every card known.

    With five hidden cards or fewer, each such position comes once. With more, they are drawn at
    random for ever, and the same view and `seed` give the same ones.
    """
    check_position(position)
    require_type("seed", seed, int)
    view = position.masked()
    unseen = unseen_cards(view)
    arrangements = _arrangements(len(unseen), seed)
    return (with_cards(view, [unseen[index] for index in each]) for each in arrangements)


def count_guesses(hidden: int) -> int | None:
    """Count the arrangements of `hidden` cards, or give None if they are too many to try."""
    return factorial(hidden) if hidden <= _MOST_TRIED_IN_FULL else None


def arrangement(hidden: int, number: int) -> bytes:
    """Give the arrangement at index `number` in a fixed sequence of those of `hidden` cards."""
    return _numbered_arrangements(hidden).get(number)


class _NumberedArrangements:
    """The arrangements of `hidden` cards, each of which is drawn once and then kept."""

    def __init__(self, hidden: int) -> None:
        self._drawn: list[bytes] = []
        self._source = _arrangements(hidden, seed=0)
        # The tutor, which judges moves during play, asks for arrangements on its own thread.
        self._lock = Lock()

    def get(self, number: int) -> bytes:
        if number >= len(self._drawn):
            with self._lock:
                missing = max(0, number + 1 - len(self._drawn))
                self._drawn += islice(self._source, missing)
        return self._drawn[number]


@cache
def _numbered_arrangements(hidden: int) -> _NumberedArrangements:
    return _NumberedArrangements(hidden)


def _arrangements(hidden: int, seed: int) -> Iterator[bytes]:
    places = range(hidden)
    if hidden <= _MOST_TRIED_IN_FULL:
        yield from map(bytes, permutations(places))
        return
    # Python promises the same numbers in every version for `random`, but not for `shuffle`.
    random = Random(f"{seed} {hidden}").random
    while True:
        yield bytes(sorted(places, key=lambda place: random()))
