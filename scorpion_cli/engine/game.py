"""A game: a line of positions, with undo and redo, from and to a Record."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple, Self, cast

from notation.cards import Card
from notation.deals import Seed, deal, read_seed
from notation.errors import (
    MAX_MOVES,
    MAX_VARIATION_DEPTH,
    ScorpionError,
    bad_call,
    bad_command,
    bad_move,
    deep_variation,
    many_moves,
    require_type,
)
from notation.language import _, ngettext
from notation.layout import Layout, as_tuples, renamed
from notation.moves import DEAL, Move, check_mark
from notation.record import (
    Comment,
    Origin,
    Record,
    Variation,
    all_variations,
    cannot_follow,
    check_fields,
    check_line,
    copied_variations,
    count_moves,
    is_resigned,
    without_ending,
)
from notation.variants import Result, StockRule, Variant, read_rules
from notation.writing.board import board_text, title
from scorpion_cli.engine.position import (
    MoveKind,
    Position,
    Step,
    check_position,
    kind_of_legal,
    settled,
)

_POSITION = attrgetter("position")


class Annotations:
    """An undone move's annotations are kept for `redo`, until another move takes its place."""

    __slots__ = ("comments", "last", "marks", "side_moves", "variations")

    def __init__(self, comments: list[Comment]) -> None:
        self.comments = sorted(comments, key=_POSITION)  # so that the undone ones are at the end
        self.marks: dict[int, str] = {}
        self.variations: dict[int, list[Variation]] = {}
        self.side_moves = 0
        self.last = -1  # no mark or variation has a higher index

    def copy(self) -> "Annotations":
        twin = copy(self)
        twin.comments, twin.marks = self.comments.copy(), self.marks.copy()
        twin.variations = copied_variations(self.variations)
        return twin

    def add_comment(self, comment: Comment) -> None:
        self.comments.insert(self._end_of(comment.position), comment)

    def add_mark(self, index: int, mark: str) -> None:
        self.marks[index] = mark
        self.last = max(self.last, index)

    def add_variation(self, index: int, variation: Variation) -> None:
        self.variations.setdefault(index, []).append(variation)
        self.side_moves += count_moves(variation)
        self.last = max(self.last, index)

    def cut(self, moves_made: int) -> None:
        """Forget all that belongs to later moves."""
        if self.comments:
            del self.comments[self._end_of(moves_made) :]
        for index in range(moves_made, self.last + 1):
            self.marks.pop(index, None)
            self.side_moves -= sum(map(count_moves, self.variations.pop(index, ())))
        self.last = min(self.last, moves_made - 1)

    def comments_up_to(self, moves_made: int) -> list[Comment]:
        return self.comments[: self._end_of(moves_made)]

    def comments_at(self, moves_made: int) -> list[Comment]:
        return self.comments[self._end_of(moves_made - 1) : self._end_of(moves_made)]

    def _end_of(self, position: int) -> int:
        return bisect_right(self.comments, position, key=_POSITION)


def played_out(variation: Variation, position: Position, depth: int = 1) -> Variation:
    """A copy with each move in its written form. Any that is illegal from here raises."""
    if depth > MAX_VARIATION_DEPTH:
        raise deep_variation()
    played = Variation([], dict(variation.marks), list(variation.comments), {}, variation.spots)
    for index, move in enumerate(variation.moves):
        try:
            step = position.play(move)
        except ScorpionError as error:
            raise error.at(variation.place_of(index)) from None
        played.moves.append(step.move or move)
        if others := variation.variations.get(index):
            played.variations[index] = [played_out(other, position, depth + 1) for other in others]
        position = step.position
    return played


class NotedMove(NamedTuple):
    """A move and all that a record holds with it. With no move, it is comments alone."""

    move: Move | None
    comments: list[Comment]
    mark: str = ""
    variations: Sequence[Variation] = ()


class Game:
    """A start and the moves made from it, with their marks, comments and variations.

    Make one with `from_seed`, `from_record` or `from_position`. Whatever is refused raises
    `ScorpionError`, and changes nothing.

    >>> game = Game.from_seed(42)
    >>> game.play("2d").move
    <Move 2d-7>
    >>> game.undo()
    >>> game.moves_made
    0
    """

    def __init__(self, record: Record) -> None:
        """A game at the start of a record, none of whose moves are played yet."""
        check_fields(record)
        layout = record.layout
        if layout is not record.origin.layout or not layout:
            layout = as_tuples(layout, record.rules)
        self._record = up_to_its_loss(record)
        self._notes = Annotations(record.comments)
        try:
            start = settled(layout, *read_rules(record.variant, record.stock_rule))
        except ScorpionError as error:
            place = record.origin.place_of_key("columns", "rows")
            raise error.at(place, record.origin.file, record.origin.game) from None
        self._steps = [Step(start)]
        self._status: tuple[Step, Result] | None = None
        self._undone: list[Step] = []
        self.header = dict(record.header)  # the free keys: player, date, notes

    @classmethod
    def from_seed(
        cls, seed: Seed, variant: str = Variant.CLASSIC, stock_rule: str | None = None
    ) -> Self:
        """A game at the start of a numbered deal. With no stock rule, it is the variant's own."""
        seed = read_seed(seed) if isinstance(seed, str) else seed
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
        deque(game.follow_record(at), maxlen=0)
        return game

    def copy(self) -> Self:
        """A game that can be played on, undone and annotated without changing this one."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._steps, twin._undone = self._steps.copy(), self._undone.copy()
        twin._notes, twin.header = self._notes.copy(), self.header.copy()
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        deal = "" if self.seed is None else f"seed={self.seed!r} "
        rules = f"{self.position.variant}/{self.position.stock_rule}"
        return f"<Game {deal}{rules} moves_made={self.moves_made} {self.status}>"

    def __str__(self) -> str:
        """The title and the board, as the player sees it."""
        board = board_text(self.position.masked(), self.last_step.move)
        return f"{title(self.position, self.seed)}\n\n{board}"

    def _repr_svg_(self) -> str:
        from notation.writing.svg import picture

        return picture(self.position.masked(), self.seed, self.moves_made, *self.last_step[1:])

    @property
    def seed(self) -> Seed | None:
        return self._record.seed

    @property
    def start(self) -> Position:
        return self._steps[0].position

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
    def is_finished(self) -> bool:
        """Whether it is won or lost, or its header says that it was resigned."""
        return self.status is not Result.PLAYING or is_resigned(self.status, self.header)

    @property
    def moves_undone(self) -> int:
        """How many moves `redo` can make again."""
        return len(self._undone)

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
        return self.add_step(self.position.play(move), comment)

    def add_step(self, step: Step, comment: str | None = None) -> Step:
        """As `play`, for a step that `self.position.play` has given. That is not checked."""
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

    def add_comment(self, text: str) -> None:
        """Add a comment on a line of its own, after the moves made so far."""
        self._notes.add_comment(Comment(text, self.moves_made))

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
            raise bad_call(_("there is no such variation"))
        record, line = self.to_record(), variations[number]
        comments = [c for c in record.comments if c.position <= index]
        comments += (c._replace(anchor=index + (c.position - c.inline)) for c in line.comments)
        marks = {at: mark for at, mark in record.marks.items() if at < index}
        marks |= {index + at: mark for at, mark in line.marks.items()}
        moves = record.moves[:index] + line.moves
        branched = replace(record, moves=moves, result=None, comments=comments, marks=marks)
        branched.header = without_ending(record.header)
        branched.variations = {index + at: others for at, others in line.variations.items()}
        return Game.from_record(branched)

    def undo(self, count: int = 1) -> None:
        """Take moves back. `redo` can make them again, until another move is made."""
        require_type("count", count, int)
        if not self.moves_made:
            raise bad_command(_("there is no move to undo"))
        if not 1 <= count <= self.moves_made:
            message = ngettext(
                "cannot undo {wanted} of the {count} move made",
                "cannot undo {wanted} of the {count} moves made",
                self.moves_made,
                wanted=count,
            )
            raise bad_command(message)
        self._undone += reversed(self._steps[-count:])
        del self._steps[-count:]

    def redo(self) -> Step:
        if not self._undone:
            raise bad_command(_("there is no undone move to redo"))
        self._steps.append(self._undone.pop())
        return self._steps[-1]

    def restart(self) -> None:
        """Undo every move."""
        if self.moves_made:
            self.undo(self.moves_made)

    def to_record(self) -> Record:
        """The line that stands, with its header, its comments and its result."""
        return replace(self.stated_record(), result=self.status, origin=Origin())

    def stated_record(self) -> Record:
        """As `to_record` for a game read to its end, but with a result only if its file had one."""
        record = replace(self._record, moves=list(self.moves), header=dict(self.header))
        record.comments = self._notes.comments_up_to(self.moves_made)
        record.marks, record.variations = self.marks, self.variations
        return record

    def noted_move(self, number: int) -> NotedMove:
        """The move with this number, from 1, as its record has it. 0 is the start."""
        notes = self._notes
        comments = [each for each in notes.comments_at(number) if isinstance(each.anchor, int)]
        mark, variations = notes.marks.get(number - 1, ""), notes.variations.get(number - 1, ())
        return NotedMove(self._steps[number].move, comments, mark, variations)

    def replace_start(self, layout: Layout) -> None:
        """Play the same moves from this layout: the start, with more or fewer of its `??` named."""
        moves, record = self.moves, replace(self._record, layout=layout)
        self._record, self._steps = record, [Game(record).last_step]
        for move in moves:
            self._steps.append(self.position.play(move))
        self._undone.clear()

    def swap_cards(self, one: Card, other: Card) -> None:
        """Have two cards change places, in the start and in every move. One may be a `??` so far.

        If a move is then not legal, it raises. The undone moves and the deal number are dropped.
        """
        names = {Card(one): Card(other), Card(other): Card(one)}
        bare = replace(
            self._record, moves=[], result=None, origin=Origin(), variations=self.variations
        )
        record = with_cards_renamed(bare, names)
        steps = _replayed(self._steps, Game(record).last_step, names)
        variations = {
            index: [played_out(line, steps[index].position) for line in lines]
            for index, lines in record.variations.items()
        }
        self._notes.cut(self.moves_made)
        self._record, self._steps, self._undone = record, steps, []
        self._notes.variations = variations

    def follow_record(self, at: int | None = None) -> Iterator[Step]:
        """Play the moves of `Game(record)` one at a time, as `from_record` does at once."""
        record, origin = self._record, self._record.origin
        count = moves_to_play(record, at)
        if count < len(record.moves):
            self.header = without_ending(self.header)
        step, annotated = self.last_step, record.marks.keys() | record.variations.keys()
        try:
            for index, move in enumerate(record.moves[:count]):
                self._steps.append(step := step.position.play(move))
                if index in annotated:
                    before = self._steps[index].position
                    for variation in record.variations.get(index, ()):
                        self._notes.add_variation(index, played_out(variation, before))
                    if index in record.marks:
                        self._notes.add_mark(index, record.marks[index])
                yield step
        except ScorpionError as error:
            if origin.is_save:
                error = cannot_follow(self.moves_made + 1, error.message)
            raise error.at(record.place_of(self.moves_made), origin.file, origin.game) from None
        if at is None or (count == len(record.moves) and not origin.fault):
            self._check_result()

    def _check_result(self) -> None:
        stated, origin = self._record.result, self._record.origin
        if origin.fault:
            raise origin.fault
        if not stated or stated == (found := self.status):
            return
        message = _(
            "the header says {stated}, but the moves lead to {found}", stated=stated, found=found
        )
        advice = _("correct the result, or check that no move is missing")
        error = ScorpionError("wrong-result", message, advice)
        raise error.at(origin.place_of_key("result"), origin.file, origin.game)

    def _last_index(self) -> int:
        if not self.moves_made:
            raise bad_move(_("no move has been made yet"))
        return self.moves_made - 1


def with_cards_renamed(record: Record, names: dict[Card, Card]) -> Record:
    """With no deal number, since the cards are no longer that deal's."""
    record = replace(record, layout=renamed(record.layout, names), seed=None)
    record.variations = copied_variations(record.variations)
    lines: list[Record | Variation] = [record, *all_variations(record)]
    for line in lines:
        new = {move: _renamed_move(move, names) for move in set(line.moves)}
        line.moves = list(map(new.__getitem__, line.moves))
    return record


def _renamed_move(move: Move, names: dict[Card, Card]) -> Move:
    return move._replace(card=names[move.card]) if move.card in names else move


def _replayed(steps: list[Step], start: Step, names: dict[Card, Card]) -> list[Step]:
    """The same line from another start, with the cards of its moves renamed.

    Only shifts can make a line long. One that comes again shares its step, and is played once.
    """
    firsts = dict(zip(map(id, reversed(steps)), reversed(range(len(steps))), strict=True))
    new, shifts = {id(steps[0]): start}, dict[tuple[Position, Move], Step]()
    for at in sorted(firsts.values())[1:]:
        before = new[id(steps[at - 1])].position
        move = _renamed_move(steps[at].move or DEAL, names)
        new[id(steps[at])] = step = shifts.get((before, move)) or before.play(move)
        if kind_of_legal(before, move) is MoveKind.SHIFT:
            shifts[before, move] = step
        else:
            shifts.clear()
    return list(map(new.__getitem__, map(id, steps)))


def beside_move(text: str, index: int) -> Comment:
    return Comment(f" {text.strip()}", index, inline=True)


def numbered_deal(seed: Seed, variant: Variant, stock_rule: StockRule) -> Record:
    layout = deal(seed, variant)
    return Record(layout, variant, stock_rule, seed, origin=Origin(layout=layout))


def up_to_its_loss(record: Record) -> Record:
    """A PySolFC save less the shifts made after the game was lost, as a stuck player may there."""
    if not record.origin.is_save:
        return record
    position = settled(record.layout, record.variant, record.stock_rule)
    with suppress(ScorpionError):  # which `follow_record` reports
        for made, move in enumerate(record.moves):
            if position.status is Result.LOST:
                bases = {column[0] for column in position.columns if column}
                only_shifts = all(each.card in bases for each in record.moves[made:])
                return replace(record, moves=record.moves[:made]) if only_shifts else record
            position = position.play(move).position
    return record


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
        raise bad_call(message).at(None, record.origin.file, record.origin.game)
    return at if at >= 0 else total + at
