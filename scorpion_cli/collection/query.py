"""Picking, sorting and merging the games of a collection."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cmp_to_key
from hashlib import blake2b
from heapq import nsmallest
from itertools import islice
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple, Self

from notation import Record, Result, ScorpionError, StockRule, Variant
from notation.errors import bad_call, quoted
from notation.language import _
from notation.record import RESIGNED, is_resigned
from notation.syntax.spelling import as_name, nearest
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.merging import Study, start_of

Row = dict[str, Any]  # a game as `games --json` prints it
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
ACCURACY = "review-accuracy"
REVIEW_KEYS = (ACCURACY, "review-slips", "review-cause", "review-losing-move")
# The headings of the table are keys too.
HEADINGS = {"deal": "seed", "moves": "moves-made", "stock": "stock-rule", "result": "status"}
HEADINGS |= {"расклад": "seed", "ходы": "moves-made", "запас": "stock-rule", "очки": "score"}
HEADINGS |= {"файл": "file", "партия": "game", "вариант": "variant", "результат": "status"}
HEADINGS |= {"дата": "date", "игрок": "player"}
HEADINGS |= dict.fromkeys(("accuracy", "chances-kept", "точность", "сохранено-шансов"), ACCURACY)
HEADINGS |= dict.fromkeys(("slips", "промахи"), "review-slips")
HEADINGS |= dict.fromkeys(("lost-by", "cause", "причина"), "review-cause")
HEADINGS |= dict.fromkeys(("losing-move", "решающий-ход"), "review-losing-move")
_CONDITION = re.compile(r"([^=!<>~]+)(!=|<=|>=|==?|<|>|~)(.*)", re.DOTALL)
_SIGNS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
_MOST_KEYS_SUGGESTED = 1000
_NAMED = {"variant": Variant.read, "stock-rule": StockRule.read, "status": Result.read}


def cause_names() -> dict[str, str]:
    """The values of `review-cause`, as a list of games shows them."""
    return {"deal": _("the deal"), "mistake": _("a mistake"), "bad-luck": _("bad luck")}


class Entry(NamedTuple):
    file: str
    number: int
    game: Game

    @classmethod
    def of(cls, record: Record, at: int | None = None) -> Self:
        return cls(record.origin.file or "", record.origin.game, Game.from_record(record, at))

    def value(self, name: str) -> object:
        """`name` is a key as `as_name` spells it. A free key comes before a heading."""
        if name not in _OWN_KEYS:
            for key, text in self.game.header.items():
                if as_name(key) == name:
                    return text
        if name in _OWN_KEYS:
            return _OWN_KEYS[name](self)
        if HEADINGS.get(name) == "status" and is_resigned(self.game.status, self.game.header):
            return RESIGNED
        return self.value(HEADINGS[name]) if name in HEADINGS else None

    def text(self, name: str) -> str:
        value = self.value(name)
        return "" if value is None else str(value)

    def row(self) -> Row:
        own = {key: self.value(as_name(key)) for key in OWN_KEYS}
        return own | {"header": self.game.header}


class Condition(NamedTuple):
    name: str
    sign: str
    wanted: str
    percent: Decimal | None = None  # what `wanted` says, if it is an accuracy given as one

    @classmethod
    def read(cls, text: str) -> Self:
        match = _CONDITION.fullmatch(text)
        if match is None or not match[1].strip():
            message = _("{text} is not a condition", text=quoted(text))
            advice = _("write a key, one of = != < <= > >= ~ and a value, as in status=won")
            raise bad_call(message, advice)
        name, sign, wanted = as_name(match[1]), match[2].replace("==", "="), match[3].strip()
        key = HEADINGS.get(name, name)
        if (read := _NAMED.get(key)) and sign in ("=", "!="):
            wanted = RESIGNED if wanted == _("resigned") else wanted
            with suppress(ScorpionError):
                wanted = read(wanted)
        if key == "review-cause":
            wanted = next((it for it, words in cause_names().items() if words == wanted), wanted)
        return cls(name, sign, wanted, _as_percent(wanted) if key == ACCURACY else None)

    def holds(self, entry: Entry) -> bool:
        text, wanted = entry.text(self.name), self.wanted
        if self.sign == "~":
            return wanted.casefold() in text.casefold()
        compare = _SIGNS[self.sign]
        if self.percent is not None and _NUMBER.fullmatch(text) and Decimal(text) <= 1:
            return bool(compare(100 * Decimal(text), self.percent))
        if _NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(text):
            return bool(compare(Decimal(text), Decimal(wanted)))
        return bool(compare(text, wanted) and (text or self.sign in ("=", "!=")))


def _as_percent(text: str) -> Decimal | None:
    """`50%`, or a number too large to be a share."""
    number = text.removesuffix("%")
    is_percent = _NUMBER.fullmatch(number) and (number != text or Decimal(number) > 1)
    return Decimal(number) if is_percent else None


class Query:
    """Which games are wanted, and in which order."""

    def __init__(
        self,
        where: Iterable[str],
        sort: str | None,
        reverse: bool,
        unique: bool,
        limit: int | None,
        group_by: str | None = None,
    ) -> None:
        self.conditions = [Condition.read(text) for text in where]
        keys = [key.strip() for key in sort.split(",")] if sort else []
        if sort and not all(key.strip("-") for key in keys):
            message = _("{text} is not a list of keys, such as score,-moves", text=quoted(sort))
            raise bad_call(message)
        # Each key to sort by, with whether the highest come first.
        self.order = [(as_name(key.removeprefix("-")), (key[0] == "-") != reverse) for key in keys]
        self.reverse, self.unique, self.limit = reverse, unique, limit
        self._names = [*(each.name for each in self.conditions), *(n for n, _falls in self.order)]
        self._names += [] if group_by is None else [group_by]
        self._free_keys: set[str] = set()  # of the games seen so far
        self._has_seen_a_game = False

    def pick(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """It streams, unless it sorts or reverses. Then no more than `limit` games are held."""
        picked: Iterator[Entry] = filter(self._holds, entries)
        picked = _without_repeats(picked) if self.unique else picked
        if self.order:
            if self.limit is None:
                return iter(sorted(picked, key=self._rank))
            return iter(nsmallest(self.limit, picked, key=self._rank))

        return reversed(deque(picked, self.limit)) if self.reverse else islice(picked, self.limit)

    def columns(self) -> Iterator[str]:
        """The keys that the games are picked or sorted by. Take them once some games are read."""
        return (n if n in self._free_keys else HEADINGS.get(n, n) for n in self._names)

    def unknown_keys(self) -> dict[str, str | None]:
        """Each key that was asked for and that no game has, with the nearest that one has."""
        keys = [*_OWN_KEYS, *sorted(self._free_keys)]
        known = keys + [heading for heading, key in HEADINGS.items() if key in keys]
        unknown = (name for name in self._names if name not in known and self._has_seen_a_game)
        return {name: nearest(name, known, cutoff=0) for name in unknown}

    def _holds(self, entry: Entry) -> bool:
        self._has_seen_a_game = True
        names = set(map(as_name, entry.game.header))
        is_full = len(self._free_keys) > _MOST_KEYS_SUGGESTED
        self._free_keys |= (
            names.intersection([*self._names, *HEADINGS.values()]) if is_full else names
        )
        return all(condition.holds(entry) for condition in self.conditions)

    def _rank(self, entry: Entry) -> list[tuple[bool, Any]]:
        """Numbers come before text. A game without the key comes last, either way round."""
        ranks = []
        for name, is_falling in self.order:
            text = entry.text(name)
            value = (False, Decimal(text)) if _NUMBER.fullmatch(text) else (True, text.casefold())
            ranks.append((not text, _Falling(value) if is_falling else value))
        return ranks


_Falling: Callable[[Any], Any] = cmp_to_key(lambda one, other: (one < other) - (one > other))


def _without_repeats(entries: Iterable[Entry]) -> Iterator[Entry]:
    seen = set()
    for entry in entries:
        text = " ".join(map(str, (entry.game.start.line, *entry.game.moves)))
        digest = blake2b(text.encode(), digest_size=16).digest()
        if digest not in seen:
            seen.add(digest)
            yield entry


class FiledStudy(NamedTuple):
    """It takes the place of its first game."""

    file: str
    number: int
    study: Study

    def entry(self) -> Entry:
        try:
            return Entry(self.file, self.number, self.study.game())
        except ScorpionError as error:
            error.help = _("this deal's games make too large a tree; merge fewer, as --limit does")
            raise error.at(None, self.file, self.number) from None


def studies(entries: Iterable[Entry], tell: Callable[[str], None]) -> Iterable[FiledStudy]:
    by_start: dict[object, FiledStudy] = {}
    for file, number, game in entries:
        if filed := by_start.get(start := start_of(game.start)):
            filed.study.add(game.stated_record())
        else:
            by_start[start] = FiledStudy(file, number, Study(game.stated_record(), game.start))
    if len({filed.study.start.layout for filed in by_start.values()}) < len(by_start):
        tell(_("games of one deal are kept apart where their variant or stock rule differs"))
    return by_start.values()
