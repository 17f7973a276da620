"""Games from one start, folded into one record: the first is its main line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from zlib import crc32

from notation import Comment, Move, Record, Variation
from notation.errors import (
    MAX_MOVES,
    MAX_VARIATION_DEPTH,
    bad_call,
    deep_variation,
    many_moves,
    require_type,
)
from notation.language import _
from notation.record import TOP, Origin, by_name, without_ending
from notation.writing.records import game_text
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, start_of
from scorpion_cli.engine.tags import Note, Tag, side_line_tag, tagged


def merge(games: Iterable[Game | Record]) -> Game:
    """One game that holds all of these, with their marks, comments and variations.

    The first gives the main line. Each later one is a variation from where it leaves the others,
    or lengthens a line that it only goes on from. The header is that of the game which gives the
    main line its end. Games with different rules or starts raise `ScorpionError`, as does a result
    that would pass the limits of a record.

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
            study = Study(game.to_record(), game.start)
        elif start_of(game.start) == start_of(study.start):
            study.add(game.to_record())
        else:
            raise bad_call(_("only games with the same rules and the same start can be merged"))
    if study is None:
        raise bad_call(_("there is no game to merge"))
    return study.game()


def players_of(line: Variation) -> list[str]:
    """Those whose games a merge has noted as ending in this line."""
    named = (Note.read(each.text).tags.get(Tag.PLAYER) for each in line.comments)
    return list(dict.fromkeys(filter(None, named)))


class _Node:
    """A move with its annotations. The first of `next` goes on with the line that it is in."""

    __slots__ = ("beside", "counts", "heading", "mark", "move", "next", "notes", "side_lines")

    def __init__(self, move: Move) -> None:
        self.move, self.mark = move, ""
        self.next: dict[Move, _Node] = {}
        self.beside: str | None = None
        self.notes: list[str] = []  # the comments below it
        self.side_lines: list[Variation] = []  # a review's, in its place: nobody played them
        self.heading: list[Comment] = []  # those before it, where it starts a variation
        self.counts: dict[str, int] = {}  # how often each text is beside it, or before the next


class Study:
    """A tree that games are added to. Each must have been played, and start at `start`."""

    def __init__(self, first: Record, start: Position) -> None:
        self.first, self.start = replace(first, origin=Origin()), start
        self._root: _Node | None = None  # made with the second game: most deals have none
        self._main: list[_Node] = []
        self._size, self._header = 0, first.header
        self._has_grown = self._has_changed = False
        self._endings: dict[tuple[_Node, str], dict[str, str]] = {}  # each game's end and header

    def add(self, record: Record) -> None:
        if self._root is None:
            self._root = self._plant()
        if self._size > MAX_MOVES:  # `game` will refuse it
            return
        path = self._add_line(self._root, record, Counter())
        known = len(self._main)
        if len(path) > known and path[known - 1] is self._main[-1]:
            self._lengthen(path, record.header)
        self._endings.setdefault((path[-1], str(record.header)), record.header)

    def game(self) -> Game:
        """It raises if the tree would pass the limits of a record."""
        self._note_endings()
        if self._root is None or not self._has_changed:
            return Game.from_record(self.first)
        if self._size > MAX_MOVES:
            raise many_moves()
        self._note_same_tables()
        end = self._main[-1]
        line = self._line(self._root, self._main[1:], 0)
        if end.next and line.moves:  # only a variation that repeats the last move can go on from it
            again = _Node(end.move)
            again.next = end.next
            line.variations.setdefault(len(line.moves) - 1, []).append(self._variation(again, 1))
        opening = [Comment(text, 0) for text in self._root.notes]
        in_header = self._in_header()
        if self._header != self.first.header:  # its comments must not stand beside another's keys
            free = by_name(self.first.header)
            in_header = [
                c._replace(anchor=TOP, inline=False) if c.anchor in free else c for c in in_header
            ]
        comments = in_header + opening + line.comments
        record = replace(self.first, moves=line.moves, marks=line.marks, comments=comments)
        record.variations, record.header = line.variations, self._header
        if self._has_grown:
            record.result = Game.from_record(replace(record, result=None, variations={})).status
        game_text(record)  # raises if the text would be too long to read again
        return Game.from_record(record)

    def _plant(self) -> _Node:
        root, seen = _Node(Move()), Counter[tuple[_Node, str]]()
        for comment in self._in_header():
            self._is_new(root, comment.text, seen)
        below = [comment for comment in self.first.comments if isinstance(comment.anchor, int)]
        self._main = self._add_line(root, replace(self.first, comments=below), seen)
        self._endings[self._main[-1], str(self._header)] = self._header
        self._has_changed = False
        return root

    def _in_header(self) -> list[Comment]:
        return [comment for comment in self.first.comments if isinstance(comment.anchor, str)]

    def _add_line(
        self, node: _Node, line: Record | Variation, seen: Counter[tuple[_Node, str]]
    ) -> list[_Node]:
        """Gives the node before the line, and then its own. `seen` counts this game's comments."""
        path = [node]
        for index, move in enumerate(line.moves):
            if move not in node.next:
                node.next[move], self._has_changed = _Node(move), True
                self._size += 1
            node = node.next[move]
            path.append(node)
            if (mark := line.marks.get(index)) and not node.mark:
                node.mark, self._has_changed = mark, True
            elif mark and mark != node.mark:
                words = _("{move} is also marked {mark}", move=move, mark=mark)
                self._note(node, tagged(Tag.ALSO, words, mark), Counter())
        for comment in line.comments:
            at = min(comment.position, len(line.moves))
            is_heading = isinstance(line, Variation) and not at
            if is_heading and next(iter(path[0].next.values())) is not path[1]:
                if self._is_new(path[0], comment.text, seen):
                    path[1].heading.append(comment)
            else:
                self._note(path[at], comment.text, seen, comment.inline and at > 0)
        for index, variations in line.variations.items():
            for variation in variations:
                if side_line_tag(variation):
                    self._add_side_line(path[index + 1], variation)
                else:
                    self._add_line(path[index], variation, seen)
        return path

    def _add_side_line(self, node: _Node, line: Variation) -> None:
        held = ((side_line_tag(each), each.moves) for each in node.side_lines)
        if (side_line_tag(line), line.moves) not in held:
            node.side_lines.append(line)
            self._size, self._has_changed = self._size + len(line.moves), True

    def _is_new(self, node: _Node, text: str, seen: Counter[tuple[_Node, str]]) -> bool:
        """A game that has one comment twice in a place keeps both."""
        tags = Note.read(text).tags
        if Tag.SAME in tags:  # an earlier merge's is made anew
            return False
        # The words of a merge's own note may be in another language.
        text = (Note(tags).text if {*tags} & {Tag.ENDS, Tag.ALSO} else text).strip()
        seen[node, text] += 1
        if is_new := seen[node, text] > node.counts.get(text, 0):
            node.counts[text], self._has_changed = seen[node, text], True
        return is_new

    def _note(
        self, node: _Node, text: str, seen: Counter[tuple[_Node, str]], is_beside: bool = False
    ) -> None:
        if not self._is_new(node, text, seen):
            return
        if is_beside and node.beside is None:
            node.beside = text
        else:
            node.notes.append(text)

    def _note_endings(self) -> None:
        """Each game's free keys where it ends, unless the header says the same."""
        held = by_name(self._header)
        for (end, _text), header in self._endings.items():
            own = by_name(header)
            is_true_there = end is self._main[-1] or header == without_ending(header)
            if not (own.items() <= held.items() and is_true_there):
                keys = "; ".join(f"{key}: {text}" for key, text in header.items())
                tags = {Tag.ENDS: f"{crc32(keys.encode(errors='replace')):08x}"}
                if player := own.get("player"):
                    tags[Tag.PLAYER] = " ".join(player.split())
                self._note(
                    end, Note(tags, _("a game ends here ({keys})", keys=keys)).text, Counter()
                )

    def _lengthen(self, path: list[_Node], header: dict[str, str]) -> None:
        for node, after in pairwise(path[len(self._main) - 1 :]):
            node.next = {after.move: after} | node.next
        self._main, self._header = path, header
        self._has_grown = self._has_changed = True

    def _note_same_tables(self) -> None:
        """At the first table of each variation that the main line reaches too."""
        position, numbers = self.start, {self.start: 0}
        waiting = [(position, node) for node in self._main[0].next.values()]
        for number, node in enumerate(self._main[1:], 1):
            position = position.play(node.move).position
            numbers.setdefault(position, number)
            waiting += ((position, each) for each in node.next.values())
        main = set(self._main)
        while waiting:
            before, node = waiting.pop()
            if node in main:
                continue
            position = before.play(node.move).position
            if position in numbers:
                number = numbers[position]
                words = _(
                    "the main line reaches this table too, after move {number}", number=number
                )
                node.notes.append(tagged(Tag.SAME, words, number))
            else:
                waiting += ((position, each) for each in node.next.values())

    def _variation(self, node: _Node, depth: int) -> Variation:
        if depth > MAX_VARIATION_DEPTH:
            raise deep_variation()
        line = self._line(None, list(_onward(node)), depth)
        line.comments[:0] = (
            c._replace(anchor=c.anchor and TOP, inline=False) for c in node.heading
        )
        return line

    def _line(self, before: _Node | None, nodes: list[_Node], depth: int) -> Variation:
        """The other moves after `before` are variations of the first, if it is given."""
        line = Variation([node.move for node in nodes])
        for index, node in enumerate(nodes):
            if node.mark:
                line.marks[index] = node.mark
            if before:
                line.comments += (Comment(comment.text, index) for comment in node.heading)
                if others := [each for each in before.next.values() if each is not node]:
                    line.variations[index] = [self._variation(each, depth + 1) for each in others]
            if node.side_lines:
                line.variations.setdefault(index, []).extend(node.side_lines)
            if node.beside is not None:
                line.comments.append(Comment(node.beside, index, inline=True))
            line.comments += (Comment(text, index + 1) for text in node.notes)
            before = node
        return line


def _onward(node: _Node | None) -> Iterator[_Node]:
    while node:
        yield node
        node = next(iter(node.next.values()), None)
