"""Errors as data: each has a stable code, a message, and perhaps advice and a place."""

from functools import partial
from typing import Self

from notation.language import _, sentences
from notation.places import Place


class ScorpionError(Exception):
    """Something was refused. `code` is stable, but `message` and `help` may be reworded."""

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
        # These are the further errors of the same game, if the caller asked for them all.
        self.others: list[ScorpionError] = []

    def __str__(self) -> str:
        return sentences(self.message, self.help)

    def at(
        self, place: Place | None = None, file: str | None = None, game: int | None = None
    ) -> Self:
        """Fill in where the error happened, keeping any part that is already set."""
        self.place = self.place or place
        self.file = self.file or file
        self.game = self.game or game
        return self


class UnreadableMoveError(ScorpionError):
    """A `ScorpionError` for text that is not a move, a card, or a mark such as `!?`."""


class AmbiguousMoveError(ScorpionError):
    """A `ScorpionError` for text that could mean more than one move."""


class IllegalMoveError(ScorpionError):
    """A `ScorpionError` for a move that the rules do not allow in its position."""


class UnknownCardError(ScorpionError):
    """A `ScorpionError` for a legal move that would turn up an unknown card, written `??`."""

    move = ""
    """The move, in its written form."""
    column = 0
    """The column in which the unknown card lies."""


class WrongTypeError(ScorpionError, TypeError):
    """A `ScorpionError`, and a `TypeError`, for an argument of the wrong type."""


# Each of these makes an error with a common code from a message, and perhaps help and a place.
bad_call = partial(ScorpionError, "bad-call")
bad_command = partial(ScorpionError, "bad-command")
bad_deal = partial(ScorpionError, "bad-deal")
bad_file = partial(ScorpionError, "bad-file")
bad_move = partial(UnreadableMoveError, "bad-move")


def cannot_follow_save(number: int, cause: str) -> ScorpionError:
    """The error for a move that our rules cannot repeat, in a game saved by the program PySolFC."""
    message = _(
        "our rules cannot follow this PySolFC save at move {number}: {cause}",
        number=number,
        cause=cause,
    )
    return bad_file(message)
