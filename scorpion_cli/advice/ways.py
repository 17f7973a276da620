"""The moves among which a plan chooses: those that cannot be taken back.

A plan is the moves up to the first that turns up a card, deals the stock or wins.

A shift only moves a whole column into an empty one, and gets nowhere by itself. But it can change
where the stock will land. So a *way* is a move together with any shifts that come before it for
that purpose. With a king in column 1 and column 7 empty, `deal` is one way, and `Kh-7 deal` is
another.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from notation import Card, Move
from notation.cards import KING, SUITS
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.engine.position import Position, can_go_back, landings
from scorpion_cli.solver.packing import PackedView
from scorpion_cli.solver.shorten import shifts_of

# To park a card is to put one other than a king into an empty column. A search that must save work
# tries only this many such moves, beside those that turn a card up.
_MOST_PARKINGS = 6


class Way:
    """A move, with any shifts before it that steer the stock."""

    def __init__(self, before: Position, move: Move, shifts: tuple[Move, ...] = ()) -> None:
        """`before` is the position between the shifts and the move.

        Its hidden cards are stand-ins: the unseen cards, in an arbitrary order.
        """
        self.before = before
        self.move = move
        self.moves = (*shifts, move)
        self.is_build = bool(move.column and before.columns[move.column - 1])

    @cached_property
    def after(self) -> Position:
        """The position after the move. The stock is left undealt, since its cards are not known."""
        return self.before if self.move == DEAL else self.before.play(self.move).position

    @cached_property
    def ends_a_plan(self) -> bool:
        is_won = len(self.after.completed) == len(SUITS)
        return self.move == DEAL or is_won or self.after.face_down != self.before.face_down

    @cached_property
    def table(self) -> PackedView:
        return PackedView(self.after, deals=self.move == DEAL)


class WayFinder:
    """Lists the ways from a position, the likeliest first, and remembers them."""

    def __init__(self, unplayable: set[Card], leaves_some_out: bool) -> None:
        """`unplayable` are the stand-ins for a reserve's unknown cards."""
        self.is_whole = True
        """False once some moves into an empty column have been left out."""
        self._unplayable = unplayable
        self._leaves_some_out = leaves_some_out
        self._known: dict[Position, list[Way]] = {}

    def ways_from(self, position: Position) -> list[Way]:
        if position not in self._known:
            ways = [Way(position, move) for move in self._choices(position, is_shifted=False)]
            # Shifts make no move legal, so they can only prepare a deal, or a move into an empty
            # column, that is legal already.
            if not all(way.is_build for way in ways):
                for shifts, shifted in _rearrangements(position):
                    moves = self._choices(shifted, is_shifted=True)
                    ways += (Way(shifted, move, shifts) for move in moves)
            self._known[position] = ways
        return self._known[position]

    def _choices(self, position: Position, is_shifted: bool) -> list[Move]:
        empty = [number for number, cards in enumerate(position.columns, 1) if not cards]
        builds: list[Move] = []
        lifts: list[Move] = []
        parkings: list[Move] = []
        deal: list[Move] = []
        for move in position.legal_moves:
            if move.card is None or move.column is None:
                deal.append(move)
            elif move.card in self._unplayable:
                continue
            elif move.column not in empty:
                builds.append(move)
            elif move.column == empty[0] and not can_go_back(position, move):
                kind = lifts if move.card.rank == KING else parkings
                kind.append(move)
        if is_shifted:
            # A shift is of use only as the last empty column is filled, or just before the deal.
            fills_the_last = len(empty) == 1 and position.variant.kings_only
            return lifts + deal if fills_the_last else deal
        for moves in (builds, lifts, parkings):
            moves.sort(key=lambda move: _promise(position, move), reverse=True)
        return builds + lifts + self._affordable(position, parkings) + deal

    def _affordable(self, position: Position, parkings: list[Move]) -> list[Move]:
        most = sum(_promise(position, move).turns_up for move in parkings) + _MOST_PARKINGS
        if self._leaves_some_out and len(parkings) > most:
            self.is_whole = False
            return parkings[:most]
        return parkings


class _Promise(NamedTuple):
    """What a move does at once. Moves are ranked by these fields, in their order."""

    turns_up: bool = False
    empties_a_column: bool = False
    allows_a_build: bool = False


def _promise(position: Position, move: Move) -> _Promise:
    place = locate(position.columns, move.card) if move.card else None
    if place is None:
        return _Promise()
    index, depth = place
    if depth <= position.face_down[index]:
        return _Promise(turns_up=depth > 0, empties_a_column=depth == 0)
    taken = position.columns[index][depth - 1].takes
    if taken is None or taken is move.card:
        return _Promise()
    there = locate(position.columns, taken)
    is_under_the_move = there is not None and there[0] == index and there[1] < depth
    return _Promise(allows_a_build=there is not None and not is_under_the_move)


def moves_of(ways: Sequence[Way]) -> tuple[Move, ...]:
    return tuple(move for way in ways for move in way.moves)


def ways_along(position: Position, moves: Sequence[Move]) -> list[Way]:
    """Give a way for each move, up to and including the first that ends a plan."""
    ways = []
    for move in moves:
        ways.append(Way(position, move))
        if ways[-1].ends_a_plan:
            break
        position = ways[-1].after
    return ways


def first_plan(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """Cut a line off after the first move that turns a card up, deals the stock or wins."""
    return moves_of(ways_along(position, moves))


def _rearrangements(start: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """Yield each position that shifts can make, in which the stock will land on other cards."""
    landing_columns = landings(start)
    if not landing_columns:
        return
    reached = {start.columns[:landing_columns]}
    # The list grows while it is gone through, so the fewest shifts come first.
    waiting: list[tuple[tuple[Move, ...], Position]] = [((), start)]
    for shifts, position in waiting:
        bases = [column[0] for column in position.columns[:landing_columns] if column]
        for shift in shifts_of(position):
            # Where any column may be shifted the orders are too many, so it only fills a gap.
            fills_a_gap = (shift.column or 0) <= landing_columns and shift.card not in bases
            if not (position.variant.kings_only or fills_a_gap):
                continue
            after = position.play(shift).position
            if after.columns[:landing_columns] not in reached:
                reached.add(after.columns[:landing_columns])
                waiting.append(((*shifts, shift), after))
                yield waiting[-1]
