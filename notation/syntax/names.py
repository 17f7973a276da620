"""Names, such as those of keys and variants: normalising them, and guessing what a typo meant.

>>> as_name("Stock_Rule")
'stock-rule'
>>> nearest("clasic", ["classic", "easy"])
'classic'
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self, cast

from notation.arguments import require_type
from notation.exceptions import bad_file
from notation.language import _, one_of, quoted, sentences, shown
from notation.syntax.characters import normalise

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


@lru_cache(maxsize=256)
def as_name(text: str) -> str:
    """A name in its normalised spelling: lower case, with `-` for each `_` or space."""
    return re.sub(r"[-_ ]+", "-", normalise(text).strip())


def one_typo_apart(typed: str, word: str) -> bool:
    """Whether one letter was added, dropped, changed or swapped with the next."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    # Drop the prefix that they share, so that the typo is at the first letter.
    while typed[:1] == word[:1]:
        typed = typed[1:]
        word = word[1:]
    is_added = typed[1:] == word
    is_dropped = typed == word[1:]
    is_changed = typed[1:] == word[1:]
    is_swapped = typed == word[1:2] + word[:1] + word[2:]
    return is_added or is_dropped or is_changed or is_swapped


def nearest(typed: str, words: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The word most like the typed one, if their likeness, from 0 to 1, reaches `cutoff`."""
    from difflib import get_close_matches

    by_spelling = {word.lower(): word for word in words}
    # Two swapped letters are looked for first, since difflib rates such a word as too unlike.
    for spelling, word in by_spelling.items():
        if one_typo_apart(typed, spelling) and sorted(typed) == sorted(spelling):
            return word
    matches = get_close_matches(typed[:40], by_spelling, 1, cutoff)
    return by_spelling[matches[0]] if matches else None


def english_name(name: str) -> str:
    """The English for a Russian name that `as_name` has normalised. Any other is unchanged."""
    for english, russian in _RUSSIAN_NAMES.items():
        if as_name(russian).replace("ё", "е") == name.replace("ё", "е"):
            return english
    return name


class Named(StrEnum):
    """A value that is read from its name, however that is typed, in English or in Russian."""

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
        for member in cls:
            if member == name:
                return member
        advice = _("choose {names}", names=one_of(cls))
        guess = nearest(name, [*cls, *map(shown, cls), *cls._other_names()])
        if guess:
            advice = sentences(_("the nearest is {guess}", guess=guess), advice)
        raise bad_file(cls._refusal(quoted(text)), advice)

    @staticmethod
    def _other_names() -> Iterable[str]:
        """Further names that a subclass reads, which may be offered for a typo too."""
        return ()

    @staticmethod
    def _refusal(text: str) -> str:
        """The message for a text that names no member."""
        return _("{text} is not one of the choices", text=text)

    def _in_russian(self) -> str:
        # A variant's house rules follow a comma, and are the same in either language.
        name, comma, house_rules = self.partition(",")
        return _RUSSIAN_NAMES.get(name, name) + comma + house_rules
