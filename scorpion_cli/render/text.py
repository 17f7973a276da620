"""Plain text: the board, a move and a result, as a pipe sees them."""

from __future__ import annotations

from collections import defaultdict
from itertools import zip_longest
from typing import TYPE_CHECKING

from notation.cards import SUIT_NAMES
from notation.errors import counted, listed
from notation.record import Record
from notation.syntax.escapes import visible
from notation.variants import Result
from scorpion_cli.engine.position import Position, Step

if TYPE_CHECKING:
    from scorpion_cli import Hint, Solution

_CELL = 7


def title(position: Position, seed: int | None) -> str:
    name = "Scorpion" if seed is None else f"Deal {seed}"
    return f"{name} ({position.variant}, stock {position.stock_rule})"


def finished(position: Position) -> str:
    return ", ".join(SUIT_NAMES[suit] for suit in position.completed) or "none"


def board(step: Step, reveal: bool = False) -> str:
    """The columns side by side. A face-down card is `??`, or in parentheses if revealed."""
    position = step.position if reveal else step.position.masked()
    columns = [
        [
            f"({card})" if depth < down and card.rank else f"{card} "
            for depth, card in enumerate(column)
        ]
        or ["-- "]
        for column, down in zip(position.columns, position.face_down, strict=True)
    ]
    rows = [[f"{number} " for number in range(1, len(columns) + 1)]]
    rows += map(list, zip_longest(*columns, fillvalue=""))
    lines = ["".join(cell.rjust(_CELL) for cell in row)[2:].rstrip() for row in rows]
    footer = f"stock: {' '.join(position.stock) or 'dealt'}   finished: {finished(position)}"
    if step.move is not None:
        footer += f"   last move: {step.move}"
    return "\n".join([*lines, "", footer])


def effects(step: Step) -> str:
    """What a move turned up or completed."""
    parts = []
    if step.turned_up:
        parts.append(f"turns up {listed(step.turned_up)}")
    if step.completed:
        parts.append(f"completes the {listed(SUIT_NAMES[suit] for suit in step.completed)}")
    return "; ".join(parts)


def move_line(number: int, step: Step, notes: list[str]) -> str:
    line = f"{number:3}. {step.move!s:6} {effects(step)}".rstrip()
    return "\n".join([line, *(f"     # {visible(note)}" for note in notes)])


def result_line(status: Result, moves_made: int) -> str:
    return f"result: {status} after {counted(moves_made, 'move')}"


def notes_by_position(record: Record) -> dict[int, list[str]]:
    """A record's comments, by the number of moves that were made when each applies."""
    notes: dict[int, list[str]] = defaultdict(list)
    for comment in sorted(record.comments, key=lambda comment: not comment.inline):
        at = comment.anchor + comment.inline if isinstance(comment.anchor, int) else 0
        if text := comment.text.strip():
            notes[at].append(text)
    return notes


def legal_moves_line(position: Position) -> str:
    return "legal moves: " + (" ".join(map(str, position.legal_moves)) or "none")


def hint_line(hint: Hint) -> str:
    return f"{'no move' if hint.move is None else hint.move}: {hint.reason}"


def solution_lines(solution: Solution) -> str:
    moves = " ".join(map(str, solution.moves))
    return f"{solution.verdict}: {solution.reason}\n{moves}".rstrip()


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
