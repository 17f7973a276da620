"""Parking: a move to an empty column, in a variant where that takes any card."""

from notation.cards import KING
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.table import DOWN, LOOSE, RANK, RESERVE

_COLUMN_WON_BACK = 20  # outweighs any number of builds


def parkings(index: CardIndex, built_too: bool) -> list[int]:
    """The most promising first. A card that is built already comes last, if at all."""
    cards = index.cards
    ranked = []
    for at in range(1, len(cards)):
        card, under = cards[at], cards[at - 1]
        if card >= DOWN or LOOSE <= under < RESERVE:
            continue
        if under != card + 1:
            ranked.append((-_promise(index, card, under), -card))
        elif built_too:
            ranked.append((0, -card))
    return [move for _, move in sorted(ranked)]


def _promise(index: CardIndex, card: int, under: int) -> int:
    """A guess at what parking a card is worth: the builds that follow, and a column won back."""
    cards, place = index.cards, index.place
    worth = 1
    for _ in range(KING):
        if under == RESERVE:
            break
        if under >= LOOSE:
            return worth + _COLUMN_WON_BACK
        if under >= DOWN:
            worth += 2
            under -= DOWN
        if under - 1 == card:
            return worth + _COLUMN_WON_BACK
        if under & RANK == 1 or under - 1 not in cards:
            break
        worth += 1
        under = cards[place[under - 1] - 1]
    return worth
