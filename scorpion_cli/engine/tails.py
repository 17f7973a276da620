"""A card's tail: the cards that lie on it, and that move with it."""

from notation import Card
from notation.layout import Cards, locate
from scorpion_cli.engine.position import Position


def tail_of(position: Position, card: Card) -> Cards:
    """Give all that lies on a card. One that is in no column has no tail."""
    place = locate(position.columns, card)
    if place is None:
        return ()
    index, depth = place
    return position.columns[index][depth + 1 :]


def is_buried(position: Position, card: Card) -> bool:
    """Whether the next higher card, which this one needs, lies in its own tail."""
    return card.builds_on in tail_of(position, card)
