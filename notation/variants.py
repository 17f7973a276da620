"""The variants and stock rules, as data."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from notation.cards import KING, PACK, Card
from notation.errors import ScorpionError, listed, quoted
from notation.syntax.spelling import as_name, nearest

_OTHER_NAMES = {"wasp": "easy"}


class _Named(StrEnum):
    """A value that is read from its name, however that is typed."""

    @classmethod
    def read(cls, text: str) -> Self:
        member: Self = cls._read(text)
        return member

    @classmethod
    @lru_cache(maxsize=64)
    def _read(cls, text: str) -> Any:
        name = as_name(text)
        name = _OTHER_NAMES.get(name, name)
        member = cls._value2member_map_.get(name)
        if isinstance(member, cls):
            return member
        guess = nearest(name, cls)
        choices = f"choose {listed(cls, 'or')}"
        noun = "stock rule" if cls is StockRule else cls.__name__.lower()
        advice = f"did you mean {guess}? Or {choices}" if guess else choices
        raise ScorpionError("bad-file", f"{quoted(text)} is not a {noun}", advice)


class Variant(_Named):
    face_down: tuple[int, ...]  # how many cards of each column are dealt face down
    kings_only: bool  # whether an empty column takes nothing but a king
    empty_column_takes: frozenset[Card]

    def __new__(cls, name: str, face_down: int = 0, kings_only: bool = True) -> Self:
        member = str.__new__(cls, name)
        member._value_ = name
        member.face_down = (face_down,) * 4 + (0,) * 3
        member.kings_only = kings_only
        member.empty_column_takes = frozenset(c for c in PACK if c.rank == KING or not kings_only)
        return member

    CLASSIC = "classic", 3, True
    HARD = "hard", 4, True
    EASY = "easy", 3, False


class StockRule(_Named):
    waits: bool  # whether the stock waits until nothing else can be done

    def __new__(cls, name: str, waits: bool = True) -> Self:
        member = str.__new__(cls, name)
        member._value_ = name
        member.waits = waits
        return member

    WHEN_STUCK = "when-stuck", True
    ANYTIME = "anytime", False


class Result(_Named):
    WON = "won"
    LOST = "lost"
    PLAYING = "playing"
