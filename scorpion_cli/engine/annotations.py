"""What stands beside a game's moves: comments, marks and variations."""

from bisect import bisect_right
from copy import copy
from operator import attrgetter

from notation.errors import ScorpionError, require_type
from notation.limits import MAX_VARIATION_DEPTH, deep_variation
from notation.record import Comment, Variation, copied_variations, count_moves
from scorpion_cli.engine.position import Position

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
    require_type("variation", variation, Variation)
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
