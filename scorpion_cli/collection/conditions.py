"""One condition of `--where`: how it is read, and whether a game's value meets it.

A condition is a key, an operator (`sign`) and a wanted value, as in `moves<60`. The game's value
and the wanted one are compared as numbers if both are numbers, else as dates if both are dates, and
else as text. So `round>9` holds for round 10, and `date<2026-06` for `5 Jan 2026`.

The index page of an exported site has a filter that must give the same answers. Its rules are in
`render/data/index-conditions.js`.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from functools import cached_property
from operator import eq, ge, gt, le, lt, ne
from typing import Any, Self

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _, quoted
from notation.syntax.names import as_name
from scorpion_cli.collection.keys import CAUSE, Key, Kind, cause_names, key_meant_by
from scorpion_cli.collection.values import (
    as_date,
    as_number,
    dates_in,
    folded,
    has_unclear_comma,
    start_of_period,
    typed_number,
)
from scorpion_cli.engine.counts import USUAL_COUNTS

_CONDITION = re.compile(r"(?P<key>[^=!<>~]+)(?P<sign>!=|<=|>=|==?|<|>|~)(?P<wanted>.*)", re.DOTALL)
_FURTHER_CONDITION = re.compile(r"[,; ]\w[^=!<>~]*[=<>~]")
_COMPARISONS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_SIGNS_OF_EQUALITY = ("=", "!=")
_SIGNS_OF_ORDER = ("<", "<=", ">", ">=")


@dataclass(frozen=True)
class Condition:
    name: str
    """The name that was typed for the key, which may be an alias."""
    key: Key
    sign: str
    wanted: str

    @classmethod
    def read(cls, text: str) -> Self:
        match = _CONDITION.fullmatch(text)
        if match is None or not match["key"].strip():
            message = _("{text} is not a condition", text=quoted(text))
            advice = _("write a key, one of = != < <= > >= ~ and a value, as in status=won")
            raise bad_call(message, advice)
        name = as_name(match["key"])
        key = key_meant_by(name)
        sign = match["sign"].replace("==", "=")
        wanted = match["wanted"].strip()
        _check_commas(key, sign, wanted)
        _check_number(key, sign, wanted)
        return cls(name, key, sign, _as_written(key, sign, wanted))

    @property
    def is_order(self) -> bool:
        """Whether the operator is `<`, `<=`, `>` or `>=`. An empty value meets none of these."""
        return self.sign in _SIGNS_OF_ORDER

    def holds(self, text: str) -> bool | None:
        """Say whether a game's value meets the condition.

        The answer is None if the condition asks for earlier or later, and one side is no date.
        """
        value = folded(text)
        if self.sign == "~":
            return self._wanted_text in value
        value = value or self._usual_count
        if not value:
            return not self.is_order and self._compare(value, self._wanted_text)
        answer = self._holds_as_numbers(value)
        if answer is None:
            answer = self._holds_as_dates(text)
        if answer is not None:
            return answer
        if self.is_order and self._is_about_dates(text):
            return None
        return self._compare(value, self._wanted_text)

    def _holds_as_numbers(self, value: str) -> bool | None:
        """Give None if the two values are not to be compared as numbers."""
        number = as_number(value)
        if number is None:
            return None
        if self._wanted_percent is not None and number <= 1:
            return self._compare(100 * number, self._wanted_percent)
        compares_numbers = self.is_order or self.key.is_numeric
        # A value such as 20260105 is a date, though it is all digits.
        if compares_numbers and self._wanted_number is not None and not dates_in(value):
            return self._compare(number, self._wanted_number)
        return None

    def _holds_as_dates(self, text: str) -> bool | None:
        """Give None unless both values are dates."""
        if self._wanted_date is None:
            return None
        moment = as_date(text)
        if moment is None:
            return None
        # A day that is typed with no time is compared with the game's day alone.
        if self._wanted_date.time() == time.min:
            moment = datetime.combine(moment, time.min)
        return self._compare(moment, self._wanted_date)

    def _is_about_dates(self, text: str) -> bool:
        return self.key.kind is Kind.DATE or bool(dates_in(self.wanted) or dates_in(text))

    def _compare(self, value: Any, wanted: Any) -> bool:
        return bool(_COMPARISONS[self.sign](value, wanted))

    @cached_property
    def _wanted_text(self) -> str:
        return folded(self.wanted)

    @cached_property
    def _wanted_number(self) -> Decimal | None:
        return typed_number(self._wanted_text)

    @cached_property
    def _wanted_percent(self) -> Decimal | None:
        """The wanted percentage, if the key is a share and `50%` or a number above 1 was typed."""
        if self.key.kind is not Kind.SHARE:
            return None
        number = typed_number(self.wanted.removesuffix("%").rstrip())
        if number is not None and (self.wanted.endswith("%") or number > 1):
            return number
        return None

    @cached_property
    def _wanted_date(self) -> datetime | None:
        """The wanted date. After `<`, `>` and the like, a year or a month means its first day."""
        moment = as_date(self.wanted)
        if moment is None and self.is_order:
            return start_of_period(self._wanted_text)
        return moment

    @cached_property
    def _usual_count(self) -> str:
        """What a missing count stands for: a header omits `hints: 0`, yet `hints=0` must hold."""
        if self.key.name in USUAL_COUNTS and self._wanted_number is not None:
            return str(USUAL_COUNTS[self.key.name])
        return ""


def _as_written(key: Key, sign: str, wanted: str) -> str:
    """Turn a value as it is shown, such as `bad luck`, into what a record holds: `bad-luck`."""
    if key.read and sign in _SIGNS_OF_EQUALITY:
        with suppress(ScorpionError):
            return key.read(wanted)
    if key.name == CAUSE:
        for cause, words in cause_names().items():
            if words == wanted:
                return cause
    return wanted


def _check_commas(key: Key, sign: str, wanted: str) -> None:
    """Refuse a value whose comma would pick no games, or the wrong ones, with no warning."""
    if (key.is_numeric or key.read) and _FURTHER_CONDITION.search(wanted):
        message = _("{text} holds a second condition", text=quoted(wanted))
        raise bad_call(message, _("give each condition a --where of its own"))
    is_read_as_number = sign in _SIGNS_OF_ORDER or (key.is_numeric and sign in _SIGNS_OF_EQUALITY)
    if is_read_as_number and has_unclear_comma(wanted):
        message = _("the comma in {text} could be read in two ways", text=quoted(wanted))
        raise bad_call(message, _("write a number as in 1500 or 1.5"))


def _check_number(key: Key, sign: str, wanted: str) -> None:
    """Refuse a mistyped number, as in `moves<6o`, which would else be compared as text."""
    # A deal's number may be one such as ms32000.
    must_be_a_number = key.is_numeric and key.name != "seed" and sign in _SIGNS_OF_ORDER
    digits = wanted.removesuffix("%").rstrip() if key.kind is Kind.SHARE else wanted
    if must_be_a_number and typed_number(digits) is None:
        message = _("{text} is not a number", text=quoted(wanted))
        raise bad_call(message, _("write a number as in 1500 or 1.5"))
