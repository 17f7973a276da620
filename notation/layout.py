"""Where the cards lie, and whether they could lie so in a game.

A column is listed from its base, which is the card that was dealt first, to its end, which is the
card that nothing covers. The column `(5s 10s 5h) 9c Kh` has three face-down cards at its base, and
the Kh at its end. `??` is a card that is not known. A finished run is a whole suit in order, from
its king to its ace. Under most rules it leaves the table.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, pairwise
from typing import NamedTuple

from notation.arguments import require_type
from notation.cards import KING, PACK, RUNS, SUITS, UNKNOWN, Card
from notation.exceptions import ScorpionError, bad_deal
from notation.language import _, all_of, ngettext, sentences
from notation.places import Place
from notation.rules import Rules
from notation.variants import advice_on_width, dealt_as

Cards = tuple[Card, ...]

_START_POINTS = 36
_POINTS_FOR_A_RUN = 4
_COST_OF_A_FACE_DOWN_CARD = 3


class Layout(NamedTuple):
    """Where the cards lie. Making a layout checks nothing, but using a bad one raises
    `ScorpionError`.
    """

    columns: tuple[Cards, ...]
    """The cards of each column, from its base."""
    face_down: tuple[int, ...]
    """For each column, how many cards at its base are face down."""
    stock: Cards


def all_cards(layout: Layout) -> list[Card]:
    return list(chain(*layout.columns, layout.stock))


def renamed(layout: Layout, names: Mapping[Card, Card]) -> Layout:
    """The layout with each card that is a key of `names` replaced by that key's value."""

    def renamed_pile(pile: Cards) -> Cards:
        return tuple(names.get(card, card) for card in pile)

    columns = tuple(map(renamed_pile, layout.columns))
    return Layout(columns, layout.face_down, renamed_pile(layout.stock))


def locate(columns: tuple[Cards, ...], card: Card) -> tuple[int, int] | None:
    """The index of a card's column, and how many cards lie under it."""
    for index, column in enumerate(columns):
        if card in column:
            return index, column.index(card)
    return None


def dealt(pack: Cards, rules: Rules) -> Layout:
    """A pack laid out row by row, left to right. What is left is the stock."""
    width = rules.columns
    end = len(pack) - rules.stock_size
    columns = tuple([pack[index:end:width] for index in range(width)])
    return Layout(columns, rules.face_down, pack[end:])


def dealing_order(opening: Layout) -> Cards:
    """The pack from which an opening layout was dealt."""
    rows = zip(*opening.columns, strict=True)
    return tuple(chain(*rows, opening.stock))


def has_dealt_shape(columns: tuple[Cards, ...], rules: Rules) -> bool:
    """Whether the columns are as many and as long as they are dealt."""
    return len(columns) == rules.columns and set(map(len, columns)) == {rules.rows}


def is_opening(layout: Layout, rules: Rules) -> bool:
    """Whether the cards lie as dealt, by these rules or by a variant with as many columns."""
    if not has_dealt_shape(layout.columns, rules):
        return False
    return layout.face_down == rules.face_down or dealt_as(layout.face_down) is not None


def _count_runs_gone(layout: Layout) -> int:
    cards = sum(map(len, layout.columns)) + len(layout.stock)
    # `KING`, the highest rank, is also the number of cards in a suit.
    return len(SUITS) - cards // KING


def absent_suits(layout: Layout) -> tuple[str, ...]:
    """The suits whose runs have left the table."""
    gone = _count_runs_gone(layout)
    if not gone:
        return ()
    seen = {card.suit for card in all_cards(layout)}
    # A suit whose cards are all `??` is not seen either, so the count says how many have left.
    return tuple(suit for suit in SUITS if suit not in seen)[:gone]


def finished_suits(layout: Layout) -> tuple[str, ...]:
    """The suits whose runs have left the table, or lie face up as a whole column."""
    piles = zip(layout.columns, layout.face_down, strict=True)
    face_up_columns = [column for column, down in piles if not down]
    absent = absent_suits(layout)
    return tuple(suit for suit in SUITS if suit in absent or RUNS[suit] in face_up_columns)


def score(layout: Layout, finished_runs: int) -> int:
    """The score, as GNOME's solitaire program Aisleriot counts it. A win is 100.

    Each card that lies on the next higher one of its suit earns a point, even in a run that has
    left the table.
    """
    built = _count_runs_gone(layout) * (KING - 1)
    for column, down in zip(layout.columns, layout.face_down, strict=True):
        for under, card in pairwise(column[down:]):
            if under is card.builds_on:
                built += 1
    points = _START_POINTS + built + finished_runs * _POINTS_FOR_A_RUN
    return max(0, points - sum(layout.face_down) * _COST_OF_A_FACE_DOWN_CARD)


def check_layout(layout: Layout, rules: Rules) -> None:
    """Refuse a layout that could not lie on a table."""
    columns, face_down, stock = layout
    check_width(len(columns), rules)
    for card in all_cards(layout):
        require_type("card", card, Card)
    if len(face_down) != len(columns):
        raise wrong_face_down()
    for column, down in zip(columns, face_down, strict=True):
        if not (isinstance(down, int) and 0 <= down <= len(column)):
            raise wrong_face_down()
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            raise face_up_unknown(index + 1)
    check_stock(stock, rules)
    check_pack(layout)


def checked_layout(layout: Layout, rules: Rules) -> Layout:
    """Check a layout from a caller of the API, and give it with tuples of `Card` as its piles."""
    require_type("layout", layout, Layout)
    for name, part in zip(layout._fields, layout, strict=True):
        require_type(name, part, tuple, list)
    for column in layout.columns:
        require_type("column", column, tuple, list)
    columns = tuple(tuple(map(Card, column)) for column in layout.columns)
    stock = tuple(map(Card, layout.stock))
    checked = Layout(columns, tuple(layout.face_down), stock)
    check_layout(checked, rules)
    return checked


def check_width(count: int, rules: Rules, place: Place | None = None) -> None:
    if count != rules.columns:
        message = ngettext(
            "the layout has {count} column, not {expected}",
            "the layout has {count} columns, not {expected}",
            count,
            expected=rules.columns,
        )
        raise bad_deal(message, advice_on_width(count) or _('write an empty column as ""'), place)


def check_stock(stock: Cards, rules: Rules, place: Place | None = None) -> None:
    full = rules.stock_size
    if rules.stock_rule.is_reserve:
        if len(stock) <= full:
            return
        advice = _("a reserve has up to {size}", size=full)
    else:
        if len(stock) in (0, full):
            return
        advice = _("it has {size}, or none once it is dealt", size=full)
    message = ngettext("the stock has {count} card", "the stock has {count} cards", len(stock))
    raise bad_deal(message, advice, place)


def check_pack(layout: Layout, place: Place | None = None) -> None:
    """Refuse a layout unless it holds each suit whole or not at all."""
    counts = Counter(all_cards(layout))
    unknown = counts.pop(UNKNOWN, 0)
    suits = {card.suit for card in counts}
    doubled = [card for card in PACK if counts[card] > 1]
    missing = [card for card in PACK if card.suit in suits and card not in counts]
    total = counts.total() + unknown
    is_whole_suits = total % KING == 0 and total <= len(PACK)
    if doubled or len(missing) > unknown or not is_whole_suits:
        advice = _("a layout holds each suit whole, or not at all once its run has left")
        raise bad_deal(_why_no_pack(doubled, missing, unknown), advice, place)


def _why_no_pack(doubled: list[Card], missing: list[Card], unknown: int) -> str:
    faults = [_("the cards do not make a pack")]
    if doubled:
        cards = all_of(doubled)
        fault = ngettext("{cards} is doubled", "{cards} are doubled", len(doubled), cards=cards)
        faults.append(fault)
    # If there is a `??` for each missing card, neither is a fault.
    if missing and unknown != len(missing):
        cards = all_of(missing)
        fault = ngettext("{cards} is missing", "{cards} are missing", len(missing), cards=cards)
        faults.append(fault)
    if unknown and unknown != len(missing):
        fault = ngettext("{count} card is given as ??", "{count} cards are given as ??", unknown)
        faults.append(fault)
    return sentences(*faults)


def wrong_face_down() -> ScorpionError:
    return bad_deal(_("face_down does not have a count that fits each column"))


def face_up_unknown(column: int) -> ScorpionError:
    advice = _("only face-down cards may be unknown: check the parentheses and the variant")
    return bad_deal(_("column {column} has a face-up ??", column=column), advice)
