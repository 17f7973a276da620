"""What a player can foresee of a move: the table after it, with any card it turns up unknown.

The player's view is a position with `??` for each hidden card. A card that the move would turn up
stays a face-down `??` here, though it is now the last of its column:

    ??  8h              ??  8h
    7h        7h-2          7h

The cards of a dealt stock lie on their columns as `??`. No move can use a `??`, so a player can
plan ahead only as far as such a table.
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
    """Make the move with stand-ins for the hidden cards, and then hide those again."""
    step = with_cards(view, unseen_cards(view)).play(move)
    after = step.position._replace(face_down=view.face_down).masked()
    # `masked` does not hide the stand-ins in a reserve (a face-up stock), so the view's is used.
    stock = tuple(card for card in view.stock if card is not move.card)
    return after._replace(stock=stock)
