"""The variants and stock rules, as data."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from notation.cards import KING, PACK, Card
from notation.errors import ScorpionError, quoted, require_type
from notation.language import _, one_of, sentences
from notation.syntax.spelling import as_name, nearest

_OTHER_NAMES = {"wasp": "easy"}


class _Named(StrEnum):
    """A value that is read from its name, however that is typed."""

    @classmethod
    def read(cls, text: str) -> Self:
        require_type(cls.__name__, text, str)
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
        advice = sentences(
            _("choose {names}", names=one_of(cls)),
            guess and _("did you mean {guess}?", guess=guess),
        )
        raise ScorpionError("bad-file", cls._refusal(quoted(text)), advice)

    @staticmethod
    def _refusal(text: str) -> str:
        raise NotImplementedError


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

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a variant", text=text)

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

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a stock rule", text=text)

    WHEN_STUCK = "when-stuck", True
    ANYTIME = "anytime", False


class Result(_Named):
    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a result", text=text)

    WON = "won"
    LOST = "lost"
    PLAYING = "playing"
