"""Parking: a move to an empty column, in a variant where that takes any card."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.table import KING, KINGS, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

_COLUMN_WON_BACK: Final = 20  # outweighs any number of builds


def parkings(index: CardIndex, built_too: bool) -> list[int]:
    """The most promising first. A card that is built already comes last, if at all."""
    one: i64 = 1
    loose = index.unbuilt | KINGS
    cards = index.face_up & index.liftable & (-1 if built_too else loose)
    ranks: list[int] = []
    while cards:
        card = highest(cards)
        cards ^= one << card
        worth: i64 = _promise(index, card) if loose >> card & 1 else 0
        ranks.append(-(worth << 6 | card))
    ranks.sort()
    return [-(-rank & 63) for rank in ranks]


def _promise(index: CardIndex, card: i64) -> i64:
    """A guess at what parking a card is worth: the builds that follow, and a column won back."""
    worth: i64 = 1
    mover = card
    for _step in range(KING):
        under: i64 = index.bares(mover)
        if not under or under - 1 == card:
            return worth + _COLUMN_WON_BACK
        if under == mover:  # it comes from the reserve
            break
        if not index.face_up >> under & 1:
            worth += 2
        mover = under - 1
        if not index.face_up >> mover & 1:
            break
        worth += 1
    return worth
