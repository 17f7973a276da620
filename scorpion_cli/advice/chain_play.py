"""How to play by chains alone, with no guess at the hidden cards.

A chain is a shortest line of moves that turns up a card in a given column. A knot is a set of cards
that wait for each other, so that none can ever move. A view is a position with its hidden cards
unknown.

The built-in bot `chain` plays this way. A hint falls back on it where guessing at the hidden cards
does not single out a better line.
"""

from itertools import islice

from notation import Card, Move
from notation.cards import UNKNOWN
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.engine.foresight import foreseen, foreseen_after
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.solver.chains import (
    Moves,
    chains_of,
    line_that_spares_columns,
    line_to_a_build,
    lines_to_a_card,
)
from scorpion_cli.solver.knots import has_knot

# Where this many lines all tie a knot, the game is as good as lost.
_MOST_LINES_TRIED = 40


def chain_move(view: Position) -> Move | None:
    """Give the next move. None if every move that is left could be taken back."""
    line = next_line(view)
    return line[0] if line else None


def next_line(view: Position) -> Moves:
    """Give a line that turns a card up if there is a sound one, or else a single move."""
    can_deal = DEAL in view.legal_moves
    if not view.variant.kings_only:
        line = line_that_spares_columns(view) or _chain_of_the_thinnest_pile(view)
        if not line and can_deal:
            return (DEAL,)
        return line or line_to_a_build(view) or ()
    line = _first_line_with_no_knot(view)
    if line:
        return line
    moves = sorted(pressing_moves(view), key=lambda move: _risk_of(view, move))
    for move in moves:
        if len(moves) == 1 or not has_knot(foreseen(view, move)):
            return (move,)
    if moves:
        return (moves[0],)
    return (DEAL,) if can_deal else ()


def _chain_of_the_thinnest_pile(view: Position) -> Moves | None:
    """Give the chain of the column with the fewest face-down cards, which is nearest to empty."""
    found = sorted(chains_of(view), key=lambda chain: view.face_down[chain.column - 1])
    return found[0].moves if found else None


def _first_line_with_no_knot(view: Position) -> Moves | None:
    """Give a line that turns up a card and ties no knot. Chains are tried before longer lines."""
    chain_lengths: dict[int, int] = {}
    longer = []
    for column, moves in islice(lines_to_a_card(view), _MOST_LINES_TRIED):
        chain_length = chain_lengths.setdefault(column, len(moves))
        if len(moves) > chain_length:
            longer.append(moves)
        elif not has_knot(foreseen_after(view, moves)):
            return moves
    return next((moves for moves in longer if not has_knot(foreseen_after(view, moves))), None)


def _risk_of(view: Position, move: Move) -> tuple[int, bool]:
    """Give a sort key: first builds that bury nothing, then lifts, then builds that bury.

    A lift takes a king off other cards, into an empty column.
    """
    is_lift = not view.columns[(move.column or 0) - 1]
    return len(newly_buried(view, move)), is_lift


def newly_buried(view: Position, move: Move) -> list[Card]:
    """Give the cards that a move buries, by putting their next higher card among those on them."""
    place = locate(view.columns, move.card) if move.card else None
    if place is None or move.column is None:
        return []
    column, depth = place
    tail = view.columns[column][depth:]
    target = view.columns[move.column - 1]
    return [card for card in target if card is not UNKNOWN and card.builds_on in tail]
