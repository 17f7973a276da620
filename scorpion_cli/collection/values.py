"""The values of keys, as people read them: the same name however typed, and dates as dates."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
_GROUPED_NUMBER = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_ALIKE = str.maketrans("ё‘’ʼ", "е'''")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:(?![0-9])|[01][0-9][0-3][0-9](?![0-9]))")
_YEAR_OR_MONTH = re.compile(r"((?:19|20)[0-9]{2})(?:[-./](0?[1-9]|1[0-2]))?")
_DAY_FIRST = re.compile(r"[0-9]{1,2}\. ?[0-9]{1,2}\.")
_LONGEST_DATE = 80
_BEFORE_THE_FIRST_DIGIT = re.compile("[^0-9]*")
_RUSSIAN_MONTHS = (
    ("января", "январь", "янв"),
    ("февраля", "февраль", "февр", "фев"),
    ("марта", "март", "мар"),
    ("апреля", "апрель", "апр"),
    ("мая", "май"),
    ("июня", "июнь", "июн"),
    ("июля", "июль", "июл"),
    ("августа", "август", "авг"),
    ("сентября", "сентябрь", "сент", "сен"),
    ("октября", "октябрь", "окт"),
    ("ноября", "ноябрь", "нояб", "ноя"),
    ("декабря", "декабрь", "дек"),
)
_RUSSIAN_WEEKDAYS = (
    *("понедельник", "вторник", "среда", "четверг", "пятница", "суббота", "воскресенье"),
    *("пн", "вт", "ср", "чт", "пт", "сб", "вс"),
)


def folded(text: str) -> str:
    """Letter case, runs of spaces and the Unicode form make no difference.

    Nor does ё for е, or the curly apostrophe that a phone types for the straight one.
    """
    lower = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(lower.translate(_ALIKE).split())


def as_number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def has_unclear_comma(text: str) -> bool:
    """Whether the text is a number such as `1,500`, whose comma may set thousands apart."""
    return bool(_GROUPED_NUMBER.fullmatch(text))


def typed_number(text: str) -> Decimal | None:
    """Read a number in a condition. A comma may stand for its point, as in `0,7`."""
    return None if has_unclear_comma(text) else as_number(text.replace(",", "."))


def as_date(text: str) -> datetime | None:
    """None if the text is no date, or could be two."""
    readings = dates_in(text)
    return readings[0] if len(readings) == 1 else None


def start_of_period(text: str) -> datetime | None:
    """The first day of `2026` or of `2026-06`."""
    match = _YEAR_OR_MONTH.fullmatch(text)
    return match and datetime(int(match[1]), int(match[2] or 1), 1)


@lru_cache(maxsize=4096)
def dates_in(text: str) -> tuple[datetime, ...]:
    """Each date that the text could be. It needs a day, a month and a year of four digits."""
    is_number = _NUMBER.fullmatch(text) and not (len(text) == 8 and text.isdigit())
    if len(text) > _LONGEST_DATE or is_number or not _YEAR.search(text):
        return ()
    readings = set()
    for is_day_first in _possible_orders(text):
        with suppress(ValueError, ArithmeticError):
            # The parser fills a missing part from its default, so two defaults show such a gap.
            one, other = (
                _parser().parse(text, default, ignoretz=True, dayfirst=is_day_first)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 20))
            )
            if one == other:
                readings.add(one)
    return tuple(readings)


def _possible_orders(text: str) -> list[bool]:
    """For each way in which a date may be meant, whether its day stands before its month."""
    # The name of a weekday may come before the numbers.
    numbers = _BEFORE_THE_FIRST_DIGIT.sub("", text, count=1)
    # Whoever puts the year first puts the month next, and whoever uses dots puts the day first.
    if _YEAR.match(numbers):
        return [False]
    if _DAY_FIRST.match(numbers):
        return [True]
    return [False, True]


@cache
def _parser() -> Any:
    from dateutil.parser import parser, parserinfo

    class WithRussian(parserinfo):
        JUMP = [*parserinfo.JUMP, "г", "года", "в", *_RUSSIAN_WEEKDAYS]  # noqa: RUF012
        MONTHS = [  # noqa: RUF012
            (*english, *russian)  # type: ignore[misc]
            for english, russian in zip(parserinfo.MONTHS, _RUSSIAN_MONTHS, strict=True)
        ]

    return parser(WithRussian())
