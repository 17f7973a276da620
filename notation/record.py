"""A game as a file holds it. A bare deal, a saved position and a played game are all a `Record`.

    seed: 42        The header gives the start, and the rules.
    ---
    2d-7!  # good   This is the move at index 0, with a mark and an inline comment.
    (3h-6 5d-2)     A variation could have been played instead of the move before it.
    5d-2

A record is flat: its marks, comments and variations refer to a move by its index. A line of
moves is either a variation or the main line, which is the game as it was played. A free key is a
key of the header that the format does not define, such as `player`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from notation.arguments import require_type
from notation.deals import Seed, check_seed
from notation.exceptions import ScorpionError
from notation.language import _
from notation.layout import Layout
from notation.limits import MAX_VARIATION_DEPTH, deep_variation
from notation.moves import Move, check_columns, check_mark
from notation.places import Place, whole_line
from notation.result import Result
from notation.rules import Rules, StockRule
from notation.syntax.token_types import Token
from notation.syntax.tokenizer import read_move
from notation.variants import Variant, read_rules, rules_of

FORMAT_VERSION = 2
"""The value of the key `scorpion` that is written, and the highest that is read."""
TOP = ""
"""The `Comment.anchor` of the comments above a header, or above a variation."""
# A record that is given no stock rule takes that of its variant.
_STOCK_RULE_OF_THE_VARIANT: Any = None


class Comment(NamedTuple):
    """A comment, tied to what it stands above or beside."""

    text: str
    """All that follows the `#`."""
    anchor: str | int
    """What the comment is tied to: a header key, `columns/N` for the column at index N, or the
    index of a move. The index after the last move anchors the comments that close a game.
    """
    inline: bool = False
    """Whether the comment stands beside its anchor, and not above it."""
    place: Place | None = None

    @property
    def position(self) -> int:
        """How many moves lead to the position that the comment is about."""
        if not isinstance(self.anchor, int):
            return 0
        return self.anchor + 1 if self.inline else self.anchor


def comment_in(number: int, line: str, text: str, anchor: str | int, *, inline: bool) -> Comment:
    """The comment whose `text` ends `line`, which is line `number` of a file."""
    place = Place(number, len(line.rstrip()) - len(text), len(text) + 1, line)
    return Comment(text, anchor, inline, place)


class Nested(str):
    """The value of a free key that was a list or a mapping, as one line of YAML."""


MoveSource = tuple[int, str, Token]
"""Where a move was read: the number and the text of its line, and its token in that line.

The reader makes one for every move, and a plain tuple is far quicker to make than a `Place`.
"""


@dataclass(slots=True)
class Variation:
    """Moves that could be played instead of one move of a game, with fields as in `Record`."""

    moves: list[Move] = field(default_factory=list)
    marks: dict[int, str] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)
    variations: dict[int, list["Variation"]] = field(default_factory=dict)
    spots: list[MoveSource] = field(default_factory=list, compare=False, repr=False)
    """Where each move was read, if the variation comes from a file."""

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
    """The number of the game in its file, counting from 1."""
    keys: dict[str, tuple[int, str]] = field(default_factory=dict)
    """For each key of the header, the number and the text of its line."""
    moves: list[MoveSource] = field(default_factory=list)
    """Where each move of the main line was read."""
    layout: Layout | None = None
    """The layout that the reader checked. If the record has another, that one needs checking."""
    how_read: str | None = None
    """The notice that says how a pasted board was read."""
    warnings: tuple[str, ...] = ()
    """Warnings about text that was read, but may be a mistake."""
    faults: Sequence[ScorpionError] = ()
    """The errors for text among the moves that cannot be read. The moves end at the first."""
    whole: Variation | None = None
    """If there are faults, all of the game's moves, with `UNREADABLE` for each bad one."""
    is_save: bool = False
    """Whether the record was made from a game saved by the solitaire program PySolFC."""

    @property
    def fault(self) -> ScorpionError | None:
        return self.faults[0] if self.faults else None

    def place_of_key(self, *names: str) -> Place | None:
        """The line of the first of these keys that the header has."""
        for name in names:
            if name in self.keys:
                return whole_line(*self.keys[name])
        return None


@dataclass(slots=True)
class Record:
    """One game: the layout that it starts from, its rules, its moves, and its annotations.

    `header` holds the keys that the format does not define, such as `player`. `marks` and
    `variations` are keyed by the index of their move. Making a record checks only the variant;
    `format_game` checks the rest.
    """

    layout: Layout
    variant: Variant = Variant.CLASSIC
    stock_rule: StockRule = _STOCK_RULE_OF_THE_VARIANT
    seed: Seed | None = None
    moves: list[Move] = field(default_factory=list)
    result: Result | None = None
    header: dict[str, str] = field(default_factory=dict)
    comments: list[Comment] = field(default_factory=list)
    spelled_out: bool = False
    """Whether the cards are written although there is a seed."""
    origin: Origin = field(default_factory=Origin, compare=False, repr=False)
    marks: dict[int, str] = field(default_factory=dict)
    variations: dict[int, list[Variation]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.stock_rule is _STOCK_RULE_OF_THE_VARIANT:
            self.stock_rule = Variant.read(self.variant).rules.stock_rule

    @property
    def rules(self) -> Rules:
        return rules_of(*read_rules(self.variant, self.stock_rule))

    def place_of(self, index: int) -> Place | None:
        """Where the move at this index stood in its file."""
        return Variation(spots=self.origin.moves).place_of(index)


def all_variations(line: Record | Variation) -> Iterator[Variation]:
    """The variations of a line at every depth, each before those inside it."""
    for variation in chain.from_iterable(line.variations.values()):
        yield variation
        yield from all_variations(variation)


def copied(line: Variation) -> Variation:
    """A copy that shares no mutable part with the original."""
    return Variation(
        moves=line.moves.copy(),
        marks=line.marks.copy(),
        comments=line.comments.copy(),
        variations={index: list(map(copied, each)) for index, each in line.variations.items()},
        spots=line.spots.copy(),
    )


def count_moves(line: Record | Variation) -> int:
    """Count the moves of a line, with those of all its variations."""
    return len(line.moves) + sum(len(variation.moves) for variation in all_variations(line))


def check_line(line: Record | Variation, columns: int, depth: int = 0) -> None:
    """Check moves that a caller of the API made or changed, and so were not checked when read."""
    if depth > MAX_VARIATION_DEPTH:
        raise deep_variation()
    _check_tree_fields(line)
    for move in line.moves:
        # The move is read only to raise the error for a bad one.
        read_move(str(move), columns)
        # The text of a move leaves out a column 0, so reading that text did not check it.
        if isinstance(move, Move) and 0 in move:
            check_columns(move, columns)
    annotated = {*line.marks, *line.variations}
    is_empty_variation = depth > 0 and not line.moves
    if is_empty_variation or not annotated.issubset(range(len(line.moves))):
        raise ScorpionError("bad-move", _("a mark or a variation has no move"))
    for variations in line.variations.values():
        require_type("variations", variations, list, tuple)
        for variation in variations:
            require_type("variation", variation, Variation)
            check_line(variation, columns, depth + 1)


def check_fields(record: Record) -> None:
    """Check the seed, the marks and the types of the fields, in a record from an API caller."""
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
