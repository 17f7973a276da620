"""Turning the search's winning line into moves, which the engine checks by playing them.

The search names only the cards that move: a step of its line is a card's code for a build, the
negative of that for a move into an empty column, or `DEAL_STEP`. This module finds which empty
column each card takes, and any shifts that are needed. A shift moves a whole column into an empty
one, which can change the cards that the stock lands on.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from notation import IllegalMoveError, Move
from notation.cards import KING, SUITS
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.engine.position import Position, landings, reserve
from scorpion_cli.solver.packed.search import DEAL_STEP, Line
from scorpion_cli.solver.packing import CARDS

Moves = tuple[Move, ...]


class _Replay(NamedTuple):
    """How far a line has been played."""

    position: Position
    steps_made: int = 0
    moves: Moves = ()
    shifts: int = 0
    """How many of the moves are shifts that no step asked for."""


def replay(start: Position, line: Line) -> Moves:
    won = _with_fewest_shifts(start, line, most=len(line) + KING)
    if won is None:
        raise AssertionError("the engine refused the search's line")
    return won.moves


def shortened(start: Position, line: Line) -> Moves:
    """Give the line's moves, less every move to an empty column that the win can do without."""
    moves = replay(start, line)
    shifts = _count_shifts(start, moves)
    index = len(line) - 1
    while index >= 0:
        is_into_an_empty_column = line[index] < 0
        shorter = line[:index] + line[index + 1 :]
        won = _with_fewest_shifts(start, shorter, shifts) if is_into_an_empty_column else None
        if won and len(won.moves) <= len(moves):
            line = shorter
            moves = won.moves
            shifts = won.shifts
            # A later step may have been needed only for the one that has gone.
            index = len(line)
        index -= 1
    return moves


def _count_shifts(position: Position, moves: Moves) -> int:
    count = 0
    for move in moves:
        count += move in shifts_of(position)
        position = position.play(move).position
    return count


def _with_fewest_shifts(start: Position, line: Line, most: int) -> _Replay | None:
    """Play a line to the win, adding as few shifts as possible. None if `most` are not enough.

    The search is breadth first in shifts, and otherwise depth first.
    """
    queue = deque([_Replay(start)])
    seen = set()
    while queue:
        now = _after_its_builds(queue.popleft(), line)
        position, steps_made, moves, shifts = now
        if len(position.completed) == len(SUITS):
            return now
        if steps_made == len(line):
            continue
        step = line[steps_made]
        if step <= 0:
            # Only the columns on which the stock will land have an order that matters.
            ordered = landings(position)
            key = (steps_made, position.columns[:ordered], frozenset(position.columns[ordered:]))
            if key in seen:
                continue
            seen.add(key)
            is_last_chance = step == DEAL_STEP or position.columns.count(()) == 1
            if ordered and shifts < most and is_last_chance:
                queue.extend(_after_each_shift(now))
        for move in _moves_for_step(position, step):
            try:
                after = position.play(move).position if move else position
            except IllegalMoveError:
                continue
            longer = (*moves, move) if move else moves
            queue.appendleft(_Replay(after, steps_made + 1, longer, shifts))
    return None


def _after_its_builds(now: _Replay, line: Line) -> _Replay:
    """Make the next steps for as long as they are builds, which leave no choice."""
    position, steps_made, moves, shifts = now
    while steps_made < len(line) and line[steps_made] > 0:
        build = _build(position, line[steps_made])
        if build is None:
            break
        try:
            position = position.play(build).position
        except IllegalMoveError:
            break
        steps_made += 1
        moves += (build,)
    return _Replay(position, steps_made, moves, shifts)


def _after_each_shift(now: _Replay) -> Iterator[_Replay]:
    for shift in shifts_of(now.position):
        shifted = now.position.play(shift).position
        yield _Replay(shifted, now.steps_made, (*now.moves, shift), now.shifts + 1)


def _build(position: Position, code: int) -> Move | None:
    """Give the build of this card, if it can be made now."""
    card = CARDS[code]
    for number, column in enumerate(position.columns, 1):
        if column and column[-1] is card.builds_on:
            return Move(card, number)
    return None


def _moves_for_step(position: Position, step: int) -> list[Move | None]:
    """Give the moves that would make a step, the best last. None stands for no move at all."""
    if step == DEAL_STEP:
        return [DEAL]
    card = CARDS[abs(step)]
    found = locate(position.columns, card)
    if found is None and card not in reserve(position):
        # The card has left the table with its finished suit.
        return [None]
    columns = position.columns
    under = columns[found[0]][: found[1]] if found else None
    if step < 0:
        if under == ():
            return [None]
        empty = [Move(card, n) for n, column in enumerate(columns, 1) if not column]
        return [*reversed(empty if landings(position) else empty[:1])]
    if under and under[-1] is card.builds_on:
        return [None]
    return [Move(card, n) for n, column in enumerate(columns, 1) if card.builds_on in column[-1:]]


def shifts_of(position: Position) -> Iterator[Move]:
    """Yield the shifts that change where the stock lands."""
    columns = position.columns
    if all(columns) or not landings(position):
        return
    for source, column in enumerate(columns):
        if not column or position.face_down[source]:
            continue
        if column[0] in position.variant.empty_column_takes:
            for target, other in enumerate(columns):
                if not other and min(source, target) < landings(position):
                    yield Move(column[0], target + 1)
