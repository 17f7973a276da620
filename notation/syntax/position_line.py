"""A position on one line: the variant, the stock rule, each column from its base, and the stock.

    classic/when-stuck/5s10s5h.9cKh7d3h/Js4d7h.5cQd10h6d/.../4cQh3s8d2c6h3d/8cAhQc

A dot ends the face-down cards, `xx` is an unknown card, and `-` is empty.
"""

import re

from notation.cards import UNKNOWN, read_cell
from notation.errors import bad_deal, bad_file, quoted, require_type
from notation.language import _
from notation.layout import Cards, Layout, check_layout
from notation.syntax.spelling import as_name
from notation.variants import StockRule, Variant, read_rules, rules_of

LINE = re.compile(r"\s*([A-Za-z][\w,=-]*/[\w-]+(?:/[^\s/#]*){3,})")
_CARD = re.compile(r"10.|..?")


def format_line(layout: Layout, variant: Variant, stock_rule: StockRule) -> str:
    pairs = zip((*layout.columns, layout.stock), (*layout.face_down, 0), strict=True)
    piles = ("".join((*cards[:down], "." * bool(down), *cards[down:])) for cards, down in pairs)
    return "/".join([variant, stock_rule, *(pile or "-" for pile in piles)]).replace(UNKNOWN, "xx")


def read_position_line(text: str) -> tuple[Layout, Variant, StockRule]:
    require_type("line", text, str)
    if not LINE.fullmatch(text.strip()):
        message = _("{text} is not a position on one line", text=quoted(text))
        raise bad_file(message, _("it starts as in classic/when-stuck/"))
    variant, stock_rule, *columns, stock = text.strip().split("/")
    names = read_rules(variant, stock_rule)
    halves = [[_cards(half) for half in column.rpartition(".")[::2]] for column in columns]
    face_down = tuple(len(down) for down, up in halves)
    layout = Layout(tuple(down + up for down, up in halves), face_down, _cards(stock))
    check_layout(layout, rules_of(*names))
    return layout, *names


def is_position_line(text: str) -> bool:
    """Whether the text is meant as a position line, even a faulty one, rather than a path."""
    if not LINE.fullmatch(text):
        return False
    variant, stock_rule, *piles = text.split("/")
    is_named = as_name(variant.partition(",")[0]) in list(Variant)
    has_cards = sum(bool(read_cell(pile[-2:])) for pile in piles) > 3
    return is_named or has_cards or as_name(stock_rule) in list(StockRule)


def _cards(text: str) -> Cards:
    cards = []
    for word in _CARD.findall("" if text == "-" else text):
        if (cell := read_cell(word)) is None:
            message = _("{text} is not a card", text=quoted(word))
            raise bad_deal(message, _("cards stand as in 9c10dxx, and - is none"))
        cards.append(cell.card)
    return tuple(cards)
