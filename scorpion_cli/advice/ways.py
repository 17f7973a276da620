"""The moves among which a plan chooses: those that cannot be taken back.

A shift only moves a whole column, and gets nowhere by itself. But it can change where the stock
will land. So a *way* is a move together with any shifts that come before it for that purpose.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from notation import Card, Move
from notation.cards import KING, SUITS
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.engine.position import Position, can_go_back, landings
from scorpion_cli.solver.packing import PackedView
from scorpion_cli.solver.shorten import shifts_of

# Where a search can afford no more, it weighs so many cards to park, beside those that turn one up.
_MOST_PARKINGS = 6


class Way:
    """A move, with any shifts before it that steer the stock."""

    def __init__(self, before: Position, move: Move, shifts: tuple[Move, ...] = ()) -> None:
        """`before` is the position after the shifts. It has a stand-in for each hidden card."""
        self.before = before
        self.move = move
        self.moves = (*shifts, move)
        self.is_build = bool(move.column and before.columns[move.column - 1])

    @cached_property
    def after(self) -> Position:
        """The stock is left undealt, since where it lands depends on the guess."""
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
            # Shifts make no move legal, so they can serve only a lift or a deal that is there.
            if not all(way.is_build for way in ways):
                for shifts, shifted in islice(_rearranged(position), 1, None):
                    moves = self._choices(shifted, is_shifted=True)
                    ways += (Way(shifted, move, shifts) for move in moves)
            self._known[position] = ways
        return self._known[position]

    def _choices(self, position: Position, is_shifted: bool) -> list[Move]:
        empty = [number for number, cards in enumerate(position.columns, 1) if not cards]
        builds, lifts, parkings, deal = (list[Move]() for _kind in range(4))
        for move in position.legal_moves:
            if move.card is None or move.column is None:
                deal.append(move)
            elif move.card in self._unplayable:
                continue
            elif move.column not in empty:
                builds.append(move)
            elif move.column == empty[0] and not can_go_back(position, move):
                (lifts if move.card.rank == KING else parkings).append(move)
        if is_shifted:
            # A shift is of use only as the last empty column is filled, or just before the deal.
            return (lifts if len(empty) == 1 and position.variant.kings_only else []) + deal
        for moves in (builds, lifts, parkings):
            moves.sort(key=lambda move: _promise(position, move), reverse=True)
        most = sum(_promise(position, move)[0] for move in parkings) + _MOST_PARKINGS
        if self._leaves_some_out and len(parkings) > most:
            del parkings[most:]
            self.is_whole = False
        return builds + lifts + parkings + deal


def _promise(position: Position, move: Move) -> tuple[bool, bool, bool]:
    """Whether a move turns a card up, empties a column, and frees a card for another's build."""
    place = locate(position.columns, move.card) if move.card else None
    if place is None:
        return False, False, False
    index, depth = place
    if depth <= position.face_down[index]:
        return depth > 0, depth == 0, False
    lower = position.columns[index][depth - 1].takes
    there = locate(position.columns, lower) if lower and lower is not move.card else None
    return False, False, there is not None and not (there[0] == index and there[1] < depth)


def moves_of(ways: Sequence[Way]) -> tuple[Move, ...]:
    return tuple(move for way in ways for move in way.moves)


def ways_along(position: Position, moves: Sequence[Move]) -> list[Way]:
    """Give a way for each of as many moves as a player could choose before learning anything."""
    ways = []
    for move in moves:
        ways.append(Way(position, move))
        if ways[-1].ends_a_plan:
            break
        position = ways[-1].after
    return ways


def first_plan(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    return moves_of(ways_along(position, moves))


def _rearranged(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """The position, and each that shifts make of it where the stock will land otherwise."""
    fixed = landings(position)
    found, reached = [(tuple[Move, ...](), position)], {position.columns[:fixed]}
    for shifts, now in found:
        yield shifts, now
        landed_on = [column[0] for column in now.columns[:fixed] if column]
        for shift in shifts_of(now) if fixed else ():
            # Where any column may be shifted the orders are too many, so it only fills a gap.
            fills_a_gap = (shift.column or 0) <= fixed and shift.card not in landed_on
            after = now.play(shift).position if now.variant.kings_only or fills_a_gap else now
            if after.columns[:fixed] not in reached:
                reached.add(after.columns[:fixed])
                found.append(((*shifts, shift), after))
