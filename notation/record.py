"""A game as a file holds it. A deal file, a snapshot and a game record are all a Record."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from notation.deals import check_seed
from notation.errors import Place, ScorpionError, require_type
from notation.layout import Layout, as_tuples
from notation.moves import Move, check_columns
from notation.rules import Rules, StockRule
from notation.syntax.tokens import Line, Token, read_move
from notation.variants import Result, Variant, read_rules, rules_of

_OF_THE_VARIANT: Any = None
TOP = ""  # the anchor of comments above the header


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


@dataclass(slots=True)
class Origin:
    """Where a record was read, for the errors that playing it may raise."""

    file: str | None = None
    game: int = 1
    keys: dict[str, tuple[int, str]] = field(default_factory=dict)  # line number and text
    moves: list[tuple[int, Line, Token]] = field(default_factory=list)
    layout: Layout | None = None  # as it was read, and so checked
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
    seed: int | None = None
    moves: list[Move] = field(default_factory=list)
    result: Result | None = None
    header: dict[str, str] = field(default_factory=dict)  # the free keys: player, date, notes
    comments: list[Comment] = field(default_factory=list)
    spelled_out: bool = False  # whether the cards are written although there is a seed
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.stock_rule is _OF_THE_VARIANT:
            self.stock_rule = Variant.read(self.variant).rules.stock_rule

    @property
    def rules(self) -> Rules:
        return rules_of(*read_rules(self.variant, self.stock_rule))

    def place_of(self, index: int) -> Place | None:
        """Where the move at this index stood in its file."""
        require_type("index", index, int)
        if not 0 <= index < len(self.origin.moves):
            return None
        number, line, token = self.origin.moves[index]
        return line.place(number, token)


def check_record(record: Record) -> None:
    """Refuse a record, perhaps made or changed by a program, that no file could hold."""
    check_fields(record)
    rules = record.rules
    if record.result is not None:
        Result.read(record.result)
    if record.seed is None or record.spelled_out:
        as_tuples(record.layout, rules)
    for key, value in record.header.items():
        require_type("header key", key, str)
        require_type(f"header[{key!r}]", value, str)
    for move in record.moves:
        read_move(str(move), rules.columns)
        if isinstance(move, Move) and 0 in move:  # which its text would leave out
            check_columns(move, rules.columns)


def check_fields(record: Record) -> None:
    require_type("record", record, Record)
    require_type("header", record.header, dict)
    require_type("moves", record.moves, list, tuple)
    require_type("comments", record.comments, list, tuple)
    require_type("origin", record.origin, Origin)
    if record.seed is not None:
        check_seed(record.seed)
    for comment in record.comments:
        require_type("comment", comment, Comment)
        require_type("text", comment.text, str)
        require_type("anchor", comment.anchor, str, int)
