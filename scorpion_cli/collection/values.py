"""The values of keys, as people read them: the same name however typed, and dates as dates."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:(?![0-9])|[01][0-9][0-3][0-9](?![0-9]))")
_YEAR_OR_MONTH = re.compile(r"((?:19|20)[0-9]{2})(?:[-./](0?[1-9]|1[0-2]))?")
_DAY_FIRST = re.compile(r"[0-9]{1,2}\. ?[0-9]{1,2}\.")
_LONGEST_DATE = 80
_RUSSIAN_MONTHS = (
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"
)


def folded(text: str) -> str:
    """Letter case, runs of spaces and the Unicode form make no difference, nor does ё for е."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("ё", "е").split())


def as_number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None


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
    # Whoever puts the year first puts the month next, and whoever uses dots puts the day first.
    orders = [False] if _YEAR.match(text) else [True] if _DAY_FIRST.match(text) else [False, True]
    readings = set()
    for is_day_first in orders:
        with suppress(ValueError, ArithmeticError):
            one, other = (
                _parser().parse(text, default, ignoretz=True, dayfirst=is_day_first)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 20))
            )
            readings |= {one} if one == other else set()  # or else a part came from the default
    return tuple(readings)


@cache
def _parser() -> Any:
    from dateutil.parser import parser, parserinfo

    class WithRussian(parserinfo):
        JUMP = [*parserinfo.JUMP, "г", "года", "пн", "вт", "ср", "чт", "пт", "сб", "вс"]  # noqa: RUF012
        MONTHS = [  # noqa: RUF012
            (*english, russian, russian[:3])  # type: ignore[misc]
            for english, russian in zip(parserinfo.MONTHS, _RUSSIAN_MONTHS.split(), strict=True)
        ]

    return parser(WithRussian())
