"""A game as a file holds it. A deal file, a snapshot and a game record are all a Record."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from notation.deals import Seed
from notation.errors import Place, ScorpionError, require_type
from notation.layout import Layout
from notation.moves import Move
from notation.rules import Rules, StockRule
from notation.syntax.tokens import Line, Token
from notation.variants import Result, Variant, read_rules, rules_of

_OF_THE_VARIANT: Any = None
TOP = ""  # the anchor of comments above the header, or above a variation


class Comment(NamedTuple):
    """A comment, tied to what it stands above or, if `inline`, beside.

    The anchor is a header key, `columns/N` for the column at index N, or the index of a move.
    The index after the last move anchors the comments that close a game.
    """

    text: str  # all that follows the `#`
    anchor: str | int
    inline: bool = False
    place: Place | None = None

    @property
    def position(self) -> int:
        """How many moves are made when the comment applies."""
        return self.anchor + self.inline if isinstance(self.anchor, int) else 0


class Nested(str):
    """A free header value that was a list or a mapping, as one line of YAML."""


MoveSource = tuple[int, Line, Token]  # where a move was read: the line's number, line and token


@dataclass(slots=True)
class Variation:
    """Moves in the place of one move of another line. The fields are as a `Record`'s."""

    moves: list[Move] = field(default_factory=list)
    marks: dict[int, str] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)
    variations: dict[int, list[Variation]] = field(default_factory=dict)
    spots: list[MoveSource] = field(default_factory=list, compare=False, repr=False)

    def place_of(self, index: int) -> Place | None:
        """Where the move at this index stood in its file."""
        return _place_of(self.spots, index)


def _place_of(spots: list[MoveSource], index: int) -> Place | None:
    require_type("index", index, int)
    if not 0 <= index < len(spots):
        return None
    number, line, token = spots[index]
    return line.place(number, token)


def all_variations(line: Record | Variation) -> Iterator[Variation]:
    for variation in chain.from_iterable(line.variations.values()):
        yield variation
        yield from all_variations(variation)


def count_moves(line: Record | Variation) -> int:
    return len(line.moves) + sum(len(variation.moves) for variation in all_variations(line))


@dataclass(slots=True)
class Origin:
    """Where a record was read, for the errors that playing it may raise."""

    file: str | None = None
    game: int = 1
    keys: dict[str, tuple[int, str]] = field(default_factory=dict)  # line number and text
    moves: list[MoveSource] = field(default_factory=list)
    layout: Layout | None = None  # as it was read, and so checked
    how_read: str | None = None  # of a pasted board
    warnings: tuple[str, ...] = ()  # what was read, but may not be what was meant
    fault: ScorpionError | None = None  # unreadable text after the last of the moves

    def place_of_key(self, *names: str) -> Place | None:
        """The line of the first of these keys that the header has."""
        return next((whole_line(*self.keys[name]) for name in names if name in self.keys), None)


def whole_line(number: int, text: str) -> Place:
    start = len(text) - len(text.lstrip())
    return Place(number, start + 1, max(1, len(text.strip())), text)


@dataclass(slots=True)
class Record:
    layout: Layout  # where the game starts
    variant: Variant = Variant.CLASSIC
    stock_rule: StockRule = _OF_THE_VARIANT
    seed: Seed | None = None
    moves: list[Move] = field(default_factory=list)
    result: Result | None = None
    header: dict[str, str] = field(default_factory=dict)  # the free keys: player, date, notes
    comments: list[Comment] = field(default_factory=list)
    spelled_out: bool = False  # whether the cards are written although there is a seed
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)
    marks: dict[int, str] = field(default_factory=dict)  # by the index of the move
    variations: dict[int, list[Variation]] = field(default_factory=dict)  # of the move replaced

    def __post_init__(self) -> None:
        if self.stock_rule is _OF_THE_VARIANT:
            self.stock_rule = Variant.read(self.variant).rules.stock_rule

    @property
    def rules(self) -> Rules:
        return rules_of(*read_rules(self.variant, self.stock_rule))

    def place_of(self, index: int) -> Place | None:
        """Where the move at this index stood in its file."""
        return _place_of(self.origin.moves, index)
