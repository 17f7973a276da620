"""The limits that a file may not pass, and the error for each.

They bound the time and the memory that any one game can take. They apply when a game is written
too, so that whatever is written can be read back.
"""

from notation.exceptions import ScorpionError
from notation.language import _
from notation.places import Place

MAX_GAME_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 16
MAX_MOVES = 100_000
MAX_VALUE_DEPTH = 8
MAX_VARIATION_DEPTH = 32

# A character takes up to four bytes, so a line of this many is always within the limit.
SHORT_LINE_CHARS = MAX_LINE_BYTES // 4


def size(text: str) -> int:
    """The size of a text as the limits count it: in UTF-8 bytes, whatever the file's encoding."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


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
