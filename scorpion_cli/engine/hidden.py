"""The cards that a position does not name."""

from collections.abc import Container

from notation.cards import PACK, UNKNOWN, Card
from notation.errors import ScorpionError
from notation.language import _
from notation.layout import Layout, all_cards, renamed
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.refusals import ask_the_coach


def has_unknown_cards(position: Position) -> bool:
    return UNKNOWN in position.stock or any(UNKNOWN in column for column in position.columns)


def require_known_cards(position: Position) -> None:
    if not has_unknown_cards(position):
        return
    message = _("this needs every card, and the stock has one that is given as ??")
    if column := next((n for n, cards in enumerate(position.columns, 1) if UNKNOWN in cards), None):
        message = _(
            "this needs every card, and column {column} has one that is given as ??", column=column
        )
    raise ScorpionError("unknown-cards", message, ask_the_coach())


def unseen_cards(view: Position) -> list[Card]:
    """The cards that the `??` of a position stand for."""
    seen = set(all_cards(view.layout))
    return [card for card in PACK if card not in seen and card.suit not in view.completed]


def with_cards(view: Position, cards: list[Card]) -> Position:
    """The position with these cards in the place of its `??`."""
    rest = cards.copy()
    *columns, stock = (
        tuple(rest.pop() if card is UNKNOWN else card for card in pile) if UNKNOWN in pile else pile
        for pile in (*view.columns, view.stock)
    )
    return view._replace(columns=tuple(columns), stock=stock)


def with_only(layout: Layout, known: Container[Card]) -> Layout:
    """The layout with `??` for each card but these."""
    return renamed(layout, {card: UNKNOWN for card in PACK if card not in known})
