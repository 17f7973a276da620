"""A game: a line of positions, with undo and redo, from and to a Record."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from notation.deals import deal
from notation.errors import ScorpionError, counted
from notation.layout import is_opening
from notation.limits import MANY_MOVES, MAX_MOVES, too_large
from notation.moves import Move
from notation.record import Comment, Origin, Record
from notation.variants import Result, StockRule, Variant
from scorpion_cli.engine.position import Position, Step


class Game:
    """Make one with `from_seed` or `from_record`."""

    def __init__(self, record: Record) -> None:
        """A game at the start of a record, none of whose moves are played yet."""
        self._record = record
        self._comments = record.comments
        try:
            start = Position.from_layout(record.layout, record.variant, record.stock_rule)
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
        cls, seed: int, variant: str = Variant.CLASSIC, stock_rule: str = StockRule.WHEN_STUCK
    ) -> Self:
        return cls(numbered_deal(seed, Variant.read(variant), StockRule.read(stock_rule)))

    @classmethod
    def from_record(cls, record: Record, at: int | None = None) -> Self:
        """Play a record's moves: all, or the first `at`. A negative `at` counts from the end."""
        game = cls(record)
        for _ in follow(game, record, at):
            pass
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
            raise too_large(MANY_MOVES)
        if self._comments:
            self._comments = self._standing_comments()
        if comment is not None:
            beside = Comment(f" {comment.strip()}", self.moves_made, inline=True)
            self._comments = [*self._comments, beside]
        self._undone.clear()
        self._steps.append(step)
        return step

    def undo(self, count: int = 1) -> None:
        if not self.moves_made:
            raise ScorpionError("bad-command", "there is no move to undo")
        if not 1 <= count <= self.moves_made:
            made = counted(self.moves_made, "move")
            raise ScorpionError("bad-command", f"cannot undo {count} of the {made} made")
        for _ in range(count):
            self._undone.append(self._steps.pop())

    def redo(self) -> Step:
        if not self._undone:
            raise ScorpionError("bad-command", "there is no undone move to redo")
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
            comments=self._standing_comments(),
            origin=Origin(),
        )

    def _standing_comments(self) -> list[Comment]:
        made = self.moves_made
        return [
            c for c in self._comments if isinstance(c.anchor, str) or c.anchor + c.inline <= made
        ]


def numbered_deal(seed: int, variant: Variant, stock_rule: StockRule) -> Record:
    return Record(deal(seed, variant), variant, stock_rule, seed)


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
            f"the header says {record.result}, but after its moves the game is {game.status}",
            "correct the result, or check that no move is missing",
        ).at(origin.place_of_key("result"), origin.file, origin.game)


def moves_to_play(record: Record, at: int | None) -> int:
    total = len(record.moves)
    if at is None:
        return total
    if record.origin.fault and not 0 <= at <= total:
        raise record.origin.fault
    if not -total <= at <= total:
        message = f"there is no position {at}: the game has {counted(total, 'move')}"
        raise ScorpionError("bad-call", message).at(None, record.origin.file, record.origin.game)
    return at if at >= 0 else total + at


def under_rules(record: Record, variant: Variant | None, stock_rule: StockRule | None) -> Record:
    """The record under other rules. An opening deal is turned face down anew."""
    variant, stock_rule = variant or record.variant, stock_rule or record.stock_rule
    if (variant, stock_rule) == (record.variant, record.stock_rule):
        return record
    layout = record.layout
    if variant is not record.variant and is_opening(layout):
        layout = layout._replace(face_down=variant.face_down)
        if any(not card.rank for c, down in zip(*layout[:2], strict=True) for card in c[down:]):
            origin = record.origin
            raise ScorpionError(
                "unknown-cards", f"{variant} deals a card face up that is given as ??"
            ).at(origin.place_of_key("columns", "rows"), origin.file, origin.game)
    # The stated result was reached under the old rules.
    return replace(record, layout=layout, variant=variant, stock_rule=stock_rule, result=None)
