"""The keys of a record's header that say how much help the player had.

For example, a player's third game on one deal, with two hints and no undo, has these keys:

    hints: 2
    try: 3

Anyone may edit a header, so a value that is no whole number is taken as if its key were missing.
"""

from dataclasses import dataclass
from typing import Self

from notation.free_keys import by_name
from notation.syntax.names import as_name

# Only a game that Scorpion saved by itself has this key. It counts the moves that had already been
# made when the player took the game over, as from a file.
HEAD_START = "head-start"
# These are the defaults. A count that has its default need not be in the header.
USUAL_COUNTS = {"hints": 0, "undos": 0, "try": 1}
_MOST_DIGITS = 9


@dataclass(frozen=True, slots=True)
class Counts:
    hints: int = 0
    """How often advice was given. `solve`, `review`, the tutor, the coach and `--reveal` count."""
    undos: int = 0
    """How often the player went back. `restart` and `--at` count."""
    try_number: int = 1
    """Which of the player's games on this deal it is."""

    @classmethod
    def of(cls, header: dict[str, str]) -> Self:
        keys = by_name(header)
        hints = _as_count(keys.get("hints", ""))
        undos = _as_count(keys.get("undos", ""))
        try_number = _as_count(keys.get("try", ""))
        return cls(hints, undos, max(1, try_number))

    def at_least(self, other: "Counts") -> "Counts":
        """Give the larger of each count."""
        return Counts(
            max(self.hints, other.hints),
            max(self.undos, other.undos),
            max(self.try_number, other.try_number),
        )

    def written_into(self, header: dict[str, str]) -> dict[str, str]:
        """Give the header with each of these counts that is above its default."""
        counts = {"hints": self.hints, "undos": self.undos, "try": self.try_number}
        unusual = {key: str(count) for key, count in counts.items() if count > USUAL_COUNTS[key]}
        return with_keys(header, unusual)


def had_help(header: dict[str, str]) -> bool:
    """Whether a game had a hint, an undo or a head start."""
    counts = Counts.of(header)
    return bool(counts.hints or counts.undos or count_in(header, HEAD_START))


def count_in(header: dict[str, str], name: str) -> int:
    """Give the whole number that a header has under this key, or else 0."""
    return _as_count(by_name(header).get(name, ""))


def _as_count(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS else 0


def with_keys(header: dict[str, str], values: dict[str, str]) -> dict[str, str]:
    """Give a header with these values. An existing key keeps its position and its spelling."""
    if not values:
        return header.copy()
    spellings = {as_name(key): key for key in header}
    return header | {spellings.get(name, name): text for name, text in values.items()}
