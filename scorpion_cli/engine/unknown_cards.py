"""Unknown cards, which are written `??`: finding them, filling them in, and hiding known ones."""

from collections.abc import Container

from notation import Card, Layout, ScorpionError
from notation.cards import PACK, UNKNOWN
from notation.language import _
from notation.layout import Cards, all_cards, renamed
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.refusals import ask_the_coach


def has_unknown_cards(position: Position) -> bool:
    return UNKNOWN in position.stock or any(UNKNOWN in column for column in position.columns)


def require_known_cards(position: Position) -> None:
    """Refuse a position that has a `??`, and say where the first one lies."""
    for number, column in enumerate(position.columns, 1):
        if UNKNOWN in column:
            message = _(
                "this needs every card, and column {column} has one that is given as ??",
                column=number,
            )
            raise ScorpionError("unknown-cards", message, ask_the_coach())
    if UNKNOWN in position.stock:
        message = _("this needs every card, and the stock has one that is given as ??")
        raise ScorpionError("unknown-cards", message, ask_the_coach())


def unseen_cards(view: Position) -> list[Card]:
    """Give the cards that the `??` of a position stand for, in the order of the pack."""
    seen = set(all_cards(view.layout))
    return [card for card in PACK if card not in seen and card.suit not in view.completed]


def with_cards(view: Position, cards: list[Card]) -> Position:
    """Give the position with these cards in the place of its `??`.

    The last of the cards takes the first `??` of the first column, and the stock is filled last.
    """
    remaining = cards.copy()

    def filled(pile: Cards) -> Cards:
        if UNKNOWN not in pile:
            return pile
        return tuple([remaining.pop() if card is UNKNOWN else card for card in pile])

    columns = tuple(map(filled, view.columns))
    stock = filled(view.stock)
    return view._replace(columns=columns, stock=stock)


def with_only(layout: Layout, known: Container[Card]) -> Layout:
    """Give the layout with `??` for each card that is not in `known`."""
    return renamed(layout, {card: UNKNOWN for card in PACK if card not in known})
