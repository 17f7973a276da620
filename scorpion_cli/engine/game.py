"""A game: a line of positions, with undo and redo, from and to a Record."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Self

from notation.deals import deal
from notation.errors import ScorpionError, require_type
from notation.language import _, ngettext
from notation.layout import as_tuples
from notation.limits import MAX_MOVES, many_moves
from notation.moves import Move
from notation.record import Comment, Origin, Record, check_fields
from notation.rules import StockRule
from notation.variants import Result, Variant, read_rules
from notation.writing import step_text
from scorpion_cli.engine.position import Position, Step, check_position, settled

_POSITION = attrgetter("position")


class Game:
    """Make one with `from_seed`, `from_record` or `from_position`."""

    def __init__(self, record: Record) -> None:
        """A game at the start of a record, none of whose moves are played yet."""
        check_fields(record)
        layout = record.layout
        if layout is not record.origin.layout or not layout:
            layout = as_tuples(layout, record.rules)
        self._record = record
        # In the order of play, so that those of undone moves can be cut off the end.
        self._comments = sorted(record.comments, key=_POSITION)
        try:
            start = settled(layout, *read_rules(record.variant, record.stock_rule))
        except ScorpionError as error:
            origin = record.origin
            raise error.at(
                origin.place_of_key("columns", "rows"), origin.file, origin.game
            ) from None
        self._steps = [Step(start)]
        self._undone: list[Step] = []
        self.header = dict(record.header)  # the free keys: player, date, notes

    @classmethod
    def from_seed(
        cls, seed: int, variant: str = Variant.CLASSIC, stock_rule: str | None = None
    ) -> Self:
        return cls(numbered_deal(seed, *read_rules(variant, stock_rule)))

    @classmethod
    def from_position(cls, position: Position) -> Self:
        """A game that starts at this position."""
        check_position(position)
        return cls(Record(position.layout, position.variant, position.stock_rule))

    @classmethod
    def from_record(cls, record: Record, at: int | None = None) -> Self:
        """Play a record's moves: all, or the first `at`. A negative `at` counts from the end."""
        game = cls(record)
        deque(follow(game, record, at), maxlen=0)
        return game

    @property
    def seed(self) -> int | None:
        return self._record.seed

    @property
    def position(self) -> Position:
        return self._steps[-1].position

    @property
    def status(self) -> Result:
        return self.position.status

    @property
    def steps(self) -> tuple[Step, ...]:
        """The start, then a step for each move that stands."""
        return tuple(self._steps)

    @property
    def last_step(self) -> Step:
        return self._steps[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self._steps if step.move is not None)

    @property
    def moves_made(self) -> int:
        return len(self._steps) - 1

    def play(self, move: Move | str, comment: str | None = None) -> Step:
        """Make a move. A refused one raises an error and changes nothing."""
        step = self.position.play(move)
        if self.moves_made >= MAX_MOVES:
            raise many_moves()
        if comment is not None:
            require_type("comment", comment, str)
        if self._comments:
            del self._comments[self._comments_up_to(self.moves_made) :]
        if comment is not None:
            self._comments.append(beside_move(comment, self.moves_made))
        self._undone.clear()
        self._steps.append(step)
        return step

    def undo(self, count: int = 1) -> None:
        require_type("count", count, int)
        if not self.moves_made:
            raise ScorpionError("bad-command", _("there is no move to undo"))
        if not 1 <= count <= self.moves_made:
            message = ngettext(
                "cannot undo {wanted} of the {count} move made",
                "cannot undo {wanted} of the {count} moves made",
                self.moves_made,
                wanted=count,
            )
            raise ScorpionError("bad-command", message)
        self._undone += reversed(self._steps[-count:])
        del self._steps[-count:]

    def redo(self) -> Step:
        if not self._undone:
            raise ScorpionError("bad-command", _("there is no undone move to redo"))
        self._steps.append(self._undone.pop())
        return self._steps[-1]

    def restart(self) -> None:
        """Undo every move."""
        if self.moves_made:
            self.undo(self.moves_made)

    def to_record(self) -> Record:
        """The line that stands, with its header, its comments and its result."""
        return replace(
            self._record,
            moves=list(self.moves),
            result=self.status,
            header=dict(self.header),
            comments=self._comments[: self._comments_up_to(self.moves_made)],
            origin=Origin(),
        )

    def _comments_up_to(self, position: int) -> int:
        return bisect_right(self._comments, position, key=_POSITION)


def beside_move(text: str, index: int) -> Comment:
    return Comment(f" {text.strip()}", index, inline=True)


def add_comment(game: Game, text: str) -> None:
    """A comment on a line of its own, after the moves made so far."""
    game._comments.insert(game._comments_up_to(game.moves_made), Comment(text, game.moves_made))


def text_at(game: Game, moves_made: int) -> str:
    """The lines of a game's record for one move that stands, or for the start."""
    comments = game._comments[
        game._comments_up_to(moves_made - 1) : game._comments_up_to(moves_made)
    ]
    in_body = [comment for comment in comments if isinstance(comment.anchor, int)]
    return step_text(game._steps[moves_made].move, in_body)


def numbered_deal(seed: int, variant: Variant, stock_rule: StockRule) -> Record:
    layout = deal(seed, variant)
    return Record(layout, variant, stock_rule, seed, origin=Origin(layout=layout))


def follow(game: Game, record: Record, at: int | None = None) -> Iterator[Step]:
    """Play a record's moves in a game at its start, a step at a time, and check its result."""
    origin = record.origin
    count = moves_to_play(record, at)
    steps = game._steps
    step = steps[-1]
    try:
        for move in record.moves[:count]:
            step = step.position.play(move)
            steps.append(step)
            yield step
    except ScorpionError as error:
        raise error.at(record.place_of(game.moves_made), origin.file, origin.game) from None
    if origin.fault and at is None:
        raise origin.fault
    is_whole = count == len(record.moves) and not origin.fault
    if is_whole and record.result and record.result != game.status:
        raise ScorpionError(
            "wrong-result",
            _(
                "the header says {stated}, but the moves lead to {found}",
                stated=record.result,
                found=game.status,
            ),
            _("correct the result, or check that no move is missing"),
        ).at(origin.place_of_key("result"), origin.file, origin.game)


def moves_to_play(record: Record, at: int | None) -> int:
    total = len(record.moves)
    if at is None:
        return total
    require_type("at", at, int)
    if record.origin.fault and not 0 <= at <= total:
        raise record.origin.fault
    if not -total <= at <= total:
        message = ngettext(
            "there is no position {at}: the game has {count} move",
            "there is no position {at}: the game has {count} moves",
            total,
            at=at,
        )
        raise ScorpionError("bad-call", message).at(None, record.origin.file, record.origin.game)
    return at if at >= 0 else total + at
