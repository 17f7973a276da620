"""A record under other rules than its own."""

from dataclasses import replace

from notation.cards import UNKNOWN
from notation.errors import ScorpionError
from notation.language import _
from notation.layout import check_layout, dealing_order, dealt, is_opening
from notation.record import Record
from notation.rules import StockRule
from notation.variants import Variant, read_rules, rules_of
from scorpion_cli.engine.refusals import ask_the_coach


def under_rules(record: Record, variant: Variant | None, stock_rule: StockRule | None) -> Record:
    """An opening deal is dealt anew, and a stock rule that was not stated follows the variant."""
    origin = record.origin
    if "stock-rule" in origin.keys or variant is None:
        stock_rule = stock_rule or record.stock_rule
    names = read_rules(variant or record.variant, stock_rule)
    if names == (record.variant, record.stock_rule):
        return record
    layout, rules = record.layout, rules_of(*names)
    try:
        if names[0] is not record.variant and is_opening(layout, record.rules):
            layout = dealt(dealing_order(layout), rules)
            for index, down in enumerate(layout.face_down):
                if UNKNOWN in layout.columns[index][down:]:
                    message = _(
                        "{variant} deals a card of column {column} face up that is given as ??",
                        variant=variant,
                        column=index + 1,
                    )
                    raise ScorpionError("unknown-cards", message, ask_the_coach())
        check_layout(layout, rules)
    except ScorpionError as error:
        raise error.at(origin.place_of_key("columns", "rows"), origin.file, origin.game) from None
    # The stated result was reached under the old rules.
    return replace(record, layout=layout, variant=names[0], stock_rule=names[1], result=None)
