"""Where the cards lie, and whether they make a pack."""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, pairwise
from typing import NamedTuple

from notation.cards import KING, PACK, RUNS, SUITS, UNKNOWN, Card
from notation.errors import Place, ScorpionError, bad_deal, require_type
from notation.language import _, all_of, ngettext, sentences
from notation.variants import Rules, dealt_as, variant_of_width

Cards = tuple[Card, ...]
_START_POINTS, _RUN_POINTS, _FACE_DOWN_POINTS = 36, 4, -3


class Layout(NamedTuple):
    """Where the cards lie: each column from its base, how many cards at each base are face down,
    and the stock. Making one checks nothing; what takes a bad one raises `ScorpionError`.
    """

    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    stock: Cards


def all_cards(layout: Layout) -> list[Card]:
    return list(chain(*layout.columns, layout.stock))


def renamed(layout: Layout, names: Mapping[Card, Card]) -> Layout:
    """The layout with another card in the place of each of these."""
    piles = (*layout.columns, layout.stock)
    *columns, stock = (tuple(names.get(card, card) for card in pile) for pile in piles)
    return Layout(tuple(columns), layout.face_down, stock)


def locate(columns: tuple[Cards, ...], card: Card) -> tuple[int, int] | None:
    """The index of a card's column, and how many cards lie under it."""
    for index, column in enumerate(columns):
        if card in column:
            return index, column.index(card)
    return None


def dealt(pack: Cards, rules: Rules) -> Layout:
    """A pack laid out row by row, left to right. What is left is the stock."""
    width, end = rules.columns, len(pack) - rules.stock_size
    columns = tuple([pack[index:end:width] for index in range(width)])
    return Layout(columns, rules.face_down, pack[end:])


def dealing_order(opening: Layout) -> Cards:
    return (*chain(*zip(*opening.columns, strict=True)), *opening.stock)


def is_square(columns: tuple[Cards, ...], rules: Rules) -> bool:
    """Whether the columns are as many and as long as they are dealt."""
    return len(columns) == rules.columns and set(map(len, columns)) == {rules.rows}


def is_opening(layout: Layout, rules: Rules) -> bool:
    """Whether the cards lie as these rules deal them, or another variant on the same table."""
    columns, down = layout.columns, layout.face_down
    return is_square(columns, rules) and (down == rules.face_down or dealt_as(down) is not None)


def absent_suits(layout: Layout) -> tuple[str, ...]:
    """The suits whose runs have left the table."""
    gone = len(SUITS) - (sum(map(len, layout.columns)) + len(layout.stock)) // KING
    if not gone:
        return ()
    seen = {card.suit for card in all_cards(layout)}
    return tuple(suit for suit in SUITS if suit not in seen)[:gone]


def score(layout: Layout, finished_runs: int) -> int:
    """The score, as Aisleriot counts it. A win is 100."""
    columns, face_down, stock = layout
    face_up = (column[down:] for column, down in zip(columns, face_down, strict=True))
    built = sum(under is card.builds_on for cards in face_up for under, card in pairwise(cards))
    runs_gone = len(SUITS) - (sum(map(len, columns)) + len(stock)) // KING
    points = _START_POINTS + built + runs_gone * (KING - 1) + finished_runs * _RUN_POINTS
    return max(0, points + sum(face_down) * _FACE_DOWN_POINTS)


def finished_suits(layout: Layout) -> tuple[str, ...]:
    """Those whose runs have left, or where runs stay, are each a whole column, face up."""
    piles = zip(layout.columns, layout.face_down, strict=True)
    face_up, absent = [column for column, down in piles if not down], absent_suits(layout)
    return tuple(suit for suit in SUITS if suit in absent or RUNS[suit] in face_up)


def check_layout(layout: Layout, rules: Rules) -> None:
    """Refuse a layout that could not lie on a table."""
    columns, face_down, stock = layout
    check_width(len(columns), rules)
    for card in all_cards(layout):
        require_type("card", card, Card)
    pairs = zip(face_down, columns, strict=True)
    fits = (isinstance(down, int) and 0 <= down <= len(column) for down, column in pairs)
    if len(face_down) != len(columns) or not all(fits):
        raise wrong_face_down()
    for index, column in enumerate(columns):
        if UNKNOWN in column[face_down[index] :]:
            raise face_up_unknown(index + 1)
    check_stock(stock, rules)
    check_pack(layout)


def as_tuples(layout: Layout, rules: Rules) -> Layout:
    """A program's layout, checked, with lists and plain strings made tuples and cards."""
    require_type("layout", layout, Layout)
    for name, part in zip(layout._fields, layout, strict=True):
        require_type(name, part, tuple, list)
    for cards in layout.columns:
        require_type("column", cards, tuple, list)
    *columns, stock = (tuple(map(Card, cards)) for cards in (*layout.columns, layout.stock))
    layout = Layout(tuple(columns), tuple(layout.face_down), stock)
    check_layout(layout, rules)
    return layout


def check_width(count: int, rules: Rules, place: Place | None = None) -> None:
    if count != rules.columns:
        message = ngettext(
            "the layout has {count} column, not {expected}",
            "the layout has {count} columns, not {expected}",
            count,
            expected=rules.columns,
        )
        raise bad_deal(message, variant_of_width(count) or _('write an empty column as ""'), place)


def check_stock(stock: Cards, rules: Rules, place: Place | None = None) -> None:
    is_reserve, most = rules.stock_rule.is_reserve, rules.stock_size
    if len(stock) > most or not (is_reserve or len(stock) in (0, most)):
        message = ngettext("the stock has {count} card", "the stock has {count} cards", len(stock))
        advice = _("it has {size}, or none once it is dealt", size=most)
        if is_reserve:
            advice = _("a reserve has up to {size}", size=most)
        raise bad_deal(message, advice, place)


def check_pack(layout: Layout, place: Place | None = None) -> None:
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
    if count := len(doubled):
        cards = all_of(doubled)
        faults.append(ngettext("{cards} is doubled", "{cards} are doubled", count, cards=cards))
    if (count := len(missing)) and unknown != count:
        cards = all_of(missing)
        faults.append(ngettext("{cards} is missing", "{cards} are missing", count, cards=cards))
    if unknown and unknown != len(missing):
        fault = ngettext("{count} card is given as ??", "{count} cards are given as ??", unknown)
        faults.append(fault)
    advice = _("a layout holds each suit whole, or not at all once its run has left")
    raise bad_deal(sentences(*faults), advice, place)


def wrong_face_down() -> ScorpionError:
    return bad_deal(_("face_down does not have a count that fits each column"))


def face_up_unknown(column: int) -> ScorpionError:
    advice = _("only face-down cards may be unknown: check the parentheses and the variant")
    return bad_deal(_("column {column} has a face-up ??", column=column), advice)
