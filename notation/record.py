"""A game as a file holds it. A deal file, a snapshot and a game record are all a Record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from notation.deals import Seed, check_seed
from notation.errors import (
    MAX_VARIATION_DEPTH,
    Place,
    ScorpionError,
    bad_call,
    bad_file,
    deep_variation,
    quoted,
    require_type,
)
from notation.language import _
from notation.layout import Layout
from notation.moves import Move, check_columns, check_mark
from notation.syntax.spelling import as_name
from notation.syntax.tokens import Token, read_move
from notation.variants import Result, Rules, StockRule, Variant, read_rules, rules_of

_VARIANTS_DEFAULT: Any = None
RESIGNED = "resigned"  # the free key `outcome` of a game that was given up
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


def comment_in(number: int, line: str, text: str, anchor: str | int, inline: bool) -> Comment:
    """The comment whose `text` ends this line of a file."""
    place = Place(number, len(line.rstrip()) - len(text), len(text) + 1, line)
    return Comment(text, anchor, inline, place)


class Nested(str):
    """A free header value that was a list or a mapping, as one line of YAML."""


MoveSource = tuple[int, str, Token]  # where a move was read: the line's number and text


@dataclass(slots=True)
class Variation:
    """Moves that could be played instead of one move of a game, with fields as in `Record`."""

    moves: list[Move] = field(default_factory=list)
    marks: dict[int, str] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)
    variations: dict[int, list["Variation"]] = field(default_factory=dict)
    spots: list[MoveSource] = field(default_factory=list, compare=False, repr=False)

    def place_of(self, index: int) -> Place | None:
        """Where the move at this index stood in its file."""
        require_type("index", index, int)
        if not 0 <= index < len(self.spots):
            return None
        number, text, token = self.spots[index]
        return Place(number, token.column, token.width, text)


@dataclass(slots=True)
class Origin:
    """Where a record was read, for the errors that playing it may raise."""

    file: str | None = None
    game: int = 1
    keys: dict[str, tuple[int, str]] = field(default_factory=dict)  # line number and text
    moves: list[MoveSource] = field(default_factory=list)
    layout: Layout | None = None  # the layout that the reader checked; another needs checking
    how_read: str | None = None  # the notice that says how a pasted board was read
    warnings: tuple[str, ...] = ()  # about text that was read, but may be a mistake
    faults: Sequence[ScorpionError] = ()  # unreadable text; the record's moves end at the first
    whole: Variation | None = None  # then these are all of its moves, with `UNREADABLE` among them
    is_save: bool = False  # whether it was made from a save of PySolFC

    @property
    def fault(self) -> ScorpionError | None:
        return self.faults[0] if self.faults else None

    def place_of_key(self, *names: str) -> Place | None:
        """The line of the first of these keys that the header has."""
        return next((whole_line(*self.keys[name]) for name in names if name in self.keys), None)


def cannot_follow(number: int, cause: str) -> ScorpionError:
    message = _(
        "our rules cannot follow this PySolFC save at move {number}: {cause}",
        number=number,
        cause=cause,
    )
    return bad_file(message)


def whole_line(number: int, text: str) -> Place:
    start = len(text) - len(text.lstrip())
    return Place(number, start + 1, max(1, len(text.strip())), text)


def text_at(place: Place) -> str:
    return place.text[place.column - 1 :][: place.width]


@dataclass(slots=True)
class Record:
    """One game: the layout that it starts from, its rules, its moves, and its annotations.

    `header` holds the free keys, such as `player`. `marks` and `variations` are keyed by the index
    of their move. Making one checks only the variant; `format_game` checks the rest.
    """

    layout: Layout
    variant: Variant = Variant.CLASSIC
    stock_rule: StockRule = _VARIANTS_DEFAULT
    seed: Seed | None = None
    moves: list[Move] = field(default_factory=list)
    result: Result | None = None
    header: dict[str, str] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)
    spelled_out: bool = False  # whether the cards are written although there is a seed
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)
    marks: dict[int, str] = field(default_factory=dict)
    variations: dict[int, list[Variation]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.stock_rule is _VARIANTS_DEFAULT:
            self.stock_rule = Variant.read(self.variant).rules.stock_rule

    @property
    def rules(self) -> Rules:
        return rules_of(*read_rules(self.variant, self.stock_rule))

    def place_of(self, index: int) -> Place | None:
        """Where the move at this index stood in its file."""
        return Variation(spots=self.origin.moves).place_of(index)


def by_name(header: dict[str, str]) -> dict[str, str]:
    """The free keys as `as_name` spells them."""
    return {as_name(key): text for key, text in header.items()}


def check_player_name(name: str) -> str:
    """Give a name without the spaces around it. One with bytes that are no text is refused."""
    if re.search("[\ud800-\udfff]", name):
        message = _("the player's name {name} is not valid text", name=quoted(name))
        raise bad_call(message, _("type it again, in a terminal that uses UTF-8"))
    return name.strip()


def is_resigned(status: Result, header: dict[str, str]) -> bool:
    return status is Result.PLAYING and as_name(by_name(header).get("outcome", "")) == RESIGNED


def without_outcome(header: dict[str, str]) -> dict[str, str]:
    """Give a header less the free keys that say how its game was given up."""
    return {key: text for key, text in header.items() if as_name(key) not in ("outcome", "forfeit")}


def all_variations(line: Record | Variation) -> Iterator[Variation]:
    for variation in chain.from_iterable(line.variations.values()):
        yield variation
        yield from all_variations(variation)


def copied(line: Variation) -> Variation:
    """A copy that shares nothing which can be changed."""
    parts = line.moves.copy(), line.marks.copy(), line.comments.copy()
    return Variation(*parts, copied_variations(line.variations), line.spots.copy())


def copied_variations(variations: dict[int, list[Variation]]) -> dict[int, list[Variation]]:
    return {index: list(map(copied, each)) for index, each in variations.items()}


def count_moves(line: Record | Variation) -> int:
    return len(line.moves) + sum(len(variation.moves) for variation in all_variations(line))


def check_line(line: Record | Variation, columns: int, depth: int = 0) -> None:
    """For moves that a program made or changed, and so have not been through the reader."""
    if depth > MAX_VARIATION_DEPTH:
        raise deep_variation()
    _check_tree_fields(line)
    for move in line.moves:
        read_move(str(move), columns)
        if isinstance(move, Move) and 0 in move:  # str() would drop a column 0 unchecked
            check_columns(move, columns)
    annotated = {*line.marks, *line.variations}
    if (depth and not line.moves) or not annotated <= {*range(len(line.moves))}:
        raise ScorpionError("bad-move", _("a mark or a variation has no move"))
    for variations in line.variations.values():
        require_type("variations", variations, list, tuple)
        for variation in variations:
            require_type("variation", variation, Variation)
            check_line(variation, columns, depth + 1)


def check_fields(record: Record) -> None:
    require_type("record", record, Record)
    require_type("header", record.header, dict)
    require_type("origin", record.origin, Origin)
    if record.seed is not None:
        check_seed(record.seed)
    _check_tree_fields(record)


def _check_tree_fields(line: Record | Variation) -> None:
    require_type("moves", line.moves, list, tuple)
    require_type("comments", line.comments, list, tuple)
    require_type("marks", line.marks, dict)
    require_type("variations", line.variations, dict)
    for mark in line.marks.values():
        check_mark(mark)
    for comment in line.comments:
        require_type("comment", comment, Comment)
        require_type("text", comment.text, str)
        require_type("anchor", comment.anchor, str, int)
