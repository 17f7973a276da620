"""A game: a start and a line of moves, which can be undone and made again.

A game is made from a `Record`, which is what a file holds, and gives one back to be written. Unlike
a record, it knows the position after each move, and all its moves are legal.

A move may carry a mark such as `!` or `?`, comments, and variations, which are other lines of moves
that could have been played instead. A `Step` is a move together with the position after it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self, cast

from notation.arguments import require_type
from notation.deals import Seed, deal, read_seed
from notation.exceptions import ScorpionError, bad_call, bad_command, bad_move, cannot_follow_save
from notation.free_keys import RESIGNED, is_resigned, without_outcome
from notation.language import _, ngettext
from notation.layout import Layout, checked_layout
from notation.limits import MAX_MOVES, many_moves
from notation.moves import Move, check_mark
from notation.record import Origin, Record, Variation, check_fields, check_line, count_moves
from notation.result import Result
from notation.rules import StockRule
from notation.variants import Variant, read_rules
from notation.writing.board import board_text, title
from scorpion_cli.engine.playback import check_the_end, moves_to_play, up_to_its_loss
from scorpion_cli.engine.position import Position, Step, check_position, settled
from scorpion_cli.engine.reviews import (
    drop_reviews_mark,
    game_checksum,
    has_review_notes,
    take_review,
    without_review_keys,
)
from scorpion_cli.engine.tree import Line, MoveComment, Node, Unflattener, beside_move, played_line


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
        """Make a game at the start of a record, none of whose moves are played yet."""
        check_fields(record)
        layout = record.layout
        # A layout that comes straight from the reader or from a deal has been checked already.
        if layout is not record.origin.layout or not layout:
            layout = checked_layout(layout, record.rules)
        self._record = up_to_its_loss(record)
        try:
            variant, stock_rule = read_rules(record.variant, record.stock_rule)
            start = settled(layout, variant, stock_rule)
        except ScorpionError as error:
            place = record.origin.place_of_key("columns", "rows")
            raise error.at(place, record.origin.file, record.origin.game) from None
        self.header = dict(record.header)
        """The keys of the header that the user is free to choose, such as `player` and `date`."""
        self.line = Unflattener(self._record).line_without_moves()
        """The moves that were made and not undone, with their marks, comments and variations."""
        self.has_resigned = False
        """Whether `resign` was called, and play has not gone on. A header alone does not set it."""
        self._steps = [Step(start)]
        # The move that `redo` makes next is the last of these.
        self._undone: list[tuple[Node, Step]] = []
        # This counts the moves in variations, including the variations of undone moves. They count
        # towards `MAX_MOVES`.
        self._side_moves = 0
        # The status is asked for several times a move, so it is cached for the latest step.
        self._status = Result.PLAYING
        self._step_of_the_status: Step | None = None

    @classmethod
    def from_seed(
        cls, seed: Seed, variant: str = Variant.CLASSIC, stock_rule: str | None = None
    ) -> Self:
        """Start a numbered deal. If no stock rule is given, the variant's own applies."""
        if isinstance(seed, str):
            seed = read_seed(seed)
        return cls(numbered_deal(seed, *read_rules(variant, stock_rule)))

    @classmethod
    def from_position(cls, position: Position) -> Self:
        """Make a game that starts at this position."""
        check_position(position)
        return cls(Record(position.layout, position.variant, position.stock_rule))

    @classmethod
    def from_record(cls, record: Record, at: int | None = None) -> Self:
        """Play a record's moves: all, or the first `at`. A negative `at` counts from the end."""
        game = cls(record)
        for _step in game.follow_record(at):
            pass
        return game

    def copy(self) -> Self:
        """Give a game that can be played on, undone and annotated without changing this one."""
        twin = self._with_the_same_moves(self.line.copy())
        twin._undone = [(node.copy(), step) for node, step in self._undone]
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        deal = "" if self.seed is None else f"seed={self.seed!r} "
        rules = f"{self.position.variant}/{self.position.stock_rule}"
        return f"<Game {deal}{rules} moves_made={self.moves_made} {self.status}>"

    def __str__(self) -> str:
        """Give the title and the board, as the player sees it."""
        board = board_text(self.position.masked(), self.last_step.move)
        return f"{title(self.position, self.seed)}\n\n{board}"

    def _repr_svg_(self) -> str:
        from notation.writing.svg import picture

        step = self.last_step
        view = step.position.masked()
        return picture(view, self.seed, self.moves_made, step.move, step.turned_up, step.completed)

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
        if step is not self._step_of_the_status:
            self._status = step.position.status
            self._step_of_the_status = step
        return self._status

    @property
    def is_finished(self) -> bool:
        """Whether the game is won or lost, or its header says that it was resigned."""
        return self.status is not Result.PLAYING or is_resigned(self.status, self.header)

    @property
    def moves_undone(self) -> int:
        """How many moves `redo` can make again."""
        return len(self._undone)

    @property
    def steps(self) -> tuple[Step, ...]:
        """A step for the start, and then one for each move that was made and not undone."""
        return tuple(self._steps)

    @property
    def last_step(self) -> Step:
        return self._steps[-1]

    @property
    def last_node(self) -> Node:
        """The last move, with its mark, comments and variations."""
        if not self.moves_made:
            raise bad_move(_("no move has been made yet"))
        return self.line.nodes[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self.line.moves)

    @property
    def moves_made(self) -> int:
        return len(self._steps) - 1

    @property
    def marks(self) -> dict[int, str]:
        """The marks, by the index of their move, from 0."""
        return {index: node.mark for index, node in enumerate(self.line.nodes) if node.mark}

    @property
    def variations(self) -> dict[int, list[Variation]]:
        """The variations, by the index of the move that they replace."""
        return self.line.flat().variations

    @property
    def checksum(self) -> str:
        """The checksum of the rules, start and moves, which a review writes as `review-of`."""
        return game_checksum(self.start.layout, self.start.rules, self.moves)

    def play(self, move: Move | str, comment: str | None = None) -> Step:
        """Make a move. A refused one raises an error and changes nothing."""
        step = self.position.play(move)
        node = Node(cast("Move", step.move))
        if comment is not None:
            require_type("comment", comment, str)
            node.comments.append(beside_move(comment))
        self.add_node(node, step)
        return step

    def add_node(self, node: Node, step: Step) -> None:
        """Make a move without checking it. `step` must come from `self.position.play`."""
        if self.moves_made + self._side_moves >= MAX_MOVES:
            raise many_moves()
        if self._undone:
            self._side_moves -= sum(undone.count_side_moves() for undone, _step in self._undone)
            self._undone.clear()
        self.line.nodes.append(node)
        self._steps.append(step)

    def add_comment(self, text: str) -> None:
        """Add a comment on a line of its own, after the moves made so far."""
        self.line.after(self.moves_made).comments.append(MoveComment(text))

    def mark(self, mark: str) -> None:
        """Give the last move a mark, such as `!` or `??`."""
        check_mark(mark)
        drop_reviews_mark(self.last_node)
        self.last_node.mark = mark

    def add_variation(self, variation: Variation | Iterable[Move | str]) -> None:
        """Add moves that could have been made instead of the last one."""
        node = self.last_node
        if not isinstance(variation, Variation):
            require_type("variation", variation, Variation, list, tuple)
            variation = Variation(cast("list[Move]", list(variation)))
        check_line(variation, len(self.position.columns), depth=1)
        if self.moves_made + self._side_moves + count_moves(variation) > MAX_MOVES:
            raise many_moves()
        node.variations.append(played_line(variation, self._steps[-2].position))
        self._side_moves += count_moves(variation)

    def branch(self, index: int, number: int = 0) -> "Game":
        """Give a new game that leaves this one at the move with this index, along a variation.

        `number` says which of that move's variations to follow, and counts from 0.
        """
        require_type("index", index, int)
        require_type("number", number, int)
        variations = self.line.nodes[index].variations if 0 <= index < self.moves_made else []
        if not 0 <= number < len(variations):
            raise bad_call(_("there is no such variation"))
        branched = self.with_line(self.line.along(index, variations[number]))
        branched.reopen()
        return branched

    def with_line(self, line: Line) -> Self:
        """Give a game with this one's start and header, and with this line, which is not copied."""
        game = self._with_the_same_moves(line)
        game._side_moves = line.count_side_moves()
        shared = line.count_shared_moves(self.line)
        has_the_same_moves = shared == len(line.nodes) and shared == self.moves_made
        if not has_the_same_moves:
            game._record = replace(self._record, result=None)
            del game._steps[shared + 1 :]
            for node in line.nodes[shared:]:
                game._steps.append(game.position.play(node.move))
        return game

    def resign(self) -> None:
        self.reopen()
        self.header["outcome"] = RESIGNED
        self.has_resigned = True

    def reopen(self) -> None:
        """Drop any resignation, forfeit and review, since the game's moves are about to change."""
        self.header = without_outcome(self.header)
        self.has_resigned = False
        self.remove_review()

    def remove_review(self) -> None:
        self.header = without_review_keys(self.header)
        if has_review_notes(self.line):
            review = take_review(self.line)
            self._side_moves -= review.count_side_moves()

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
        for _each in range(count):
            node = self.line.nodes.pop()
            step = self._steps.pop()
            self._undone.append((node, step))

    def redo(self) -> Step:
        if not self._undone:
            raise bad_command(_("there is no undone move to redo"))
        node, step = self._undone.pop()
        self.line.nodes.append(node)
        self._steps.append(step)
        return step

    def restart(self) -> None:
        """Undo every move."""
        if self.moves_made:
            self.undo(self.moves_made)

    def to_record(self) -> Record:
        """Give the moves that were made, with the header, the annotations and the result."""
        return replace(self.stated_record(), result=self.status, origin=Origin())

    def stated_record(self) -> Record:
        """Do as `to_record` does, but state a result only if the game's file did.

        It is meant for a game that was read to its end, and has had no move since.
        """
        flat = self.line.flat()
        return replace(
            self._record,
            header=dict(self.header),
            moves=flat.moves,
            marks=flat.marks,
            comments=flat.comments,
            variations=flat.variations,
        )

    def set_start(self, layout: Layout, line: Line, steps: list[Step]) -> None:
        """Replace the game's starting layout and its line. The undone moves are dropped.

        `steps` must be what the line's moves give from that layout. This is not checked.
        """
        seed = self.seed if layout == self._record.layout else None
        self._record = replace(self._record, layout=layout, seed=seed, result=None, origin=Origin())
        self.line = line
        self._steps = steps
        self._undone = []
        self._side_moves = line.count_side_moves()

    def follow_record(self, at: int | None = None) -> Iterator[Step]:
        """Play the moves of `Game(record)` one at a time, as `from_record` does at once."""
        record = self._record
        origin = record.origin
        count = moves_to_play(record, at)
        unflattener = Unflattener(record)
        # This loop runs for every move that is read, so it looks its names up only once.
        annotated = unflattener.noted
        add_node = self.line.nodes.append
        add_step = self._steps.append
        position = self.position
        try:
            for index, move in enumerate(record.moves[:count]):
                step = position.play(move)
                add_node(Node(step.move or move))
                add_step(step)
                if index in annotated:
                    node = unflattener.node(index, step.move or move, position)
                    self.line.nodes[index] = node
                    self._side_moves += node.count_side_moves()
                position = step.position
                yield step
        except ScorpionError as error:
            if origin.is_save:
                error = cannot_follow_save(self.moves_made + 1, error.message)
            raise error.at(record.place_of(self.moves_made), origin.file, origin.game) from None
        if count < len(record.moves):
            self.reopen()
        elif at is None or not origin.fault:
            # If `at` stops at the last readable move, unreadable text after it is not an error.
            check_the_end(self._record, self.status)

    def _with_the_same_moves(self, line: Line) -> Self:
        """Give a copy that has this game's steps, this line, and nothing to redo."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.header = self.header.copy()
        twin.line = line
        twin._steps = self._steps.copy()
        twin._undone = []
        return twin


def numbered_deal(seed: Seed, variant: Variant, stock_rule: StockRule) -> Record:
    layout = deal(seed, variant)
    return Record(layout, variant, stock_rule, seed, origin=Origin(layout=layout))
