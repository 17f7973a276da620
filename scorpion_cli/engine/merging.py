"""Games from one start, folded into one record: the first is its main line."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from notation import Comment, Move, Record
from notation.errors import MAX_MOVES, bad_call, many_moves, require_type
from notation.language import _
from notation.record import TOP, Origin, by_name, without_outcome
from notation.writing.records import game_text
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.reviews import (
    add_review,
    has_review_notes,
    take_review,
    without_review_keys,
)
from scorpion_cli.engine.tags import Note, Tag, replaceable, tagged, without_notes
from scorpion_cli.engine.tree import Line, MoveComment, Node

# A comment, with the node or the line whose position it is on.
_PlacedText = tuple[Node | Line, str]


def merge(games: Iterable[Game | Record]) -> Game:
    """One game that holds all of these, with their marks, comments and variations.

    The first gives the main line. Each later one is a variation from where it leaves the others,
    or lengthens a line that it only goes on from. The header, and any review, are those of the
    game which gives the main line its end. Games with different rules or starts raise
    `ScorpionError`, as does a result that would pass the limits of a record.

    >>> first, second = Game.from_seed(42), Game.from_seed(42)
    >>> _ = first.play("2d-7"), second.play("3h-6")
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
    """Those whose games a merge has noted as ending in this line."""
    notes = (Note.read(each.text) for node in line.nodes for each in node.comments)
    names = (note.tags.get(Tag.PLAYER) for note in notes)
    return list(dict.fromkeys(filter(None, names)))


class _Spot(NamedTuple):
    """The position after so many moves of a line of the tree."""

    line: Line
    moves_made: int

    @property
    def holder(self) -> Node | Line:
        """What holds the comments on this position."""
        return self.line.after(self.moves_made)


class Study:
    """A tree that games of one start are added to. Each position has each of its moves once."""

    def __init__(self, first: Game, record: Record) -> None:
        """Only the first game's `record` is kept, since most deals get no second game."""
        self.start = first.start
        self._first = replace(record, origin=Origin())
        self._tree: _Tree | None = None

    def add(self, game: Game) -> None:
        if self._tree is None:
            self._tree = _Tree(Game.from_record(self._first))
        self._tree.add(game)

    def game(self) -> Game:
        """Give the merged game, once. It raises if that would pass the limits of a record."""
        if self._tree is None:
            return Game.from_record(self._first)
        record = self._tree.record(self._first)
        game_text(record)  # This raises if the text would be too long to read again.
        return Game.from_record(record)


class _Tree:
    def __init__(self, first: Game) -> None:
        line, self._review = _apart_from_its_review(first.line)
        self._start = first.start
        # The trunk is the main line. A variation that goes on from its end may lengthen it for now.
        self._trunk = Line(heading=line.heading)
        self._main_length = first.moves_made
        self._size = 0
        self._is_changed = False
        self._texts = Counter[_PlacedText]()
        # For each game this has the header, under the game's end and that header's text.
        self._endings: dict[_PlacedText, dict[str, str]] = {}
        self._header = first.header
        in_header = Counter[_PlacedText]((self._trunk, _key_of(c.text)) for c in line.heading)
        self._texts.update(in_header)
        below_header = Line(line.nodes, line.comments)
        self._note_end(self._graft_game(below_header, in_header), first)
        self._is_changed = False

    def add(self, game: Game) -> None:
        if self._size > MAX_MOVES:
            # `record` will refuse the tree, so it need not grow any more.
            return
        line, review = _apart_from_its_review(game.line)
        self._note_end(self._graft_game(line, Counter()), game)
        main_moves = self._trunk.moves[: self._main_length]
        if game.moves_made > self._main_length and line.moves[: len(main_moves)] == main_moves:
            self._lengthen_main_line(line.moves)
            self._header = game.header
            self._review = review

    def record(self, first: Record) -> Record:
        self._write_endings()
        if not self._is_changed:
            return first
        if self._size > MAX_MOVES:
            raise many_moves()
        self._cut_trunk_to_main_line()
        self._note_same_tables()
        if self._review:
            add_review(self._trunk, self._review)
        if self._header != first.header:
            self._trunk.heading = _above_the_header(self._trunk.heading, first.header)
        flat = self._trunk.flat()
        record = replace(first, header=self._header, moves=flat.moves, marks=flat.marks)
        record.comments = flat.comments
        record.variations = flat.variations
        if len(flat.moves) > len(first.moves):
            record.result = Game.from_record(replace(record, result=None, variations={})).status
        return record

    def _graft_game(self, line: Line, own_texts: Counter[_PlacedText]) -> _Spot:
        trunk = self._trunk
        trunk.comments += self._new_ones(line.comments_before_its_moves(), trunk, own_texts)
        return self._graft(Line(line.nodes), _Spot(trunk, 0), own_texts)

    def _graft(self, line: Line, start: _Spot, own_texts: Counter[_PlacedText]) -> _Spot:
        """Add a line with all that is noted on it, and give its end.

        `own_texts` counts the comments of the game that is being added.
        """
        # The line's own moves go in first, so that none of its variations takes their place.
        spots = [start]
        for node in line.nodes:
            spots.append(self._step(spots[-1], node.move))
        if line.nodes:
            self._add_opening_comments(line, start, spots[1], own_texts)
        for node, (before, after) in zip(line.nodes, pairwise(spots), strict=True):
            if node.mark or node.comments:
                self._add_notes(node, after.line.nodes[after.moves_made - 1], own_texts)
            for variation in node.variations:
                self._graft(variation, before, own_texts)
        return spots[-1]

    def _step(self, spot: _Spot, move: Move) -> _Spot:
        """Go on by this move, which is added to the tree if it is not there yet."""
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
        self._size += 1
        self._is_changed = True
        return _Spot(line, len(line.nodes))

    def _add_opening_comments(
        self, line: Line, before: _Spot, after: _Spot, own_texts: Counter[_PlacedText]
    ) -> None:
        """The comments before a line's first move stay with it, if it still starts a variation."""
        if after.line is before.line:
            comments = line.comments_before_its_moves()
            before.holder.comments += self._new_ones(comments, before.holder, own_texts)
            return
        heading = [MoveComment(each.text) for each in line.heading]
        above = self._new_ones(heading, before.holder, own_texts)
        after.line.heading += (Comment(each.text, TOP) for each in above)
        after.line.comments += self._new_ones(line.comments, before.holder, own_texts)

    def _add_notes(self, node: Node, target: Node, own_texts: Counter[_PlacedText]) -> None:
        if node.mark and not target.mark:
            target.mark = node.mark
            self._is_changed = True
        elif node.mark and node.mark != target.mark:
            words = _("{move} is also marked {mark}", move=node.move, mark=node.mark)
            also = tagged(Tag.ALSO, words, node.mark)
            target.comments += self._new_ones([also], target, Counter())
        for comment in self._new_ones(node.comments, target, own_texts):
            target.add_comment(comment)

    def _new_ones(
        self, comments: list[MoveComment], holder: Node | Line, own_texts: Counter[_PlacedText]
    ) -> list[MoveComment]:
        """Give the comments that the tree lacks. A game that has one twice there keeps both."""
        new = []
        # The notes on tables that are reached twice are made anew for the whole tree.
        for comment in without_notes(comments, [Tag.SAME]):
            placed = (holder, _key_of(comment.text))
            own_texts[placed] += 1
            if own_texts[placed] > self._texts[placed]:
                self._texts[placed] += 1
                self._is_changed = True
                new.append(comment)
        return new

    def _note_end(self, end: _Spot, game: Game) -> None:
        header = without_review_keys(game.header)
        self._endings.setdefault((end.holder, str(header)), header)

    def _write_endings(self) -> None:
        """Note each game's free keys where it ends, unless the header says the same."""
        in_header = by_name(self._header).items()
        main_end = self._trunk.after(self._main_length)
        for (end, _text), header in self._endings.items():
            is_true_there = end is main_end or header == without_outcome(header)
            if not (is_true_there and by_name(header).items() <= in_header):
                end.comments += self._new_ones([_ending_note(header)], end, Counter())

    def _lengthen_main_line(self, moves: list[Move]) -> None:
        for index in range(self._main_length, len(moves)):
            node = self._trunk.nodes[index]
            if node.move != moves[index]:
                way = next(each for each in node.variations if each.nodes[0].move == moves[index])
                self._trunk.promote(index, way)
        self._main_length = len(moves)
        self._is_changed = True

    def _cut_trunk_to_main_line(self) -> None:
        """Only a variation that repeats the main line's last move can go on from its end."""
        rest = self._trunk.nodes[self._main_length :]
        if rest:
            del self._trunk.nodes[self._main_length :]
            last = self._trunk.nodes[-1]
            last.variations.append(Line([Node(last.move), *rest]))

    def _note_same_tables(self) -> None:
        """Note the first table of each variation that the main line reaches too."""
        position = self._start
        numbers = {position: 0}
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


def _apart_from_its_review(line: Line) -> tuple[Line, Line | None]:
    """Give a line without its review, and the review if it has one. The line is left as it is."""
    if not has_review_notes(line):
        return line, None
    users = line.copy()
    review = take_review(users)
    return users, review


def _key_of(text: str) -> str:
    """What makes two comments the same. A merge's own words may be in another language."""
    tags = Note.read(text).tags
    is_of_a_merge = Tag.ENDS in tags or Tag.ALSO in tags
    return (Note(tags).text if is_of_a_merge else text).strip()


def _above_the_header(comments: list[Comment], header: dict[str, str]) -> list[Comment]:
    """Move the comments off this header's free keys, since another game's keys take their place."""
    keys = by_name(header)
    return [
        each._replace(anchor=TOP, inline=False) if each.anchor in keys else each
        for each in comments
    ]


def _ending_note(header: dict[str, str]) -> MoveComment:
    keys = "; ".join(f"{key}: {text}" for key, text in header.items())
    tags = {Tag.ENDS: f"{crc32(keys.encode(errors='replace')):08x}"}
    if player := by_name(header).get("player"):
        tags[Tag.PLAYER] = " ".join(player.split())
    return MoveComment(Note(tags, _("a game ends here ({keys})", keys=keys)).text)


def _same_table_note(number: int) -> MoveComment:
    words = _("the main line reaches this table too, after move {number}", number=number)
    return replaceable(Tag.SAME, words, number)
