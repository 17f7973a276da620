"""The format's version and its limits."""

from notation.errors import Place, ScorpionError

FORMAT_VERSION = 1
MAX_GAME_BYTES = 1 << 20
MAX_LINE_BYTES = 1 << 16
MAX_MOVES = 100_000
MAX_DEPTH = 8

LONG_GAME = "a game may take up to 1 MiB"
LONG_LINE = "a line may take up to 64 KiB"
MANY_MOVES = f"a game may have up to {MAX_MOVES:,} moves"
DEEP_VALUE = f"a value may be nested up to {MAX_DEPTH} deep"


def too_large(limit: str, place: Place | None = None) -> ScorpionError:
    return ScorpionError("too-large", f"this is over the limit: {limit}", place=place)


def size(text: str) -> int:
    """Limits count UTF-8 bytes, whatever the encoding of the file."""
    return len(text) if text.isascii() else len(text.encode(errors="replace"))
