"""Where the cards lie, and whether they make a pack."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from notation.cards import KING, PACK, SUITS, UNKNOWN, Card
from notation.errors import ScorpionError, counted, listed
from notation.variants import Variant

COLUMNS = 7
STOCK_SIZE = 3

_OPENINGS = {variant.face_down for variant in Variant}

Cards = tuple[Card, ...]


class Layout(NamedTuple):
    columns: tuple[Cards, ...]  # seven, each from its base to its end
    face_down: tuple[int, ...]  # how many at the base of each column
    stock: Cards


def all_cards(layout: Layout) -> list[Card]:
    return list(chain(*layout.columns, layout.stock))


def is_square(columns: tuple[Cards, ...]) -> bool:
    return set(map(len, columns)) == {COLUMNS}


def is_opening(layout: Layout) -> bool:
    """Whether the cards lie as some variant deals them."""
    return is_square(layout.columns) and layout.face_down in _OPENINGS


def absent_suits(layout: Layout) -> tuple[str, ...]:
    """The suits whose runs have left the table."""
    gone = len(SUITS) - (sum(map(len, layout.columns)) + len(layout.stock)) // KING
    if not gone:
        return ()
    seen = {card.suit for card in all_cards(layout)}
    return tuple(suit for suit in SUITS if suit not in seen)[:gone]


def check_pack(layout: Layout) -> None:
    """Refuse a layout unless it holds each suit whole or not at all."""
    counts = Counter(all_cards(layout))
    unknown = counts.pop(UNKNOWN, 0)
    suits = {card.suit for card in counts}
    doubled = [card for card in PACK if counts[card] > 1]
    missing = [card for card in PACK if card.suit in suits and card not in counts]
    total = counts.total() + unknown
    if not doubled and unknown >= len(missing) and total % KING == 0 and total <= len(PACK):
        return
    faults = []
    if doubled:
        faults.append(f"{listed(doubled)} {'is' if len(doubled) == 1 else 'are'} doubled")
    if missing and not unknown:
        faults.append(f"{listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    elif unknown and unknown != len(missing):
        names = f" ({' '.join(missing)})" if missing else ""
        faults.append(f"{unknown} ?? stand for {counted(len(missing), 'missing card')}{names}")
    raise ScorpionError(
        "bad-deal",
        f"the cards do not make a pack: {'; '.join(faults)}",
        "a layout holds each suit whole, or not at all once its run has left",
    )
