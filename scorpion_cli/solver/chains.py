"""Chains: the shortest lines of face-up moves that turn a card up.

     4    5    6    7       The 10d lies on the face-down cards of column 4. It needs the Jd, which
    ??   Kh        Jd       is under the Qh. The Qh needs the Kh, which is under the Kc. The Kc
   10d   Kc        Qh       needs an empty column. So the chain of column 4 is Kc-6 Qh-5 10d-6.

The search sees only a view: a position with `??` in the place of each hidden card. It tries every
line of moves. It needs no limit even where an empty column takes any card, since each column has a
chain of one move once some column is empty.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from notation import Card, Move
from notation.cards import KING, UNKNOWN
from scorpion_cli.engine.position import Position, check_position, reserve
from scorpion_cli.solver.packed.face_up import (
    BUILD,
    EMPTY_COLUMN,
    HIDDEN,
    TURN_UP,
    FaceUpSearch,
    Reached,
)
from scorpion_cli.solver.packing import CARDS, CODES

_VIEW_CODES = CODES | {UNKNOWN: HIDDEN}
_NO_LIMIT = 2**62
# To park a card is to put one other than a king into an empty column. Where the search may do that
# freely, the lines are too many, so it visits only this many positions, the nearest first.
_MOST_TABLES_WITH_PARKING = 600

Moves = tuple[Move, ...]


class Chain(NamedTuple):
    """A shortest line of moves that turns up a card in one column, and none before.

    It uses the face-up cards alone, and never deals the stock.
    """

    column: int
    """The column's number, from 1."""
    moves: Moves


def chains(position: Position) -> list[Chain]:
    """The chain of each column that has one, the shortest first. No hidden card is looked at.

    >>> from scorpion_cli import Game
    >>> chains(Game.from_seed(5).position)[0]
    Chain(column=1, moves=(<Move 5h-3>,))
    """
    check_position(position)
    return chains_of(position.masked())


def chains_of(view: Position) -> list[Chain]:
    """As `chains`, but the view is not checked, so it may come from `engine.foresight`."""
    found: dict[int, Chain] = {}
    wanted = _count_hopeful_columns(view)
    for reached in _turn_ups(view) if wanted else ():
        for column in _columns_of(reached):
            if column not in found:
                found[column] = Chain(column, _moves_of(reached))
        if len(found) == wanted:
            break
    return sorted(found.values(), key=lambda chain: (len(chain.moves), chain.column))


def is_any_shorter(before: list[Chain], after: list[Chain]) -> bool:
    """Whether some column's chain is shorter after a move than it was before."""
    lengths = {chain.column: len(chain.moves) for chain in before}
    return any(len(chain.moves) < lengths.get(chain.column, 0) for chain in after)


def covered_columns(view: Position) -> list[int]:
    """Give the number of each column in which a face-up card lies on face-down ones."""
    piles = enumerate(zip(view.columns, view.face_down, strict=True), 1)
    return [number for number, (column, down) in piles if 0 < down < len(column)]


def lines_to_a_card(view: Position) -> Iterator[Chain]:
    """Yield every line that turns a card up, the shortest first. A column may have many."""
    for reached in _turn_ups(view) if _count_hopeful_columns(view) else ():
        yield Chain(_columns_of(reached)[0], _moves_of(reached))


def line_that_spares_columns(view: Position) -> Moves | None:
    """Find a line for rules under which an empty column takes any card.

    There the empty columns decide the game. So a player who has none empties one first. Next comes
    a line that turns a card up and leaves as many empty columns, then one that empties a further
    column, and then one that builds some card and leaves as many. None if there is none of these.
    """
    empty_columns = view.columns.count(())
    to_empty_a_column = (EMPTY_COLUMN, empty_columns + 1)
    to_turn_up = [(TURN_UP, empty_columns)] if any(view.face_down) else []
    goals = [*to_turn_up, to_empty_a_column] if empty_columns else [to_empty_a_column, *to_turn_up]
    for goal, least_empty in (*goals, (BUILD, empty_columns)):
        line = _line_with_parking(view, goal, least_empty)
        if line:
            return line
    return None


def line_to_a_build(view: Position) -> Moves | None:
    """Find the moves that build some card, however many empty columns that takes."""
    return _line_with_parking(view, BUILD, 0)


def _line_with_parking(view: Position, goal: int, least_empty: int) -> Moves | None:
    search = _search(view, parks_freely=True)
    reached = search.find(goal, least_empty, _MOST_TABLES_WITH_PARKING)
    return reached and _moves_of(reached)


def _count_hopeful_columns(view: Position) -> int:
    """Count the columns that may have a chain. This quick test spares long, fruitless searches.

    Where only kings can be parked, any other card must go on its next higher one. So a column is
    ruled out if the cards that must move first lead to a hidden card, or round in a circle.
    """
    columns = covered_columns(view)
    if not view.variant.kings_only:
        return len(columns)
    # For each face-up card: the card that must move before anything can go on it, or None.
    in_the_way: dict[Card | None, Card | None] = {card: card for card in reserve(view)}
    for cards in view.columns:
        in_the_way.update(zip_longest(cards, cards[1:]))
    hopeful = 0
    for column in columns:
        card: Card | None = view.columns[column - 1][view.face_down[column - 1]]
        passed = set()
        while card and card.builds_on in in_the_way and card not in passed:
            passed.add(card)
            card = in_the_way[card.builds_on]
        hopeful += card is None or card.rank == KING
    return hopeful


def _turn_ups(view: Position) -> Iterator[Reached]:
    search = _search(view, parks_freely=False)
    return iter(lambda: search.find(TURN_UP, 0, _NO_LIMIT), None)


def _search(view: Position, parks_freely: bool) -> FaceUpSearch:
    piles = [bytes(map(_VIEW_CODES.__getitem__, pile)) for pile in (*view.columns, reserve(view))]
    rules = view.variant.rules
    return FaceUpSearch(piles, rules.kings_only, rules.runs_stay, parks_freely)


def _columns_of(reached: Reached) -> list[int]:
    indexes = range(len(reached.piles))
    return [index + 1 for index in indexes if reached.turned_up >> index & 1]


def _moves_of(reached: Reached) -> Moves:
    moves = []
    while reached.before:
        before = reached.before
        code = abs(reached.step)
        end = bytes([code + 1]) if reached.step > 0 else b""
        column = next(at for at, pile in enumerate(before.piles, 1) if pile[-1:] == end)
        moves.append(Move(CARDS[code], column))
        reached = before
    return tuple(reversed(moves))
