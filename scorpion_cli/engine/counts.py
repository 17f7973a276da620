"""The free keys that say how fairly a game was played: its hints, its undos, and which try."""

from dataclasses import dataclass
from typing import Self

from notation.record import by_name
from notation.syntax.spelling import as_name

# Only a saved game has this key. It is the number of moves that the game was opened with, which
# the player did not make in it.
HEAD_START = "head-start"
# A header leaves each of these keys out while it has this value.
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
        hints, undos, try_number = (_as_count(keys.get(name, "")) for name in USUAL_COUNTS)
        return cls(hints, undos, max(1, try_number))

    def at_least(self, other: "Counts") -> "Counts":
        """Give the larger of each count."""
        return Counts(
            max(self.hints, other.hints),
            max(self.undos, other.undos),
            max(self.try_number, other.try_number),
        )

    def written_into(self, header: dict[str, str]) -> dict[str, str]:
        counts = {"hints": self.hints, "undos": self.undos, "try": self.try_number}
        unusual = {key: str(count) for key, count in counts.items() if count > USUAL_COUNTS[key]}
        return with_keys(header, unusual)


def had_help(header: dict[str, str]) -> bool:
    """Whether a game had a hint, an undo or a head start."""
    counts = Counts.of(header)
    return bool(counts.hints or counts.undos or count_in(header, HEAD_START))


def count_in(header: dict[str, str], name: str) -> int:
    """Give the whole number of a free key, or 0."""
    return _as_count(by_name(header).get(name, ""))


def _as_count(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS else 0


def with_keys(header: dict[str, str], values: dict[str, str]) -> dict[str, str]:
    """Give a header with these values. A key that it has keeps its place and its spelling."""
    spellings = {as_name(key): key for key in header} if values else {}
    return header | {spellings.get(name, name): text for name, text in values.items()}
