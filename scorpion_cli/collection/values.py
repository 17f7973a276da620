"""The values of keys, as people read them: the same name however typed, and dates as dates.

A header holds only text. Here `Zoë Ray` and `ZOË  ray` are one name, and `2026-01-05`, `05.01.2026`
and `5 января 2026` are one day. No date is guessed: `03/08/2026` could be in March or in August, so
it does not count as a date.
"""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache, partial
from typing import Any

_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
_GROUPED_NUMBER = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3})+")
_ALIKE = str.maketrans("ё‘’ʼ", "е'''")
# A year of four digits stands alone, or is the start of a date such as 20260105.
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:(?![0-9])|[01][0-9][0-3][0-9](?![0-9]))")
_YEAR_OR_MONTH = re.compile(r"((?:19|20)[0-9]{2})(?:[-./](0?[1-9]|1[0-2]))?")
_DAY_FIRST = re.compile(r"[0-9]{1,2}\. ?[0-9]{1,2}\.")
_LONGEST_DATE = 80
_DIGITS_OF_A_DATE = len("20260105")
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
    """Give the form that all spellings of a text share.

    Letter case, runs of spaces and the Unicode form make no difference. Nor does ё for е, or the
    curly apostrophe that a phone types for the straight one.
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
    """Read a date. Give None if the text is no date, or could be either of two dates."""
    readings = dates_in(text)
    return readings[0] if len(readings) == 1 else None


def start_of_period(text: str) -> datetime | None:
    """Give the first day of `2026` or of `2026-06`."""
    match = _YEAR_OR_MONTH.fullmatch(text)
    if match is None:
        return None
    return datetime(year=int(match[1]), month=int(match[2] or 1), day=1)


@lru_cache(maxsize=4096)
def dates_in(text: str) -> tuple[datetime, ...]:
    """Give each date that the text could be. It needs a day, a month and a year of four digits."""
    is_number = _NUMBER.fullmatch(text) and not (len(text) == _DIGITS_OF_A_DATE and text.isdigit())
    if len(text) > _LONGEST_DATE or is_number or not _YEAR.search(text):
        return ()
    readings = {_whole_date(text, is_day_first) for is_day_first in _possible_orders(text)}
    return tuple(reading for reading in readings if reading is not None)


def _whole_date(text: str, is_day_first: bool) -> datetime | None:
    """Read a date. Give None if the text is no date, or lacks its day, its month or its year."""
    parse = partial(_parser().parse, text, ignoretz=True, dayfirst=is_day_first)
    try:
        # The parser fills a missing part from its default, so two defaults show such a gap.
        one: datetime = parse(default=datetime(2000, 1, 1))
        other = parse(default=datetime(2004, 3, 20))
    except (ValueError, ArithmeticError):
        return None
    return one if one == other else None


def _possible_orders(text: str) -> list[bool]:
    """For each way in which a date may be meant, say whether its day stands before its month."""
    # The name of a weekday may come before the numbers.
    numbers = _BEFORE_THE_FIRST_DIGIT.sub("", text, count=1)
    # A date that starts with its year has the month next. Any other with dots has the day first.
    if _YEAR.match(numbers):
        return [False]
    if _DAY_FIRST.match(numbers):
        return [True]
    return [False, True]


@cache
def _parser() -> Any:
    """Give dateutil's parser, taught Russian. It is loaded only once there is a date to read."""
    from dateutil.parser import parser, parserinfo

    class WithRussian(parserinfo):
        JUMP = [*parserinfo.JUMP, "г", "года", "в", *_RUSSIAN_WEEKDAYS]  # noqa: RUF012
        MONTHS = [  # noqa: RUF012
            (*english, *russian)  # type: ignore[misc]
            for english, russian in zip(parserinfo.MONTHS, _RUSSIAN_MONTHS, strict=True)
        ]

    return parser(WithRussian())
