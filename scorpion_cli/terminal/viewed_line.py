"""One line of a game's record, as the viewer shows it: the main line, or a variation."""

from notation.free_keys import without_outcome
from notation.language import _, one_of
from notation.syntax.escapes import visible
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import Note, Tag
from scorpion_cli.engine.tree import Line
from scorpion_cli.render import text
from scorpion_cli.render.text import ending_line

# The main line replaces no move.
_NO_FORK = -1


class ViewedLine:
    """A variation, or a line played in the place of a move, is held as a game from the start."""

    def __init__(self, game: Game, fork: int = _NO_FORK, number: int = 0) -> None:
        """Any comment of the game may be shown, so take out beforehand those that must not be."""
        self.game = game
        self.steps = game.steps
        self.fork = fork
        """The index of the move that the variation replaces."""
        self.number = number
        """Which of that move's variations this is, counted from 0."""

    @property
    def is_a_variation(self) -> bool:
        return self.fork != _NO_FORK

    @property
    def first(self) -> int:
        """How many moves are made where the line opens. A variation opens after its first move."""
        return min(self.fork + 1, self.last)

    @property
    def last(self) -> int:
        """How many moves are made in the line's last position."""
        return len(self.steps) - 1

    def variations_at(self, index: int) -> list[Line]:
        nodes = self.game.line.nodes
        return nodes[index].variations if 0 <= index < len(nodes) else []

    def variation(self, index: int, number: int) -> "ViewedLine":
        """Give one of the variations that replace the move with this index."""
        line = self.game.line.along(index, self.variations_at(index)[number])
        game = self.game.with_line(line)
        game.header = without_outcome(game.header)
        return ViewedLine(game, index, number)

    def words_after(self, moves_made: int) -> str:
        """Tell the last move that was made, with its variations and its comments."""
        if moves_made:
            move = text.marked_move(self.game.line.nodes[moves_made - 1])
            lines = [f"{move} {text.effects(self.steps[moves_made])}"]
        else:
            lines = [_("The start.")]
        if moves_made == self.last and (self.game.is_finished or not self.is_a_variation):
            lines.append(ending_line(self.game))
        others = [text.marked_move(each.nodes[0]) for each in self.variations_at(moves_made - 1)]
        if others:
            lines.append(_("In its place: {moves}. Press v to see that.", moves=one_of(others)))
        lines += [f"# {visible(note.words)}" for note in self._notes_after(moves_made)]
        return "\n".join(lines)

    def _notes_after(self, moves_made: int) -> list[Note]:
        """Give the user's comments, and only one of Scorpion's, to leave the board its room."""
        line = self.game.line
        is_start = moves_made == 0
        comments = line.comments_before_its_moves() if is_start else line.after(moves_made).comments
        notes = text.worded_notes(comments)
        plain = [note for note in notes if not note.tags]
        tagged = [note for note in notes if note.tags]
        lessons = [note for note in tagged if Tag.LESSON in note.tags]
        return plain + (lessons or tagged)[:1]
