"""What a player can foresee of a move: the table after it, with any card it turns up unknown.

Such a card stays face down here, though it is the end of its column:

    ??  8h              ??  8h
    7h        7h-2          7h

The cards of a dealt stock lie on their columns as `??`. No move can use either kind of `??`, so the
moves that a player can plan ahead end with such a table.
"""

from collections.abc import Iterable

from notation import Move, UnknownCardError
from notation.cards import UNKNOWN
from notation.moves import DEAL
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.unknown_cards import unseen_cards, with_cards


def foreseen(view: Position, move: Move) -> Position:
    """Give the player's view after a legal move, before any card that it turns up is seen."""
    if move == DEAL:
        columns = list(view.columns)
        for index in range(len(view.stock)):
            columns[index] += (UNKNOWN,)
        return view._replace(columns=tuple(columns), stock=())
    try:
        return view.play(move).position
    except UnknownCardError:
        return _with_turned_cards_unknown(view, move)


def foreseen_after(view: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        view = foreseen(view, move)
    return view


def turned_columns(view: Position) -> list[int]:
    """Give the number of each column in which a foreseen move has turned a card up."""
    piles = enumerate(zip(view.columns, view.face_down, strict=True), 1)
    return [number for number, (column, down) in piles if column and down == len(column)]


def _with_turned_cards_unknown(view: Position, move: Move) -> Position:
    """Make the move with any cards in the hidden places, and then hide those cards again."""
    step = with_cards(view, unseen_cards(view)).play(move)
    after = step.position._replace(face_down=view.face_down).masked()
    # A reserve lies face up, so masking does not hide the cards that stood in for its `??`.
    stock = tuple(card for card in view.stock if card is not move.card)
    return after._replace(stock=stock)
