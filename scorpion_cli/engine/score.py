"""The score, as Aisleriot counts it. A win is 100."""

from itertools import pairwise

from notation.cards import KING, SUITS
from notation.layout import Layout, all_cards

_START, _FOR_A_RUN, _FOR_A_FACE_DOWN_CARD = 36, 4, -3


def score(layout: Layout, completed: tuple[str, ...]) -> int:
    built = sum(
        under is card.builds_on
        for column, down in zip(layout.columns, layout.face_down, strict=True)
        for under, card in pairwise(column[down:])
    )
    runs_gone = len(SUITS) - len(all_cards(layout)) // KING
    points = _START + built + runs_gone * (KING - 1) + len(completed) * _FOR_A_RUN
    return max(0, points + sum(layout.face_down) * _FOR_A_FACE_DOWN_CARD)
