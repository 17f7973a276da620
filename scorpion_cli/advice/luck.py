"""What made a loss bad luck: the hidden card that lay in the wrong place."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from notation import Card, Move
from notation.layout import locate, renamed
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.unknown_cards import unseen_cards
from scorpion_cli.solver.solution import Verdict, decide

# This limit is small, since each of some hundred swaps is searched, and most wins take far less.
_MAX_NODES = 400


class UnluckyCard(NamedTuple):
    """Had this card and the `other` lain in each other's places, the move would have won."""

    card: Card
    column: int | None
    """Where it lay face down. None if it was in the stock."""
    other: Card


def find_unlucky_card(before: Position, move: Move) -> UnluckyCard | None:
    """Give the hidden card that is in the most swaps of two that would let the move win, if any."""
    winning_swaps = []
    for one, other in combinations(unseen_cards(before.masked()), 2):
        layout = renamed(before.layout, {one: other, other: one})
        swapped = before._replace(columns=layout.columns, stock=layout.stock)
        if decide(swapped.play(move).position, _MAX_NODES).verdict is Verdict.WINNABLE:
            winning_swaps.append((one, other))
    if not winning_swaps:
        return None
    ((card, _count),) = Counter(card for swap in winning_swaps for card in swap).most_common(1)
    one, other = next(swap for swap in winning_swaps if card in swap)
    place = locate(before.columns, card)
    return UnluckyCard(card, place[0] + 1 if place else None, other if card is one else one)
