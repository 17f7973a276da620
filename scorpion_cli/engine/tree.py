"""The tree of a game's moves: a line of nodes, each of which may have alternative lines.

A `Record` keeps marks, comments and variations apart from its moves, under each move's index. Here
they hang on the move's own node, so a line can be cut or joined without renumbering anything.

    2d-7  5d-2?  8h-4        The main line has three nodes. The second has a mark,
         (3h-6   8h-4)       and a variation, which is a line of two nodes.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from notation.exceptions import ScorpionError
from notation.limits import MAX_VARIATION_DEPTH, deep_variation, size
from notation.moves import Move
from notation.places import Place
from notation.record import Comment, Record, Variation
from notation.writing.records import step_text
from scorpion_cli.engine.position import Position


class MoveComment(NamedTuple):
    """A comment on the position that a move leads to, or on the one from which a line starts."""

    text: str
    """The comment as it is written after the `#`."""
    is_beside: bool = False
    """Whether it stands on its move's own line of the file, and not below it."""
    place: Place | None = None
    """Where it stood in its file, if it was read from one."""


def beside_move(text: str) -> MoveComment:
    return MoveComment(f" {text.strip()}", is_beside=True)


class Node:
    """One move, written as a card and a column (`9h-3`), with its mark, comments and variations."""

    __slots__ = ("comments", "mark", "move", "variations")

    def __init__(self, move: Move, mark: str = "") -> None:
        self.move = move
        self.mark = mark
        self.comments: list[MoveComment] = []
        # These lines could have been played in the place of this move.
        self.variations: list[Line] = []

    def copy(self) -> "Node":
        """Give a copy that shares nothing which can be changed."""
        twin = self.without_variations()
        twin.variations = [line.copy() for line in self.variations]
        return twin

    def without_variations(self) -> "Node":
        twin = Node(self.move, self.mark)
        twin.comments = self.comments.copy()
        return twin

    def add_comment(self, comment: MoveComment) -> None:
        """Add a comment. Only one has room beside a move, so a further one goes below it."""
        if comment.is_beside and any(each.is_beside for each in self.comments):
            comment = comment._replace(is_beside=False)
        self.comments.append(comment)

    def count_side_moves(self) -> int:
        """Count the moves in this move's variations, at any depth."""
        return sum(line.count_moves() for line in self.variations)

    def written_size(self) -> int:
        """Count the bytes that the move takes in a file, with its comments and variations."""
        comments = [Comment(each.text, 0, each.is_beside) for each in self.comments]
        variations = [line.flat() for line in self.variations]
        return size(step_text(self.move, comments, self.mark, variations))


@dataclass(eq=False, slots=True)
class Line:
    """Moves that follow one another: a game's main line, or a variation."""

    nodes: list[Node] = field(default_factory=list)
    comments: list[MoveComment] = field(default_factory=list)
    """The comments on the position before the first move."""
    heading: list[Comment] = field(default_factory=list)
    """The comments in a game's header, or above a variation's parenthesis."""

    @property
    def moves(self) -> list[Move]:
        return [node.move for node in self.nodes]

    def after(self, count: int) -> "Node | Line":
        """Give the holder of the comments on the position after `count` moves.

        That is the node of the last of those moves or, before any move, the line itself.
        """
        return self.nodes[count - 1] if count else self

    def copy(self) -> "Line":
        """Give a copy that shares nothing which can be changed."""
        nodes = [node.copy() for node in self.nodes]
        return Line(nodes, self.comments.copy(), self.heading.copy())

    def with_all_variations(self) -> Iterator["Line"]:
        """Yield this line, and then every variation in it at any depth."""
        yield self
        for node in self.nodes:
            for variation in node.variations:
                yield from variation.with_all_variations()

    def count_moves(self) -> int:
        """Count the line's moves, with those of all its variations."""
        return sum(len(line.nodes) for line in self.with_all_variations())

    def count_side_moves(self) -> int:
        """Count the moves in the line's variations, at any depth."""
        return self.count_moves() - len(self.nodes)

    def count_shared_moves(self, other: "Line") -> int:
        """Count the moves with which both lines begin."""
        for index, (mine, theirs) in enumerate(zip(self.nodes, other.nodes, strict=False)):
            if mine.move != theirs.move:
                return index
        return min(len(self.nodes), len(other.nodes))

    def turn_off(self, index: int, nodes: list[Node]) -> None:
        """Replace the moves from `index` on with `nodes`. The old moves become a variation."""
        old_way = self.nodes[index:]
        self.nodes[index:] = nodes
        if old_way:
            fork = nodes[0]
            fork.variations = [Line(old_way), *old_way[0].variations, *fork.variations]
            old_way[0].variations = []

    def promote(self, index: int, variation: "Line") -> None:
        """Swap the rest of the line, from `index` on, with a variation of the move there."""
        self.nodes[index].variations.remove(variation)
        self.after(index).comments += variation.comments_before_its_moves()
        self.turn_off(index, variation.nodes)

    def along(self, index: int, variation: "Line") -> "Line":
        """Give a new line that leaves this one at an index, along a variation of that move."""
        shared = [node.without_variations() for node in self.nodes[:index]]
        line = Line(shared, self.comments.copy(), self.heading.copy())
        line.after(index).comments += variation.comments_before_its_moves()
        line.nodes += variation.copy().nodes
        return line

    def comments_before_its_moves(self) -> list[MoveComment]:
        above = [MoveComment(each.text, place=each.place) for each in self.heading]
        return above + self.comments

    def flat(self, depth: int = 0) -> Variation:
        """Give the line as a record holds it. Raise an error if variations nest too deep."""
        if depth > MAX_VARIATION_DEPTH:
            raise deep_variation()
        flat = Variation(self.moves, comments=self.heading.copy())
        flat.comments += (Comment(each.text, 0, False, each.place) for each in self.comments)
        for index, node in enumerate(self.nodes):
            if node.mark:
                flat.marks[index] = node.mark
            for text, is_beside, place in node.comments:
                # A record files a comment under the move that it stands beside or above.
                anchor = index if is_beside else index + 1
                flat.comments.append(Comment(text, anchor, is_beside, place))
            if node.variations:
                flat.variations[index] = [line.flat(depth + 1) for line in node.variations]
        return flat


class Unflattener:
    """Makes the nodes of a record or of a variation, one move at a time."""

    def __init__(self, flat: Record | Variation, depth: int = 0) -> None:
        self._flat = flat
        self._depth = depth
        self._heading: list[Comment] = []
        # The comments are filed under the number of moves that come before them.
        self._comments: dict[int, list[MoveComment]] = {}
        for comment in flat.comments:
            is_in_the_heading = isinstance(comment.anchor, str)
            if is_in_the_heading:
                self._heading.append(comment)
                continue
            moves_made = max(0, min(comment.position, len(flat.moves)))
            is_beside = comment.inline and moves_made > 0
            found = MoveComment(comment.text, is_beside, comment.place)
            self._comments.setdefault(moves_made, []).append(found)
        commented = [moves_made - 1 for moves_made in self._comments]
        self.noted = {*flat.marks, *flat.variations, *commented}
        """The index of each move that has a mark, a comment or a variation."""

    def line_without_moves(self) -> Line:
        return Line([], self._comments.get(0, []).copy(), self._heading.copy())

    def node(self, index: int, move: Move, before: Position) -> Node:
        """Make the node of the move at this index. Raise an error if a variation is illegal."""
        node = Node(move, self._flat.marks.get(index, ""))
        node.comments += self._comments.get(index + 1, ())
        for variation in self._flat.variations.get(index, ()):
            node.variations.append(played_line(variation, before, self._depth + 1))
        return node


def played_line(variation: Variation, position: Position, depth: int = 1) -> Line:
    """Give a variation as a line. Raise an error if it cannot be played from this position."""
    if depth > MAX_VARIATION_DEPTH:
        raise deep_variation()
    unflattener = Unflattener(variation, depth)
    line = unflattener.line_without_moves()
    for index, move in enumerate(variation.moves):
        try:
            step = position.play(move)
        except ScorpionError as error:
            raise error.at(variation.place_of(index)) from None
        line.nodes.append(unflattener.node(index, step.move or move, position))
        position = step.position
    return line
