"""The one way to say something to a person: a whole sentence, with named blanks, for gettext."""

from collections.abc import Iterable
from gettext import NullTranslations

catalogue = NullTranslations()


def _(message: str, /, **blanks: object) -> str:
    return catalogue.gettext(message).format_map(blanks)


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """The blank `{count}` is filled too."""
    return catalogue.ngettext(singular, plural, count).format(count=f"{count:,}", **blanks)


def all_of(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return _("{items} and {last}", items=", ".join(others), last=last) if others else last


def one_of(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return _("{items} or {last}", items=", ".join(others), last=last) if others else last


def sentences(*each: str | None) -> str:
    """Whole sentences in a row, in the lower-case style of errors and reasons."""
    return "; ".join(filter(None, each))
