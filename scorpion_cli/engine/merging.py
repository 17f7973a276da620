"""Merging games that have the same start into one record, which is called a study.

The first game is the main line. Each later game becomes a variation from where it leaves the
others, or lengthens a line if it only goes on from that line's end:

    first game    2d-7 5d-2
    second game   2d-7 3h-6 8h-4
    third game    2d-7 5d-2 8h-4
    merged        2d-7 5d-2 (3h-6 8h-4) 8h-4

Nothing that a user wrote in a game is lost, and a comment that several games share stands once. A
note, which is a comment that Scorpion writes, says where each game ends. Another says where a
variation reaches a position of the main line.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from notation import Comment, Move, Record
from notation.arguments import require_type
from notation.exceptions import bad_call
from notation.free_keys import by_name, without_outcome
from notation.language import _
from notation.limits import MAX_MOVES, many_moves
from notation.record import TOP, Origin
from notation.writing.records import game_text
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import Note, Tag, replaceable, tagged, without_notes
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.reviews import (
    add_review,
    has_review_notes,
    take_review,
    without_review_keys,
)
from scorpion_cli.engine.tree import Line, MoveComment, Node

# This pairs a position in the tree of merged moves with a text. The position is given by the holder
# of its comments: the node of the move that leads there, or the line that starts there.
_TextAt = tuple[Node | Line, str]


def merge(games: Iterable[Game | Record]) -> Game:
    """Give one game that holds all of these, with their marks, comments and variations.

    The first gives the main line. Each later one is a variation from where it leaves the others,
    or lengthens a line that it only goes on from. The header, and any review, are those of the
    game that ends where the main line ends. Games with different rules or starts raise
    `ScorpionError`, as does a result that would pass the limits of a record.

    >>> first = Game.from_seed(42)
    >>> step = first.play("2d-7")
    >>> second = Game.from_seed(42)
    >>> step = second.play("3h-6")
    >>> merge([first, second]).variations[0][0].moves
    [<Move 3h-6>]
    """
    require_type("games", games, Iterable)
    study = None
    for each in games:
        require_type("game", each, Game, Record)
        game = each if isinstance(each, Game) else Game.from_record(each)
        if study is None:
            study = Study(game, game.to_record())
        elif start_of(game.start) == start_of(study.start):
            study.add(game)
        else:
            raise bad_call(_("only games with the same rules and the same start can be merged"))
    if study is None:
        raise bad_call(_("there is no game to merge"))
    return study.game()


def players_of(line: Line) -> list[str]:
    """Name the players whose merged games end in this line, each once."""
    names = []
    for node in line.nodes:
        for comment in node.comments:
            name = Note.read(comment.text).tags.get(Tag.PLAYER)
            if name:
                names.append(name)
    return list(dict.fromkeys(names))


class _Spot(NamedTuple):
    """The position after `moves_made` moves of a line of the tree."""

    line: Line
    moves_made: int

    @property
    def holder(self) -> Node | Line:
        """The node or the line that holds the comments on this position."""
        return self.line.after(self.moves_made)


class _Separated(NamedTuple):
    """A game's line in two parts, which have the same moves."""

    line: Line
    """The line without its review."""
    review: Line | None
    """The review's marks, notes and variations, if there are any."""


class Study:
    """Games of one start that are being merged."""

    def __init__(self, first: Game, record: Record) -> None:
        """`record` is the first game as it is to be written if no other is added."""
        self.start = first.start
        # Most deals get no second game, so to save memory the tree is built only when one comes.
        self._first = replace(record, origin=Origin())
        self._tree: _Tree | None = None

    def add(self, game: Game) -> None:
        if self._tree is None:
            self._tree = _Tree(Game.from_record(self._first))
        self._tree.add(game)

    def game(self) -> Game:
        """Give the merged game, or raise an error if it would pass the limits of a record.

        This may be called only once.
        """
        if self._tree is None:
            return Game.from_record(self._first)
        record = self._tree.record(self._first)
        # This raises if the text would be too long to read again.
        game_text(record)
        return Game.from_record(record)


class _Tree:
    """The moves of all the games so far. A move that several games share is stored once.

    Several methods take `met`, which counts how often each comment has been met so far in the game
    that is being added. So a game that has one comment twice at a position keeps both.
    """

    def __init__(self, first: Game) -> None:
        separated = _separate_the_review(first.line)
        line = separated.line
        self._start = first.start
        # The trunk begins with the main line, which has `_main_length` moves. A variation that goes
        # on from the main line's end makes the trunk longer than that, until the record is made.
        self._trunk = Line(heading=line.heading)
        self._main_length = first.moves_made
        # These two belong to the game that ends where the main line ends.
        self._header = first.header
        self._review = separated.review
        self._move_count = 0
        # This counts how often each comment occurs at each position of the tree.
        self._in_tree = Counter[_TextAt]()
        # This has each game's header, filed under the game's end and the text of that header.
        self._endings: dict[_TextAt, dict[str, str]] = {}
        for comment in line.heading:
            self._in_tree[self._trunk, _comparable(comment.text)] += 1
        below_header = Line(line.nodes, line.comments)
        end = self._add_game_line(below_header, met=self._in_tree.copy())
        self._remember_ending(end, first)
        # Until a later game adds something, the first game's record is given back as it was.
        self._is_changed = False

    def add(self, game: Game) -> None:
        if self._move_count > MAX_MOVES:
            # `record` will refuse the tree, so it need not grow any more.
            return
        line, review = _separate_the_review(game.line)
        end = self._add_game_line(line, met=Counter())
        self._remember_ending(end, game)
        main_moves = self._trunk.moves[: self._main_length]
        if game.moves_made > self._main_length and line.moves[: len(main_moves)] == main_moves:
            self._lengthen_main_line(line.moves)
            self._header = game.header
            self._review = review

    def record(self, first: Record) -> Record:
        """Finish the tree, and give it as a record. `first` is the record of the first game."""
        self._write_endings()
        if not self._is_changed:
            return first
        if self._move_count > MAX_MOVES:
            raise many_moves()
        self._cut_trunk_to_main_line()
        self._note_same_tables()
        if self._review:
            add_review(self._trunk, self._review)
        if self._header != first.header:
            self._trunk.heading = _above_the_header(self._trunk.heading, first.header)
        flat = self._trunk.flat()
        record = replace(
            first,
            header=self._header,
            moves=flat.moves,
            marks=flat.marks,
            comments=flat.comments,
            variations=flat.variations,
        )
        if len(flat.moves) > len(first.moves):
            main_line_alone = replace(record, result=None, variations={})
            record.result = Game.from_record(main_line_alone).status
        return record

    def _add_game_line(self, line: Line, met: Counter[_TextAt]) -> _Spot:
        """Add a game's main line with all that is noted on it, and give its end."""
        trunk = self._trunk
        trunk.comments += self._take_new_comments(line.comments_before_its_moves(), trunk, met)
        return self._add_line(Line(line.nodes), _Spot(trunk, 0), met)

    def _add_line(self, line: Line, start: _Spot, met: Counter[_TextAt]) -> _Spot:
        """Add a line from `start` on, with all that is noted on it, and give its end."""
        # The line's own moves go in first, so that none of its variations takes their place.
        spots = [start]
        for node in line.nodes:
            spots.append(self._go_on(spots[-1], node.move))
        if line.nodes:
            self._add_opening_comments(line, start, spots[1], met)
        for node, (before, after) in zip(line.nodes, pairwise(spots), strict=True):
            if node.mark or node.comments:
                target = after.line.nodes[after.moves_made - 1]
                self._add_mark_and_comments(node, target, met)
            for variation in node.variations:
                self._add_line(variation, before, met)
        return spots[-1]

    def _go_on(self, spot: _Spot, move: Move) -> _Spot:
        """Give the spot after this move, which is added to the tree if it is not there yet."""
        line, made = spot
        if made < len(line.nodes):
            node = line.nodes[made]
            if node.move == move:
                return _Spot(line, made + 1)
            for variation in node.variations:
                if variation.nodes[0].move == move:
                    return _Spot(variation, 1)
            line = Line()
            node.variations.append(line)
        line.nodes.append(Node(move))
        self._move_count += 1
        self._is_changed = True
        return _Spot(line, len(line.nodes))

    def _add_opening_comments(
        self, line: Line, before: _Spot, after: _Spot, met: Counter[_TextAt]
    ) -> None:
        """Add the comments that stand before a line's first move.

        That move leads from `before` to `after`. If it starts a variation in the tree too, the
        comments stay with that variation. Otherwise they go to the position before the move.
        """
        if after.line is before.line:
            comments = line.comments_before_its_moves()
            before.holder.comments += self._take_new_comments(comments, before.holder, met)
            return
        heading = [MoveComment(each.text) for each in line.heading]
        above = self._take_new_comments(heading, before.holder, met)
        after.line.heading += (Comment(each.text, TOP) for each in above)
        after.line.comments += self._take_new_comments(line.comments, before.holder, met)

    def _add_mark_and_comments(self, node: Node, target: Node, met: Counter[_TextAt]) -> None:
        if node.mark and not target.mark:
            target.mark = node.mark
            self._is_changed = True
        elif node.mark and node.mark != target.mark:
            words = _("{move} is also marked {mark}", move=node.move, mark=node.mark)
            also = tagged(Tag.ALSO, words, node.mark)
            target.comments += self._take_new_comments([also], target, Counter())
        for comment in self._take_new_comments(node.comments, target, met):
            target.add_comment(comment)

    def _take_new_comments(
        self, comments: list[MoveComment], holder: Node | Line, met: Counter[_TextAt]
    ) -> list[MoveComment]:
        """Give the comments that the tree lacks at this position, and count them as added."""
        new = []
        # The notes on tables that are reached twice are made anew for the whole tree.
        for comment in without_notes(comments, [Tag.SAME]):
            placed = (holder, _comparable(comment.text))
            met[placed] += 1
            if met[placed] > self._in_tree[placed]:
                self._in_tree[placed] += 1
                self._is_changed = True
                new.append(comment)
        return new

    def _remember_ending(self, end: _Spot, game: Game) -> None:
        header = without_review_keys(game.header)
        self._endings.setdefault((end.holder, str(header)), header)

    def _write_endings(self) -> None:
        """Note each game's header where the game ends, unless the study's header says the same."""
        study_keys = by_name(self._header).items()
        main_end = self._trunk.after(self._main_length)
        for (end, _text), header in self._endings.items():
            # An outcome in the study's header, such as `resigned`, is true of its main line alone.
            ends_otherwise = end is not main_end and header != without_outcome(header)
            has_keys_of_its_own = not (by_name(header).items() <= study_keys)
            if ends_otherwise or has_keys_of_its_own:
                end.comments += self._take_new_comments([_ending_note(header)], end, Counter())

    def _lengthen_main_line(self, moves: list[Move]) -> None:
        """Make these moves the main line. They begin with the old one, and are all in the tree."""
        for index in range(self._main_length, len(moves)):
            node = self._trunk.nodes[index]
            if node.move != moves[index]:
                way = next(each for each in node.variations if each.nodes[0].move == moves[index])
                self._trunk.promote(index, way)
        self._main_length = len(moves)
        self._is_changed = True

    def _cut_trunk_to_main_line(self) -> None:
        """Turn the moves of the trunk that follow the main line's end into a variation.

        A variation always replaces a move, so this one begins by repeating the main line's last.
        """
        rest = self._trunk.nodes[self._main_length :]
        if rest:
            del self._trunk.nodes[self._main_length :]
            last = self._trunk.nodes[-1]
            last.variations.append(Line([Node(last.move), *rest]))

    def _note_same_tables(self) -> None:
        """Note the first table of each variation that the main line reaches too."""
        position = self._start
        # This says after how many moves the main line first reaches each of its positions.
        numbers = {position: 0}
        # Each variation waits here with its start, and with the move that it replaces.
        waiting = []
        for number, node in enumerate(self._trunk.nodes, 1):
            for variation in node.variations:
                waiting.append((position, variation, node.move))
            position = position.play(node.move).position
            numbers.setdefault(position, number)
        while waiting:
            position, line, replaced_move = waiting.pop()
            for node in line.nodes:
                waiting += ((position, each, node.move) for each in node.variations)
                position = position.play(node.move).position
                only_repeats_it = node is line.nodes[0] and node.move == replaced_move
                if position in numbers and not only_repeats_it:
                    node.comments.append(_same_table_note(numbers[position]))
                    break


def _separate_the_review(line: Line) -> _Separated:
    """Split a line from its review. The line that is passed in stays as it is."""
    if not has_review_notes(line):
        return _Separated(line, None)
    copy = line.copy()
    review = take_review(copy)
    return _Separated(copy, review)


def _comparable(text: str) -> str:
    """Give the part of a comment by which it is told from other comments."""
    tags = Note.read(text).tags
    if Tag.ENDS in tags or Tag.ALSO in tags:
        # An earlier merge wrote this note, perhaps in another language, so only its tags count.
        return Note(tags).text.strip()
    return text.strip()


def _above_the_header(comments: list[Comment], header: dict[str, str]) -> list[Comment]:
    """Move the comments on this header's keys to the top, as the header is being replaced."""
    keys = by_name(header)
    return [
        each._replace(anchor=TOP, inline=False) if each.anchor in keys else each
        for each in comments
    ]


def _ending_note(header: dict[str, str]) -> MoveComment:
    keys = "; ".join(f"{key}: {text}" for key, text in header.items())
    checksum = crc32(keys.encode(errors="replace"))
    tags = {Tag.ENDS: f"{checksum:08x}"}
    player = by_name(header).get("player")
    if player:
        tags[Tag.PLAYER] = " ".join(player.split())
    return MoveComment(Note(tags, _("a game ends here ({keys})", keys=keys)).text)


def _same_table_note(number: int) -> MoveComment:
    words = _("the main line reaches this table too, after move {number}", number=number)
    return replaceable(Tag.SAME, words, number)
