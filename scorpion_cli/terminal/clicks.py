"""What a click or a drag on the board of a game asks for.

A click on a card that has one place to go plays it. A card that has several is picked up, and the
next click names its column.
"""

from typing import NamedTuple

from notation import Card, Move
from notation.moves import DEAL
from notation.syntax.token_types import Command
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.play.actions import Play
from scorpion_cli.terminal.frame import Spot


class PickUp(NamedTuple):
    card: Card


class PutBack:
    """The card that was picked up has been clicked again."""


def meaning_of_click(
    pressed: Spot, released: Spot, picked: Card | None, position: Position
) -> Play | Command | PickUp | PutBack | None:
    """Give what a click asks for, if anything. `picked` is the card that is now picked up."""
    if pressed != released:
        return _meaning_of_drag(pressed, released)
    if picked and pressed.card is picked:
        return PutBack()
    if picked and pressed.column:
        return Play(Move(picked, pressed.column))
    if pressed.is_stock:
        return Play(DEAL)
    if pressed.is_fold:
        return Command("open", str(pressed.column))
    if not pressed.card:
        return None
    if _count_places(pressed.card, position) > 1:
        return PickUp(pressed.card)
    return Play(Move(pressed.card))


def _meaning_of_drag(pressed: Spot, released: Spot) -> Play | None:
    """A drag plays the card that is dragged to another column, and never any other card."""
    if pressed.card and released.column and released.column != pressed.column:
        return Play(Move(pressed.card, released.column))
    return None


def _count_places(card: Card, position: Position) -> int:
    """Count where a card can go. Empty columns count as one, unless the stock will land on them."""
    columns = [move.column for move in position.legal_moves if move.card is card and move.column]
    alike = [
        column
        for column in columns
        if not position.columns[column - 1] and column > landings(position)
    ]
    return len(columns) - len(alike[1:])
