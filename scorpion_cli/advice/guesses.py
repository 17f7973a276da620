"""Guesses at the hidden cards."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random

from notation.cards import Card
from notation.errors import require_type
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position, check_position

MOST_TRIED_IN_FULL = 5  # hidden cards: with so few, every arrangement is tried


def guesses(position: Position, seed: int = 0) -> Iterator[Position]:
    """Positions that the player could not tell from this one, with every card known.

    With five hidden cards or fewer each comes once. With more they are drawn at random for ever,
    and the same view and `seed` give the same ones.
    """
    check_position(position)
    require_type("seed", seed, int)
    view = position.masked()
    return (with_cards(view, list(order)) for order in arrangements(view, seed))


def arrangements(view: Position, seed: int = 0) -> Iterator[Sequence[Card]]:
    """The unseen cards in one order after another."""
    unseen = unseen_cards(view)
    if len(unseen) <= MOST_TRIED_IN_FULL:
        yield from permutations(unseen)
        return
    # The seed is which cards are hidden and where, so only turning one up changes the guesses.
    random = Random(f"{seed} {view.face_down} {' '.join(unseen)}").random
    while True:
        yield sorted(unseen, key=lambda card: random())
