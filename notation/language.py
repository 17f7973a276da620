"""The one way to say something to a person: a whole sentence, with named blanks, for gettext."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from gettext import NullTranslations

catalogue = NullTranslations()


def _(message: str, /, **blanks: object) -> str:
    return catalogue.gettext(message).format_map(blanks)


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """The singular or plural message for `count`, which also fills the blank `{count}`."""
    return catalogue.ngettext(singular, plural, count).format(count=grouped(count), **blanks)


def grouped(number: int) -> str:
    """A number with the current language's separator between thousands."""
    return f"{number:,}".replace(",", _("1,000").strip("01"))


@contextmanager
def in_english() -> Iterator[None]:
    """Turn translation off, for text that is written into a file of games."""
    global catalogue
    chosen, catalogue = catalogue, NullTranslations()
    try:
        yield
    finally:
        catalogue = chosen


def language_code() -> str:
    return catalogue.info().get("language", "en")


def all_of(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return _("{items} and {last}", items=", ".join(others), last=last) if others else last


def one_of(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return _("{items} or {last}", items=", ".join(others), last=last) if others else last


def sentences(*each: str | None) -> str:
    """Whole sentences in a row, in the lower-case style of errors and reasons."""
    return "; ".join(filter(None, each))
