"""What a line that was typed or piped in asks for."""

from collections.abc import Iterator
from typing import NamedTuple

from notation.errors import ScorpionError
from notation.moves import Move
from notation.syntax.tokens import Command, Line, Token

COMMANDS = (
    *("undo", "redo", "restart", "new", "save", "quit"),
    *("moves", "hint", "solve", "analyze", "board", "rules", "help"),
)


class Play(NamedTuple):
    move: Move
    comment: str | None = None


class Remark(NamedTuple):
    """A comment that stands beside no move."""

    text: str


Action = Play | Remark | Command


def actions_of(line: Line) -> Iterator[tuple[Action | ScorpionError, Token | None]]:
    """Each with its token. A comment goes with a move before it, and else stands alone."""
    comment = line.comment
    for token in line.tokens:
        meaning = token.meaning
        if isinstance(meaning, Move):
            is_last = token is line.tokens[-1]
            yield Play(meaning, comment if is_last else None), token
            comment = None if is_last else comment
            continue
        if meaning == Command("quit") and comment is not None:
            yield Remark(comment), None
        yield meaning, token
    if comment is not None:
        yield Remark(comment), None
