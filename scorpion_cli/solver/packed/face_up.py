"""A breadth-first search of the moves that the face-up cards allow, up to a card that turns up.

Here a column has no tag, and every card that the player cannot see is `HIDDEN`. A step is the code
of a card that is built, or the negative of one that goes into an empty column.

A card that lies on its next higher one is never moved, since that would uncover nothing that is
wanted. Nor is a whole column shifted. So no line goes round in a circle, and the search ends.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from scorpion_cli.solver.packed.table import BYTE, DOWN, KING, RANK, RUNS

if TYPE_CHECKING:
    from mypy_extensions import i64

HIDDEN: Final = DOWN
# A search looks for one of these.
TURN_UP: Final = 0
EMPTY_COLUMN: Final = 1
BUILD: Final = 2

_GAP: Final = b"\xff"


@final
class Reached:
    """A table that the search has come to, and the last step of a shortest way there."""

    def __init__(self, piles: list[bytes], before: Reached | None, step: i64) -> None:
        self.piles = piles
        """The columns, and after them the reserve."""
        self.before = before
        self.step = step
        self.turned_up: i64 = 0
        """A bit for each column in which the step has turned a card up."""

    def holes(self) -> i64:
        count: i64 = 0
        for index in range(len(self.piles) - 1):
            if len(self.piles[index]) == 0:
                count += 1
        return count


@final
class FaceUpSearch:
    def __init__(
        self, piles: list[bytes], kings_only: bool, runs_stay: bool, parks_freely: bool
    ) -> None:
        """Where an empty column takes any card, `parks_freely` tries each that may be of use.

        Otherwise only a card that lies on hidden ones is parked, which is all that a chain needs.
        """
        self._kings_only = kings_only
        self._runs_stay = runs_stay
        self._parks_freely = parks_freely
        self._waiting = [Reached(piles, None, 0)]
        self._expanded: i64 = 0
        self._seen = {_GAP.join(piles)}
        self._unread: list[Reached] = []

    def find(self, goal: i64, least_holes: i64, most_tables: i64) -> Reached | None:
        """Give the next line that meets the goal, and leaves at least so many empty columns.

        Lines come in the order of their length. None is given once all have been, or once the
        search has looked at the moves of `most_tables` tables.
        """
        while True:
            while self._unread:
                reached = self._unread.pop()
                if _meets(reached, goal) and reached.holes() >= least_holes:
                    return reached
            if self._expanded == len(self._waiting) or self._expanded >= most_tables:
                return None
            self._expand(self._waiting[self._expanded])
            self._expanded += 1
            self._unread.reverse()

    def _expand(self, reached: Reached) -> None:
        piles = reached.piles
        reserve: i64 = len(piles) - 1
        one: i64 = 1
        hole: i64 = -1
        ends: i64 = 0
        face_up: i64 = 0
        for index in range(reserve + 1):
            pile = piles[index]
            size: i64 = len(pile)
            for depth in range(size):
                card: i64 = pile[depth]
                if card != HIDDEN:
                    face_up |= one << card
            if index < reserve and size > 0 and pile[size - 1] != HIDDEN:
                ends |= one << pile[size - 1]
            elif index < reserve and size == 0 and hole < 0:
                hole = index
        for index in range(reserve + 1):
            pile = piles[index]
            for depth in range(len(pile)):
                card = pile[depth]
                if card == HIDDEN:
                    continue
                if ends >> card & 2:
                    target = _column_ending_in(piles, card + 1)
                    if target != index:
                        self._add(reached, index, depth, target, card)
                if hole >= 0 and self._may_go_to_a_hole(pile, depth, index == reserve, face_up):
                    self._add(reached, index, depth, hole, -card)

    def _may_go_to_a_hole(self, pile: bytes, depth: i64, is_reserve: bool, face_up: i64) -> bool:
        card: i64 = pile[depth]
        if depth == 0 and not is_reserve:
            return False
        if self._kings_only:
            return card & RANK == KING
        if is_reserve:
            return self._parks_freely
        under: i64 = pile[depth - 1]
        if under == HIDDEN:
            return True
        if not self._parks_freely or under == card + 1:
            return False
        if face_up >> under - 1 & 1:
            return True
        # To cut a tail is of use if a card below the cut needs one above it.
        one: i64 = 1
        below: i64 = 0
        for at in range(depth):
            if pile[at] != HIDDEN:
                below |= one << pile[at]
        end: i64 = pile[len(pile) - 1]
        return end != HIDDEN and below >> end - 1 & 1 == 1

    def _add(self, before: Reached, source: i64, depth: i64, target: i64, step: i64) -> None:
        piles = before.piles.copy()
        pile = piles[source]
        reached = Reached(piles, before, step)
        if source == len(piles) - 1:
            piles[source] = pile[:depth] + pile[depth + 1 :]
            self._lay(reached, target, piles[target] + BYTE[pile[depth]])
        else:
            self._lay(reached, target, piles[target] + pile[depth:])
            self._lay(reached, source, pile[:depth])
        key = _GAP.join(piles)
        if key in self._seen:
            return
        self._seen.add(key)
        self._unread.append(reached)
        if not reached.turned_up:
            self._waiting.append(reached)

    def _lay(self, reached: Reached, index: i64, column: bytes) -> None:
        """Put a changed column on the table, less any run that is finished at its end."""
        one: i64 = 1
        size: i64 = len(column)
        has_run_left = False
        while size >= KING and not self._runs_stay and column[size - 1] & RANK == 1:
            if not column.endswith(RUNS[column[size - 1] >> 4]):
                break
            size -= KING
            column = column[:size]
            has_run_left = True
        # A card of the stock that lies unknown at the end of a column is not turned up by a move.
        is_uncovered = has_run_left or size < len(reached.piles[index])
        if size and column[size - 1] == HIDDEN and is_uncovered:
            reached.turned_up |= one << index
        reached.piles[index] = column


def _column_ending_in(piles: list[bytes], card: i64) -> i64:
    index: i64 = 0
    while len(piles[index]) == 0 or piles[index][len(piles[index]) - 1] != card:
        index += 1
    return index


def _meets(reached: Reached, goal: i64) -> bool:
    if goal == TURN_UP:
        return reached.turned_up != 0
    return goal == EMPTY_COLUMN or reached.step > 0
