"""Errors as data: a code, a message and a place."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Place(NamedTuple):
    """A stretch of one line of input. Lines and columns count from 1."""

    line: int
    column: int = 1
    width: int = 1
    text: str = ""  # the whole line, to show under the message


class ScorpionError(Exception):
    """Something was refused. `code` is stable; the words of `message` and `help` are not."""

    def __init__(
        self, code: str, message: str, help: str | None = None, place: Place | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.help = help
        self.place = place
        self.file: str | None = None
        self.game: int | None = None

    def __str__(self) -> str:
        return f"{self.message}; {self.help}" if self.help else self.message

    def at(
        self, place: Place | None = None, file: str | None = None, game: int | None = None
    ) -> Self:
        """Add what the caller knows of where this happened. What is known already stands."""
        self.place = self.place or place
        self.file = self.file or file
        self.game = self.game or game
        return self


class UnreadableMoveError(ScorpionError):
    """The text is no move."""


class AmbiguousMoveError(ScorpionError):
    """The text could mean more than one thing."""


class IllegalMoveError(ScorpionError):
    """The rules do not allow the move."""


def quoted(text: str) -> str:
    """A user's text, cut to a length that suits a message."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
