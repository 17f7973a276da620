"""Translating messages with gettext. Each is a whole sentence, with named placeholders.

    _("{card} goes to no column", card=card)

The sentence is looked up in the catalogue of the current language. Each placeholder is then filled
with its value as `shown` gives it, so the queen of hearts is `Qh` in English and `Д♥` in Russian.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import NullTranslations, translation
from typing import NamedTuple

# An encoding that lacks the suit symbols, such as KOI8-R, lacks these dashes and quotes too.
_RUSSIAN_SUIT_LETTERS = str.maketrans("♣♦♥♠—–«»", 'тбчп--""')
_CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")


class Language(NamedTuple):
    """The language of the messages, and how they show a card."""

    code: str = "en"
    has_suit_letters: bool = False
    """Whether Russian cards are shown as Тч, and not as Т♥."""
    has_suit_signs: bool = False
    """Whether English cards are shown as A♥, and not as Ah. A move stays as it is typed."""


_of_the_process = Language()
_of_this_thread: ContextVar[Language | None] = ContextVar("language", default=None)


def set_language(code: str, with_suit_letters: bool = False) -> None:
    """Choose the language of this process."""
    global _of_the_process
    _of_the_process = Language(code, with_suit_letters)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Use this language in the block. Other threads, which may serve other users, keep theirs."""
    token = _of_this_thread.set(language)
    try:
        yield
    finally:
        _of_this_thread.reset(token)


def with_suit_signs(are_wanted: bool = True) -> AbstractContextManager[None]:
    """In this block, messages show a card as 6♠, since "the 6s" could be read as "the sixes"."""
    return speaking(current_language()._replace(has_suit_signs=are_wanted))


def current_language() -> Language:
    return _of_this_thread.get() or _of_the_process


def language_code() -> str:
    return current_language().code


def catalogue() -> NullTranslations:
    return _catalogue_of(current_language().code)


@cache
def _catalogue_of(code: str) -> NullTranslations:
    return NullTranslations() if code == "en" else translation("scorpion", _CATALOGUES, [code])


def _(message: str, /, **blanks: object) -> str:
    """The message in the current language, with its placeholders filled."""
    return _filled(catalogue().gettext(message), blanks)


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """The singular or plural message for `count`, which also fills the placeholder `{count}`."""
    message = catalogue().ngettext(singular, plural, count)
    return _filled(message, blanks | {"count": grouped(count)})


def _filled(message: str, blanks: dict[str, object]) -> str:
    return with_suits(message).format_map({name: shown(each) for name, each in blanks.items()})


def shown(value: object) -> str:
    """A card, a move or a name as text in the current language. It is valid as input too."""
    language = current_language()
    if language.code == "ru" and hasattr(value, "_in_russian"):
        return with_suits(value._in_russian())
    if language.has_suit_signs and hasattr(value, "_with_suit_sign"):
        return str(value._with_suit_sign())
    return str(value)


def listed(values: Iterable[object], gap: str = " ") -> str:
    return gap.join(map(shown, values))


def quoted(text: str) -> str:
    """A user's text in quotes, cut to a length that suits a message."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def with_suits(text: str) -> str:
    """The text with Russian letters for its suit symbols, if the language asks for those."""
    return text.translate(_RUSSIAN_SUIT_LETTERS) if current_language().has_suit_letters else text


def decimal(number: float, spec: str) -> str:
    """A number as `format` gives it, with the current language's decimal separator."""
    # The catalogue translates a sample number, and the separator is taken from that.
    separator = _("0.5").strip("05")
    return format(number, spec).replace(".", separator)


def grouped(number: int) -> str:
    """A number with the current language's separator between thousands."""
    separator = _("1,000").strip("01")
    return f"{number:,}".replace(",", separator)


def all_of(items: Iterable[object]) -> str:
    """Join one or more items as in "a, b and c"."""
    *others, last = map(shown, items)
    return _("{items} and {last}", items=", ".join(others), last=last) if others else last


def one_of(items: Iterable[object]) -> str:
    """Join one or more items as in "a, b or c"."""
    *others, last = map(shown, items)
    return _("{items} or {last}", items=", ".join(others), last=last) if others else last


def sentences(*texts: str | None) -> str:
    """Join lower-case sentences, such as an error and its advice, skipping any that is `None`."""
    return "; ".join(text for text in texts if text)


def as_sentence(text: str) -> str:
    """Give a lower-case message a capital letter and, if it needs one, a full stop."""
    capitalised = text[:1].upper() + text[1:]
    return capitalised if text.endswith(("?", ".")) else capitalised + "."
