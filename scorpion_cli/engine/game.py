"""A game: a line of positions, with undo and redo, from and to a Record."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self, cast

from notation.checks import check_fields, check_line
from notation.deals import Seed, deal
from notation.errors import ScorpionError, UnreadableMoveError, require_type
from notation.language import _, ngettext
from notation.layout import Layout, as_tuples
from notation.limits import MAX_MOVES, many_moves
from notation.moves import Move, check_mark
from notation.record import Comment, Origin, Record, Variation, count_moves
from notation.rules import StockRule
from notation.variants import Result, Variant, read_rules
from notation.writing import format_version, step_text
from scorpion_cli.engine.annotations import Annotations, played_out
from scorpion_cli.engine.position import Position, Step, check_position, settled


class Game:
    """Make one with `from_seed`, `from_record` or `from_position`."""

    def __init__(self, record: Record) -> None:
        """A game at the start of a record, none of whose moves are played yet."""
        check_fields(record)
        layout = record.layout
        if layout is not record.origin.layout or not layout:
            layout = as_tuples(layout, record.rules)
        self._record = record
        self._notes = Annotations(record.comments)
        try:
            start = settled(layout, *read_rules(record.variant, record.stock_rule))
        except ScorpionError as error:
            origin = record.origin
            raise error.at(
                origin.place_of_key("columns", "rows"), origin.file, origin.game
            ) from None
        self._steps = [Step(start)]
        self._status: tuple[Step, Result] | None = None
        self._undone: list[Step] = []
        self.header = dict(record.header)  # the free keys: player, date, notes

    @classmethod
    def from_seed(
        cls, seed: Seed, variant: str = Variant.CLASSIC, stock_rule: str | None = None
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
        if (
            at is None
            and not (record.marks or record.variations)
            and _has_played(game, record.moves)
        ):
            _check_end(game, record)
        else:
            deque(follow(game, record, at), maxlen=0)
        return game

    @property
    def seed(self) -> Seed | None:
        return self._record.seed

    @property
    def position(self) -> Position:
        return self._steps[-1].position

    @property
    def status(self) -> Result:
        step = self._steps[-1]
        if self._status is None or self._status[0] is not step:  # it is asked for several times
            self._status = step, step.position.status
        return self._status[1]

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

    @property
    def marks(self) -> dict[int, str]:
        """By the index of the move, from 0."""
        return {index: mark for index, mark in self._notes.marks.items() if index < self.moves_made}

    @property
    def variations(self) -> dict[int, list[Variation]]:
        """By the index of the move that they replace."""
        standing = (item for item in self._notes.variations.items() if item[0] < self.moves_made)
        return {index: list(variations) for index, variations in standing}

    def play(self, move: Move | str, comment: str | None = None) -> Step:
        """Make a move. A refused one raises an error and changes nothing."""
        step = self.position.play(move)
        if self.moves_made + self._notes.side_moves >= MAX_MOVES:
            raise many_moves()
        if comment is not None:
            require_type("comment", comment, str)
        self._notes.cut(self.moves_made)
        if comment is not None:
            self._notes.add_comment(beside_move(comment, self.moves_made))
        self._undone.clear()
        self._steps.append(step)
        return step

    def mark(self, mark: str) -> None:
        """Give the last move a mark, such as `!` or `??`."""
        check_mark(mark)
        self._notes.add_mark(self._last_index(), mark)

    def add_variation(self, variation: Variation | Iterable[Move | str]) -> None:
        """Note moves that could have been made in the place of the last one."""
        index = self._last_index()
        if not isinstance(variation, Variation):
            require_type("variation", variation, Variation, list, tuple)
            variation = Variation(cast("list[Move]", list(variation)))
        check_line(variation, len(self.position.columns), depth=1)
        if self.moves_made + self._notes.side_moves + count_moves(variation) > MAX_MOVES:
            raise many_moves()
        self._notes.add_variation(index, played_out(variation, self._steps[index].position))

    def branch(self, index: int, number: int = 0) -> "Game":
        """A new game that leaves this one at the move with this index, along a variation of it."""
        require_type("index", index, int)
        require_type("number", number, int)
        variations = self.variations.get(index, [])
        if not 0 <= number < len(variations):
            raise ScorpionError("bad-call", _("there is no such variation"))
        record, line = self.to_record(), variations[number]
        comments = [c for c in record.comments if c.position <= index]
        comments += (c._replace(anchor=index + (c.position - c.inline)) for c in line.comments)
        marks = {at: mark for at, mark in record.marks.items() if at < index}
        return Game.from_record(
            replace(
                record,
                moves=record.moves[:index] + line.moves,
                result=None,
                comments=comments,
                marks=marks | {index + at: mark for at, mark in line.marks.items()},
                variations={index + at: others for at, others in line.variations.items()},
            )
        )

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
            comments=self._notes.comments_up_to(self.moves_made),
            origin=Origin(),
            marks=self.marks,
            variations=self.variations,
        )

    def _last_index(self) -> int:
        if not self.moves_made:
            raise UnreadableMoveError("bad-move", _("no move has been made yet"))
        return self.moves_made - 1


def beside_move(text: str, index: int) -> Comment:
    return Comment(f" {text.strip()}", index, inline=True)


def add_comment(game: Game, text: str) -> None:
    """A comment on a line of its own, after the moves made so far."""
    game._notes.add_comment(Comment(text, game.moves_made))


def text_at(game: Game, moves_made: int, mark: str | None = None) -> str:
    """The lines of a game's record for one move that stands, or for the start."""
    notes = game._notes
    comments = [c for c in notes.comments_at(moves_made) if isinstance(c.anchor, int)]
    index = moves_made - 1
    mark = mark or notes.marks.get(index, "")
    return step_text(game._steps[moves_made].move, comments, mark, notes.variations.get(index, ()))


def restate(game: Game, layout: Layout) -> None:
    """Play the moves again from the same start with other cards named, as a table is learnt."""
    moves, record = game.moves, replace(game._record, layout=layout)
    game._record, game._steps = record, [Game(record).last_step]
    for move in moves:
        game._steps.append(game.position.play(move))
    game._undone.clear()


def beside_last_move(game: Game) -> tuple[str, list[Variation]]:
    """Its mark and its variations."""
    index = game.moves_made - 1
    return game._notes.marks.get(index, ""), game._notes.variations.get(index, [])


def version_of(game: Game) -> int:
    """The format of its record, without the cost of making that."""
    has_tree = game._notes.first < game.moves_made
    return 2 if has_tree else format_version(replace(game._record, marks={}, variations={}))


def as_stated(game: Game) -> Record:
    """The record of a game that was read and played to its end: with a result if it had one."""
    return replace(game._record, moves=list(game.moves), variations=game.variations)


def numbered_deal(seed: Seed, variant: Variant, stock_rule: StockRule) -> Record:
    layout = deal(seed, variant)
    return Record(layout, variant, stock_rule, seed, origin=Origin(layout=layout))


def follow(game: Game, record: Record, at: int | None = None) -> Iterator[Step]:
    """Play a record's moves in a game at its start, a step at a time, and check its result."""
    origin = record.origin
    count = moves_to_play(record, at)
    steps = game._steps
    step = steps[-1]
    has_tree = bool(record.marks or record.variations)
    try:
        for move in record.moves[:count]:
            step = step.position.play(move)
            steps.append(step)
            if has_tree:
                _annotate(game, record, len(steps) - 2)
            yield step
    except ScorpionError as error:
        raise error.at(record.place_of(game.moves_made), origin.file, origin.game) from None
    if at is None or (count == len(record.moves) and not origin.fault):
        _check_end(game, record)


def _has_played(game: Game, moves: list[Move]) -> bool:
    """The short way through a plain game. After a refusal `follow` starts again, to place it."""
    step, play = game._steps[0], Position.play
    try:
        game._steps += [step := play(step[0], move) for move in moves]
    except ScorpionError:
        return False
    return True


def _check_end(game: Game, record: Record) -> None:
    origin = record.origin
    if origin.fault:
        raise origin.fault
    if record.result and record.result != game.status:
        raise ScorpionError(
            "wrong-result",
            _(
                "the header says {stated}, but the moves lead to {found}",
                stated=record.result,
                found=game.status,
            ),
            _("correct the result, or check that no move is missing"),
        ).at(origin.place_of_key("result"), origin.file, origin.game)


def _annotate(game: Game, record: Record, index: int) -> None:
    if index in record.marks:
        game._notes.add_mark(index, record.marks[index])
    for variation in record.variations.get(index, ()):
        game._notes.add_variation(index, played_out(variation, game._steps[index].position))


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
