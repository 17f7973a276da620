"""A position on one line: the variant, the stock rule, each column from its base, and the stock.

    classic/when-stuck/5s10s5h.9cKh7d3h/Js4d7h.5cQd10h6d/.../4cQh3s8d2c6h3d/8cAhQc

A dot ends the face-down cards, `xx` is an unknown card, and `-` is an empty column or stock.
"""

import re

from notation.arguments import require_type
from notation.cards import UNKNOWN, read_cell
from notation.exceptions import bad_deal, bad_file
from notation.language import _, quoted
from notation.layout import Cards, Layout, check_layout
from notation.rules import StockRule
from notation.syntax.names import as_name
from notation.variants import Variant, read_rules, rules_of

POSITION_LINE = re.compile(r"\s*([A-Za-z][\w,=-]*/[\w-]+(?:/[^\s/#]*){3,})")
# Nothing stands between the cards, and each takes two characters, or three if it is a ten.
_CARD = re.compile(r"10.|..?")


def format_line(layout: Layout, variant: Variant, stock_rule: StockRule) -> str:
    columns = map(_pile_text, layout.columns, layout.face_down)
    line = "/".join([variant, stock_rule, *columns, _pile_text(layout.stock, 0)])
    return line.replace(UNKNOWN, "xx")


def _pile_text(cards: Cards, face_down: int) -> str:
    if face_down:
        return "".join(cards[:face_down]) + "." + "".join(cards[face_down:])
    return "".join(cards) or "-"


def read_position_line(text: str) -> tuple[Layout, Variant, StockRule]:
    require_type("line", text, str)
    if not POSITION_LINE.fullmatch(text.strip()):
        message = _("{text} is not a position on one line", text=quoted(text))
        raise bad_file(message, _("it starts as in classic/when-stuck/"))
    variant_name, stock_rule_name, *column_texts, stock_text = text.strip().split("/")
    variant, stock_rule = read_rules(variant_name, stock_rule_name)
    columns = []
    face_down = []
    for column_text in column_texts:
        before_dot, _dot, after_dot = column_text.rpartition(".")
        hidden = _cards(before_dot)
        columns.append(hidden + _cards(after_dot))
        face_down.append(len(hidden))
    layout = Layout(tuple(columns), tuple(face_down), _cards(stock_text))
    check_layout(layout, rules_of(variant, stock_rule))
    return layout, variant, stock_rule


def is_position_line(text: str) -> bool:
    """Whether the text is meant as a position line, even a faulty one, rather than a path."""
    if not POSITION_LINE.fullmatch(text):
        return False
    variant, stock_rule, *piles = text.split("/")
    names_a_variant = as_name(variant.partition(",")[0]) in list(Variant)
    names_a_stock_rule = as_name(stock_rule) in list(StockRule)
    ending_in_a_card = [pile for pile in piles if read_cell(pile[-2:])]
    return names_a_variant or names_a_stock_rule or len(ending_in_a_card) > 3


def _cards(text: str) -> Cards:
    if text == "-":
        return ()
    cards = []
    for word in _CARD.findall(text):
        cell = read_cell(word)
        if cell is None:
            message = _("{text} is not a card", text=quoted(word))
            raise bad_deal(message, _("cards stand as in 9c10dxx, and - is none"))
        cards.append(cell.card)
    return tuple(cards)
