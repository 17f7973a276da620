"""Where the cards lie, and whether they make a pack."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from notation.cards import KING, PACK, SUITS, UNKNOWN, Card
from notation.errors import ScorpionError, require_type
from notation.language import _, all_of, ngettext, sentences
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


def locate(columns: tuple[Cards, ...], card: Card) -> tuple[int, int] | None:
    """The index of a card's column, and how many cards lie under it."""
    for index, column in enumerate(columns):
        if card in column:
            return index, column.index(card)
    return None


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


def check_layout(layout: Layout) -> None:
    """Refuse a layout, perhaps made by a program, that could not lie on a table."""
    require_type("layout", layout, Layout)
    columns, face_down, stock = layout
    for name, part in zip(layout._fields, layout, strict=True):
        require_type(name, part, tuple, list)
    if len(columns) != COLUMNS:
        raise wrong_column_count(len(columns))
    for cards in (*columns, stock):
        require_type("column", cards, tuple, list)
        for card in cards:
            require_type("card", card, Card)
    if len(face_down) != COLUMNS or any(
        not isinstance(down, int) or not 0 <= down <= len(column)
        for column, down in zip(columns, face_down, strict=True)
    ):
        raise wrong_face_down()
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            raise face_up_unknown(index + 1)
    check_stock(stock)
    check_pack(layout)


def as_tuples(layout: Layout) -> Layout:
    check_layout(layout)
    return Layout(tuple(map(tuple, layout.columns)), tuple(layout.face_down), tuple(layout.stock))


def wrong_column_count(count: int) -> ScorpionError:
    message = ngettext(
        "the layout has {count} column, not {expected}",
        "the layout has {count} columns, not {expected}",
        count,
        expected=COLUMNS,
    )
    return ScorpionError("bad-deal", message, _('write an empty column as ""'))


def wrong_face_down() -> ScorpionError:
    return ScorpionError("bad-deal", _("face_down does not have a count that fits each column"))


def face_up_unknown(number: int) -> ScorpionError:
    return ScorpionError(
        "bad-deal",
        _("column {column} has a face-up ??", column=number),
        _("only face-down cards may be unknown: check the parentheses and the variant"),
    )


def check_stock(stock: Cards) -> None:
    if len(stock) not in (0, STOCK_SIZE):
        message = ngettext("the stock has {count} card", "the stock has {count} cards", len(stock))
        advice = _("it has {size}, or none once it is dealt", size=STOCK_SIZE)
        raise ScorpionError("bad-deal", message, advice)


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
    faults = [_("the cards do not make a pack")]
    if doubled:
        cards = all_of(doubled)
        faults.append(
            ngettext("{cards} is doubled", "{cards} are doubled", len(doubled), cards=cards)
        )
    if missing and unknown != len(missing):
        cards = all_of(missing)
        faults.append(
            ngettext("{cards} is missing", "{cards} are missing", len(missing), cards=cards)
        )
    if unknown and unknown != len(missing):
        faults.append(
            ngettext("{count} card is given as ??", "{count} cards are given as ??", unknown)
        )
    advice = _("a layout holds each suit whole, or not at all once its run has left")
    raise ScorpionError("bad-deal", sentences(*faults), advice)
