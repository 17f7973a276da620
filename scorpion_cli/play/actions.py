"""What a line that was typed or piped in can ask for."""

from typing import NamedTuple

from notation import Move
from notation.syntax.token_types import Command


class Play(NamedTuple):
    """A move, with the comment and the mark that were typed beside it."""

    move: Move
    comment: str | None = None
    mark: str = ""


class Remark(NamedTuple):
    """A comment that stands beside no move."""

    text: str


class Mark(NamedTuple):
    """A mark, such as `!` or `?`, for the last move that was made."""

    text: str


Action = Play | Remark | Mark | Command
