"""The order that `--sort` asks for, and where a value stands in it."""

from collections.abc import Callable
from functools import cmp_to_key
from typing import Any, NamedTuple

from notation.exceptions import bad_call
from notation.language import _, quoted
from notation.syntax.names import as_name
from scorpion_cli.collection.values import as_date, as_number, folded

# A rank is what a value is sorted by. It is a plain tuple, since a sort makes one for every game.
Rank = tuple[bool, Any]

_NUMBERS = 0
_DATES = 1
_TEXTS = 2


class SortKey(NamedTuple):
    name: str
    is_falling: bool = False
    """Whether the highest values come first."""


def read_order(sort: str | None, reverse: bool) -> list[SortKey]:
    """Read a list such as `score,-moves`. With `reverse`, every key is turned round."""
    if not sort:
        return []
    order = []
    for part in sort.split(","):
        typed = part.strip()
        if not typed.strip("-"):
            message = _("{text} is not a list of keys, such as score,-moves", text=quoted(sort))
            raise bad_call(message)
        has_minus = typed.startswith("-")
        order.append(SortKey(as_name(typed.removeprefix("-")), is_falling=has_minus != reverse))
    return order


def rank(text: str, is_falling: bool) -> Rank:
    """Give what a value is sorted by. In rising order: numbers, then dates, then text.

    An empty value comes last in both directions.
    """
    value = _comparable(text)
    is_missing = not text
    return is_missing, _turned_round(value) if is_falling else value


def _comparable(text: str) -> tuple[object, ...]:
    moment = as_date(text)
    if moment:
        return _DATES, moment
    number = as_number(text)
    if number is not None:
        return _NUMBERS, number, text
    return _TEXTS, folded(text)


def _compare_backwards(one: Any, other: Any) -> int:
    if one == other:
        return 0
    return 1 if one < other else -1


# Text and dates cannot be negated as a number can, so they are wrapped to compare backwards.
_turned_round: Callable[[Any], Any] = cmp_to_key(_compare_backwards)
