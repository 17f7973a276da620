"""Values that are read from their names, however those are typed."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from notation.errors import bad_file, quoted, require_type
from notation.language import _, one_of, sentences
from notation.syntax.spelling import as_name, nearest


class Named(StrEnum):
    @classmethod
    def read(cls, text: str) -> Self:
        if type(text) is cls:
            return text
        require_type(cls.__name__, text, str)
        member: Self = _read(cls, text)
        return member

    @classmethod
    def _from_text(cls, text: str) -> Self:
        name = as_name(text)
        if isinstance(member := cls._value2member_map_.get(name), cls):
            return member
        guess = nearest(name, cls)
        advice = sentences(
            guess and _("the nearest is {guess}", guess=guess),
            _("choose {names}", names=one_of(cls)),
        )
        raise bad_file(cls._refusal(quoted(text)), advice)

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not one of the choices", text=text)


@lru_cache(maxsize=64)
def _read(kind: type[Named], text: str) -> Any:
    return kind._from_text(text)
