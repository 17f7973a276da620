"""From the search's line to moves that the engine has played to a win.

The search names only the cards that move. Which empty column each one takes, and any shifts that
steer the stock, are found here.
"""

from collections import deque
from collections.abc import Iterator

from notation import IllegalMoveError, Move
from notation.cards import KING, SUITS
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.engine.position import Position, landings, reserve
from scorpion_cli.solver.packed.search import DEAL_STEP, Line
from scorpion_cli.solver.packing import CARDS

Moves = tuple[Move, ...]


def replay(start: Position, line: Line) -> Moves:
    found = _fewest_shifts(start, line, most=len(line) + KING)
    if found is None:
        raise AssertionError("the engine refused the search's line")
    return found[0]


def shortened(start: Position, line: Line) -> Moves:
    """The line's moves, less every move to an empty column that the win can do without."""
    moves = replay(start, line)
    shifts = _count_shifts(start, moves)
    index = len(line)
    while (index := index - 1) >= 0:
        if line[index] < 0:
            shorter = line[:index] + line[index + 1 :]
            found = _fewest_shifts(start, shorter, shifts)
            if found and len(found[0]) <= len(moves):
                line, (moves, shifts), index = shorter, found, len(shorter)
    return moves


def _count_shifts(position: Position, moves: Moves) -> int:
    count = 0
    for move in moves:
        count += move in shifts_of(position)
        position = position.play(move).position
    return count


def _fewest_shifts(start: Position, line: Line, most: int) -> tuple[Moves, int] | None:
    """Breadth first in shifts, and depth first in all else."""
    queue: deque[tuple[Position, int, Moves, int]] = deque([(start, 0, (), 0)])
    seen = set()
    while queue:
        position, index, moves, shifts = queue.popleft()
        # Most steps are builds, which leave no choice.
        while index < len(line) and line[index] > 0 and (build := _build(position, line[index])):
            try:
                position = position.play(build).position
            except IllegalMoveError:
                break
            index, moves = index + 1, (*moves, build)
        if len(position.completed) == len(SUITS):
            return moves, shifts
        if index == len(line):
            continue
        step = line[index]
        if step <= 0:
            ordered = landings(position)
            key = index, position.columns[:ordered], frozenset(position.columns[ordered:])
            if key in seen:
                continue
            seen.add(key)
            is_last_chance = step == DEAL_STEP or position.columns.count(()) == 1
            if ordered and shifts < most and is_last_chance:
                for shift in shifts_of(position):
                    shifted = position.play(shift).position
                    queue.append((shifted, index, (*moves, shift), shifts + 1))
        for move in _ways(position, step):
            try:
                after = position.play(move).position if move else position
            except IllegalMoveError:
                continue
            queue.appendleft((after, index + 1, (*moves, move) if move else moves, shifts))
    return None


def _build(position: Position, code: int) -> Move | None:
    """The build of this card, if it can be made now."""
    card = CARDS[code]
    for number, column in enumerate(position.columns, 1):
        if column and column[-1] is card.builds_on:
            return Move(card, number)
    return None


def _ways(position: Position, step: int) -> list[Move | None]:
    """The moves that would make a step, the best last. None: it has come about by itself."""
    if step == DEAL_STEP:
        return [DEAL]
    card = CARDS[abs(step)]
    found = locate(position.columns, card)
    if found is None and card not in reserve(position):
        return [None]
    columns = position.columns
    under = columns[found[0]][: found[1]] if found else None
    if step < 0:
        empty = [Move(card, n) for n, column in enumerate(columns, 1) if not column]
        return [None] if under == () else [*reversed(empty if landings(position) else empty[:1])]
    if under and under[-1] is card.builds_on:
        return [None]
    return [Move(card, n) for n, column in enumerate(columns, 1) if card.builds_on in column[-1:]]


def shifts_of(position: Position) -> Iterator[Move]:
    """The shifts that change where the stock lands."""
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
