"""Picking and sorting the games of a collection by their keys."""

import operator
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from hashlib import blake2b
from heapq import nlargest, nsmallest
from itertools import islice
from typing import NamedTuple, Self

from notation.errors import ScorpionError, quoted
from notation.language import _
from notation.rules import StockRule
from notation.syntax.spelling import as_name
from notation.variants import Result, Variant
from scorpion_cli.engine.game import Game

_OWN_KEYS: dict[str, Callable[["Entry"], object]] = {
    "file": lambda entry: entry.file,
    "game": lambda entry: entry.number,
    "seed": lambda entry: None if entry.game.seed is None else str(entry.game.seed),
    "variant": lambda entry: entry.game.position.variant,
    "stock-rule": lambda entry: entry.game.position.stock_rule,
    "status": lambda entry: entry.game.status,
    "moves-made": lambda entry: entry.game.moves_made,
    "score": lambda entry: entry.game.position.score,
}
OWN_KEYS = tuple(name.replace("-", "_") for name in _OWN_KEYS)
_CONDITION = re.compile(r"([^=!<>~]+)(!=|<=|>=|==?|<|>|~)(.*)", re.DOTALL)
_SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
_NAMED = {"variant": Variant.read, "stock-rule": StockRule.read, "status": Result.read}


class Entry(NamedTuple):
    file: str
    number: int
    game: Game

    def value(self, name: str) -> object:
        """`name` is a key as `as_name` spells it."""
        if name in _OWN_KEYS:
            return _OWN_KEYS[name](self)
        return next((text for key, text in self.game.header.items() if as_name(key) == name), None)

    def text(self, name: str) -> str:
        value = self.value(name)
        return "" if value is None else str(value)

    def row(self) -> dict[str, object]:
        own = {key: self.value(as_name(key)) for key in OWN_KEYS}
        return own | {"header": self.game.header}


class Condition(NamedTuple):
    name: str
    sign: str
    wanted: str

    @classmethod
    def read(cls, text: str) -> Self:
        match = _CONDITION.fullmatch(text)
        if match is None or not match[1].strip():
            message = _("{text} is not a condition", text=quoted(text))
            advice = _("write a key, one of = != < <= > >= ~ and a value, as in status=won")
            raise ScorpionError("bad-call", message, advice)
        name, sign, wanted = as_name(match[1]), match[2].replace("==", "="), match[3].strip()
        if name in _NAMED and sign in ("=", "!="):
            with suppress(ScorpionError):
                wanted = _NAMED[name](wanted)
        return cls(name, sign, wanted)

    def holds(self, entry: Entry) -> bool:
        text, wanted = entry.text(self.name), self.wanted
        if self.sign == "~":
            return wanted.casefold() in text.casefold()
        compare = _SIGNS[self.sign]
        if _NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(text):
            return bool(compare(Decimal(text), Decimal(wanted)))
        return bool(compare(text, wanted) and (text or self.sign in ("=", "!=")))


class Numbers:
    """Games by their numbers in a file: `3,10..20`."""

    def __init__(self, text: str) -> None:
        spans = [
            re.fullmatch(r" *([0-9]{1,18})(?:\.\.([0-9]{1,18}))? *", part)
            for part in text.split(",")
        ]
        self.spans = [range(int(m[1]), int(m[2] or m[1]) + 1) for m in spans if m]
        if len(self.spans) < len(spans) or not all(span and span.start for span in self.spans):
            raise ScorpionError(
                "bad-call", _("{text} is not a list of games, such as 3,10..20", text=quoted(text))
            )

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)


def without_repeats(entries: Iterable[Entry]) -> Iterator[Entry]:
    seen = set()
    for entry in entries:
        game = entry.game
        text = " ".join(map(str, (game.start.line, *game.moves)))
        digest = blake2b(text.encode(), digest_size=16).digest()
        if digest not in seen:
            seen.add(digest)
            yield entry


def in_order(
    entries: Iterable[Entry], key: str | None, reverse: bool, limit: int | None
) -> Iterator[Entry]:
    """Numbers come before text, and a game without the key last. Only `limit` games are held."""
    if key is None:
        return reversed(deque(entries, limit)) if reverse else islice(entries, limit)
    name = as_name(key)

    def rank(entry: Entry) -> tuple[bool, bool, Decimal | str]:
        text = entry.text(name)
        is_number = bool(_NUMBER.fullmatch(text))
        return bool(text) == reverse, not is_number, Decimal(text) if is_number else text.casefold()

    if limit is None:
        return iter(sorted(entries, key=rank, reverse=reverse))
    return iter((nlargest if reverse else nsmallest)(limit, entries, key=rank))
