"""The one normalising step: the many ways to type a character or a name become one."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import count, dropwhile
from typing import Any, Self, cast

from notation.errors import bad_file, quoted, require_type
from notation.language import _, one_of, sentences, shown

_SIGNS = {"→": ">", "➡": ">", "⟶": ">", "−": "-", "⁃": "-", "─": "-", "\x1a": " "}
_SIGNS |= dict(zip("♡♢♧♤❤", "♥♦♣♠♥", strict=True))
_FULL_WIDTH_OFFSET = 0xFEE0
# These are here, and not in the catalogue, since they are read in either language.
_RUSSIAN_NAMES = {
    "classic": "классический",
    "hard": "усложнённый",
    "easy": "упрощённый",
    "scorpion-ii": "скорпион-2",
    "wasp-ii": "оса-2",
    "three-blind-mice": "три-мышонка",
    "when-stuck": "когда нет ходов",
    "anytime": "в любой момент",
    "reserve": "открытый",
    "gentle": "лёгкий",
    "medium": "средний",
    "tough": "трудный",
    "won": "победа",
    "lost": "поражение",
    "playing": "не окончена",
}


@lru_cache(maxsize=4096)
def fold(char: str) -> str:
    """One character in its plain form, or nothing if it is invisible."""
    if char in _SIGNS:
        return _SIGNS[char]
    if char.isspace():
        return " "
    category = unicodedata.category(char)
    if category == "Cf" or "\ufe00" <= char <= "\ufe0f":
        return ""
    if category == "Pd":
        return "-"
    if "！" <= char <= "～":
        char = chr(ord(char) - _FULL_WIDTH_OFFSET)
    return char.lower()[0]


def normalise(text: str) -> str:
    return text.lower() if text.isascii() and text.isprintable() else "".join(map(fold, text))


def strip_invisible(text: str) -> str:
    """A line less the byte-order marks and other invisible signs at its start."""
    return text if text[:1].isascii() else "".join(dropwhile(lambda c: not fold(c), text))


def offsets(text: str) -> Sequence[int]:
    """Where each character of `normalise(text)`, and its end, stands in `text`."""
    if text.isascii():
        return range(len(text) + 1)
    return [*(index for index, char in enumerate(text) if fold(char)), len(text)]


@lru_cache(maxsize=256)
def as_name(text: str) -> str:
    """A key or a named value: any letter case, with `-`, `_` and a space alike."""
    return re.sub(r"[-_ ]+", "-", normalise(text).strip())


def one_slip_apart(typed: str, word: str) -> bool:
    """Whether one letter was added, dropped, changed or swapped with the next."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    same = next(n for n in count() if typed[n : n + 1] != word[n : n + 1])
    a, b = typed[same:], word[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


def nearest(typed: str, words: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_spelling = {word.lower(): word for word in words}
    for spelling, word in by_spelling.items():
        if one_slip_apart(typed, spelling) and sorted(typed) == sorted(spelling):
            return word
    matches = get_close_matches(typed[:40], by_spelling, 1, cutoff)
    return by_spelling[matches[0]] if matches else None


def english_name(name: str) -> str:
    """A name as `as_name` spells it, or the one that it is the Russian for."""
    plain = name.replace("ё", "е")
    russian = _RUSSIAN_NAMES.items()
    return next((ours for ours, it in russian if as_name(it).replace("ё", "е") == plain), name)


class Named(StrEnum):
    """A value that is read from its name, however that is typed."""

    @classmethod
    def read(cls, text: str) -> Self:
        if type(text) is cls:
            return text
        require_type(cls.__name__, text, str)
        return cast(Self, cls._read_cached(text))

    @classmethod
    @lru_cache(maxsize=64)
    def _read_cached(cls, text: str) -> Any:
        return cls._from_text(text)

    @classmethod
    def _from_text(cls, text: str) -> Self:
        name = english_name(as_name(text))
        if isinstance(member := cls._value2member_map_.get(name), cls):
            return member
        guess = nearest(name, [*cls, *map(shown, cls), *cls._other_names()])
        nearest_advice = guess and _("the nearest is {guess}", guess=guess)
        advice = sentences(nearest_advice, _("choose {names}", names=one_of(cls)))
        raise bad_file(cls._refusal(quoted(text)), advice)

    @staticmethod
    def _other_names() -> Iterable[str]:
        return ()

    def _in_russian(self) -> str:
        name, comma, house_rules = self.partition(",")
        return _RUSSIAN_NAMES.get(name, name) + comma + house_rules

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not one of the choices", text=text)
