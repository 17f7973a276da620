"""Errors as data: a code, a message and a place. And the limits that a file may not pass."""

from functools import partial
from typing import NamedTuple, Self

from notation.language import _, one_of, sentences


class Place(NamedTuple):
    """Where in the input an error or a comment is. Lines and columns count from 1."""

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
        self.others: list[ScorpionError] = []  # further errors of that game, if they were sought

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
    """A `ScorpionError` for text that is not a move, a card or a mark."""


class AmbiguousMoveError(ScorpionError):
    """A `ScorpionError` for text that could mean more than one move."""


class IllegalMoveError(ScorpionError):
    """A `ScorpionError` for a move that the rules do not allow in its position."""


class UnknownCardError(ScorpionError):
    """A `ScorpionError` for a legal move that would turn up a card given as `??`, in `column`."""

    move = ""  # in its written form
    column = 0


class WrongTypeError(ScorpionError, TypeError):
    """A `ScorpionError`, and a `TypeError`, for an argument of the wrong type."""


# The common refusals, each made from its message and perhaps its help and place.
bad_call = partial(ScorpionError, "bad-call")
bad_command = partial(ScorpionError, "bad-command")
bad_deal = partial(ScorpionError, "bad-deal")
bad_file = partial(ScorpionError, "bad-file")
bad_move = partial(UnreadableMoveError, "bad-move")


def require_type(name: str, value: object, *kinds: type) -> None:
    """Refuse what a program handed to the public API, unless it is of one of these kinds."""
    # NumPy's whole numbers serve as well as Python's.
    if not isinstance(value, kinds) and not (int in kinds and hasattr(value, "__index__")):
        message = _(
            "{name} must be of type {expected}, not {found}",
            name=name,
            expected=one_of(kind.__name__ for kind in kinds),
            found=type(value).__name__,
        )
        raise WrongTypeError("bad-call", message)


def quoted(text: str) -> str:
    """A user's text, cut to a length that suits a message."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


FORMAT_VERSION = 2
MAX_GAME_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 16
MAX_MOVES = 100_000
MAX_DEPTH = 8
MAX_VARIATION_DEPTH = 32


def long_game(place: Place | None = None) -> ScorpionError:
    return ScorpionError("too-large", _("a game may take up to 1 MiB"), place=place)


def long_line(place: Place | None = None) -> ScorpionError:
    return ScorpionError("too-large", _("a line may take up to 64 KiB"), place=place)


def many_moves(place: Place | None = None) -> ScorpionError:
    return ScorpionError("too-large", _("a game may have up to 100,000 moves"), place=place)


def deep_value(place: Place | None = None) -> ScorpionError:
    return ScorpionError("too-large", _("a value may be nested up to 8 deep"), place=place)


def deep_variation(place: Place | None = None) -> ScorpionError:
    return ScorpionError("too-large", _("variations may be nested up to 32 deep"), place=place)


def size(text: str) -> int:
    """Limits count UTF-8 bytes, whatever the encoding of the file."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
