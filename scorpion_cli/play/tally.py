"""How much help a game has had, as its record says it."""

from dataclasses import asdict, dataclass
from typing import Self

from notation.syntax.spelling import as_name


@dataclass(slots=True)
class Tally:
    """Each field is a free key."""

    hints: int = 0  # also `solve`, `review`, the tutor, the coach and `--reveal`
    undos: int = 0  # also `restart` and `--at`

    @classmethod
    def of(cls, header: dict[str, str]) -> Self:
        return cls(count_in(header, "hints"), count_in(header, "undos"))

    @property
    def had_help(self) -> bool:
        return bool(self.hints or self.undos)

    def written_into(self, header: dict[str, str]) -> dict[str, str]:
        return with_keys(header, {key: str(count) for key, count in asdict(self).items() if count})


def count_in(header: dict[str, str], name: str) -> int:
    """The whole number of a free key, or 0."""
    text = next((text for key, text in header.items() if as_name(key) == name), "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def with_keys(header: dict[str, str], values: dict[str, str]) -> dict[str, str]:
    """A key that the header has keeps its place and its spelling."""
    spellings = {as_name(key): key for key in header} if values else {}
    return header | {spellings.get(name, name): text for name, text in values.items()}
