"""The format's version and its limits."""

from notation.errors import Place, ScorpionError
from notation.language import _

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
