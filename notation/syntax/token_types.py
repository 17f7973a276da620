"""The values that a line of moves is read into.

A token is one thing that a line says, with its place in the line. `9h-3! undo 2` has three: a move,
the sign `!`, and the command `undo` with the argument `2`.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from notation.exceptions import ScorpionError
from notation.moves import Move
from notation.places import Place


class Command(NamedTuple):
    name: str
    argument: str = ""


class Argument(Enum):
    """What may follow the word of a command."""

    NONE = auto()
    COUNT = auto()
    COLUMN = auto()
    CARDS = auto()
    FILE = auto()
    DEAL = auto()
    TOPIC = auto()


CommandWords = Mapping[str, tuple[str, Argument]]
"""For each word that may be typed, the name of its command and what may follow the word."""


class Sign(NamedTuple):
    """A mark that judges a move, such as `!?`, or a parenthesis around alternative moves."""

    text: str


OPEN = Sign("(")
CLOSE = Sign(")")
Meaning = Move | Command | Sign


class Token(NamedTuple):
    meaning: Meaning | ScorpionError
    """What the text says, or why it cannot be read."""
    column: int
    """Where the text starts in its line, counting from 1."""
    width: int


class Line(NamedTuple):
    """A line that was read into tokens."""

    text: str
    tokens: tuple[Token, ...]
    comment: str | None
    """All that follows the `#`, if the line has one."""

    @property
    def is_readable(self) -> bool:
        return not any(isinstance(token.meaning, ScorpionError) for token in self.tokens)

    def place(self, number: int, token: Token) -> Place:
        """The place of one of the tokens, given the number of this line."""
        return Place(number, token.column, token.width, self.text)
