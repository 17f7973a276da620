"""Picking, sorting and merging the games of a collection."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from functools import cmp_to_key
from heapq import nsmallest
from itertools import islice
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple, Self

from notation import Record, Result, ScorpionError, StockRule, Variant
from notation.errors import bad_call, quoted
from notation.language import _
from notation.record import RESIGNED, is_resigned
from notation.syntax.spelling import as_name, nearest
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
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.merging import Study
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.reviews import ACCURACY

Row = dict[str, Any]  # a game as `games --json` prints it
Order = list[tuple[str, bool]]  # each key to sort by, with whether the highest come first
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
# The headings of the table are keys too.
HEADINGS = {"deal": "seed", "moves": "moves-made", "stock": "stock-rule", "result": "status"}
HEADINGS |= {"расклад": "seed", "ходы": "moves-made", "запас": "stock-rule", "очки": "score"}
HEADINGS |= {"файл": "file", "партия": "game", "вариант": "variant", "результат": "status"}
HEADINGS |= {"дата": "date", "игрок": "player"}
HEADINGS |= dict.fromkeys(("accuracy", "точность"), ACCURACY)
HEADINGS |= dict.fromkeys(("slips", "промахи"), "review-slips")
HEADINGS |= dict.fromkeys(("lost-by", "cause", "причина"), "review-cause")
HEADINGS |= dict.fromkeys(("losing-move", "решающий-ход"), "review-losing-move")
_CONDITION = re.compile(r"([^=!<>~]+)(!=|<=|>=|==?|<|>|~)(.*)", re.DOTALL)
_FURTHER_CONDITION = re.compile(r"[,; ]\w[^=!<>~]*[=<>~]")
_SIGNS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
NUMERIC_KEYS = ("game", "seed", "moves-made", "score", ACCURACY)  # `=` on others compares text
_MOST_UNCLEAR_DATES = 10  # that a warning names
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
        if name in _OWN_KEYS:
            return _OWN_KEYS[name](self)
        for key, text in self.game.header.items():
            if as_name(key) == name:
                return text
        if HEADINGS.get(name) == "status" and is_resigned(self.game.status, self.game.header):
            return RESIGNED
        return self.value(HEADINGS[name]) if name in HEADINGS else None

    def text(self, name: str) -> str:
        value = self.value(name)
        return "" if value is None else str(value)

    def digest(self, group: str = "") -> int:
        """The same for one player's games with the same rules, start and main line."""
        return hash(
            (group, folded(self.text("player")), start_of(self.game.start), self.game.moves)
        )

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
        _check_commas(key, sign, wanted)
        if (read := _NAMED.get(key)) and sign in ("=", "!="):
            wanted = RESIGNED if wanted == _("resigned") else wanted
            with suppress(ScorpionError):
                wanted = read(wanted)
        if key == "review-cause":
            wanted = next((it for it, words in cause_names().items() if words == wanted), wanted)
        return cls(name, sign, wanted, _as_percent(wanted) if key == ACCURACY else None)

    @property
    def is_order(self) -> bool:
        """Whether it asks for less or more, which no game without the key can meet."""
        return self.sign in ("<", "<=", ">", ">=")

    def holds(self, text: str) -> bool | None:
        """None if the text is neither less nor more than a date."""
        value, wanted = folded(text), folded(self.wanted)
        if self.sign == "~":
            return wanted in value
        compare = _SIGNS[self.sign]
        is_order = self.is_order
        key = HEADINGS.get(self.name, self.name)
        if not value and key in USUAL_COUNTS and typed_number(wanted) is not None:
            value = str(USUAL_COUNTS[key])
        if not value:
            return not is_order and bool(compare(value, wanted))
        if (number := as_number(value)) is not None:
            if self.percent is not None and number <= 1:
                return bool(compare(100 * number, self.percent))
            is_numeric = is_order or key in NUMERIC_KEYS
            if is_numeric and (other := typed_number(wanted)) is not None and not dates_in(value):
                return bool(compare(number, other))
        limit = as_date(self.wanted) or (start_of_period(wanted) if is_order else None)
        if limit and (moment := as_date(text)):
            has_time = limit.time() != time.min
            return bool(compare(moment if has_time else datetime.combine(moment, time.min), limit))
        if is_order and (key == "date" or dates_in(self.wanted) or dates_in(text)):
            return None
        return bool(compare(value, wanted))


def _check_commas(key: str, sign: str, wanted: str) -> None:
    """Refuse a value whose comma would pick no games, or the wrong ones, with no word why."""
    is_numeric = key in NUMERIC_KEYS
    if (is_numeric or key in _NAMED) and _FURTHER_CONDITION.search(wanted):
        message = _("{text} holds a second condition", text=quoted(wanted))
        raise bad_call(message, _("give each condition a --where of its own"))
    is_read_as_number = sign != "~" and (is_numeric or sign not in ("=", "!="))
    if is_read_as_number and has_unclear_comma(wanted):
        message = _("the comma in {text} could be read in two ways", text=quoted(wanted))
        raise bad_call(message, _("write a number as in 1500 or 1.5"))


def _as_percent(text: str) -> Decimal | None:
    """`50%`, or a number too large to be a share."""
    number = typed_number(text.removesuffix("%").rstrip())
    return number if number is not None and (text.endswith("%") or number > 1) else None


def read_order(sort: str | None, reverse: bool) -> Order:
    keys = [key.strip() for key in sort.split(",")] if sort else []
    if sort and not all(key.strip("-") for key in keys):
        raise bad_call(_("{text} is not a list of keys, such as score,-moves", text=quoted(sort)))
    return [(as_name(key.removeprefix("-")), (key[0] == "-") != reverse) for key in keys]


class Query:
    """Which games are wanted, and in which order."""

    def __init__(
        self,
        where: Iterable[str],
        order: Order,
        reverse: bool,
        unique: bool,
        limit: int | None,
        group_by: str | None = None,
    ) -> None:
        self.conditions = [Condition.read(text) for text in where]
        self.order, self.reverse, self.unique, self.limit = order, reverse, unique, limit
        self._names = [*(each.name for each in self.conditions), *(n for n, _falls in self.order)]
        self._names += [] if group_by is None else [group_by]
        self._free_keys: set[str] = set()  # of the games seen so far
        self._has_seen_a_game = False
        self.unclear_dates: dict[str, None] = {}  # the values that could not be compared as dates
        self.lacking = Counter[str]()
        """For each key that a condition asks to be less or more, how many games have none."""
        ordered = (each.name for each in self.conditions if each.is_order)
        self._ordered_keys = [name for name in dict.fromkeys(ordered) if name not in USUAL_COUNTS]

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
        known = (
            keys
            + list(USUAL_COUNTS)
            + [heading for heading, key in HEADINGS.items() if key in keys]
        )
        unknown = (name for name in self._names if name not in known and self._has_seen_a_game)
        return {name: nearest(name, known, cutoff=0) for name in unknown}

    def _holds(self, entry: Entry) -> bool:
        self._has_seen_a_game = True
        names = set(map(as_name, entry.game.header))
        is_full = len(self._free_keys) > _MOST_KEYS_SUGGESTED
        self._free_keys |= (
            names.intersection([*self._names, *HEADINGS.values()]) if is_full else names
        )
        for name in self._ordered_keys:
            if not entry.text(name).strip():
                self.lacking[name] += 1
        for condition in self.conditions:
            text = entry.text(condition.name)
            holds = condition.holds(text)
            if holds is None or (dates_in(text)[1:] and as_date(condition.wanted)):
                self._note_unclear(condition.wanted if as_date(text) else text)
            if not holds:
                return False
        return True

    def _note_unclear(self, text: str) -> None:
        if len(self.unclear_dates) < _MOST_UNCLEAR_DATES:
            self.unclear_dates[text] = None

    def _rank(self, entry: Entry) -> list[tuple[bool, Any]]:
        ranks = []
        for name, is_falling in self.order:
            text = entry.text(name).strip()
            is_dated = HEADINGS.get(name, name) == "date" and as_number(text) is None
            if text and (is_dated or dates_in(text)) and not as_date(text):
                self._note_unclear(text)
                text = ""
            ranks.append(rank(text, is_falling))
        return ranks


_Falling: Callable[[Any], Any] = cmp_to_key(lambda one, other: (one < other) - (one > other))


def rank(text: str, is_falling: bool) -> tuple[bool, Any]:
    """Numbers come before dates, and dates before text. No value comes last, either way round."""
    value: tuple[object, ...] = (2, folded(text))
    if moment := as_date(text):
        value = (1, moment)
    elif (number := as_number(text)) is not None:
        value = (0, number, text)
    return not text, _Falling(value) if is_falling else value


def _without_repeats(entries: Iterable[Entry]) -> Iterator[Entry]:
    seen = set()
    for entry in entries:
        if (digest := entry.digest()) not in seen:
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
            filed.study.add(game)
        else:
            by_start[start] = FiledStudy(file, number, Study(game, game.stated_record()))
    if len({filed.study.start.layout for filed in by_start.values()}) < len(by_start):
        tell(_("games of one deal are kept apart where their variant or stock rule differs"))
    return by_start.values()
