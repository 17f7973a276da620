"""The lines that a page can step through: the game's own, its variations, and a review's.

A line is a series of moves. Each but the main one branches off another at a fork, where the page
has a button for it. A review's line is cut before any move that would turn up a card which the game
has not shown. A slip is a move clearly worse than the best, and its lesson says why.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation import Card, Move
from notation.language import _, as_sentence, shown
from notation.syntax.escapes import visible
from scorpion_cli.engine.merging import players_of
from scorpion_cli.engine.notes import Note, Tag, tags_in
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.reviews import SIDE_LINES, side_line_tag
from scorpion_cli.engine.spoilers import known_part
from scorpion_cli.engine.tree import Line, MoveComment, Node
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.side_lines import line_name
from scorpion_cli.render.text import marked_move


class PageLine(NamedTuple):
    """A line of the game, with all that the page says of it."""

    line: Line
    start: Position
    parent: int = -1
    """The number of the line that it branches off."""
    fork: int = 0
    """After how many of that line's moves it branches off."""
    label: str = ""
    """The words on its button."""
    name: str = ""
    """What its heading calls it: the kind of a review's line, or the players of a merged one."""
    player: str = ""
    """Whose game it is a part of."""
    is_from_review: bool = False
    withheld: Move | None = None
    """The move that comes after its last. It is drawn but never made, as it would show a card."""
    lesson: Object | None = None
    """The lesson that is shown all along it."""

    def about(self) -> Object:
        """Give what the page's script knows of the line, beside its frames."""
        return {
            "parent": self.parent,
            "fork": self.fork,
            "label": self.label,
            "name": self.name,
            "player": self.player,
            "isFromReview": self.is_from_review,
            "withheld": None if self.withheld is None else str(self.withheld),
        }


class _ReviewLine(NamedTuple):
    """The better plan, what goes wrong after a slip, or the win, as far as a page may play it."""

    tag: Tag
    moves: list[Move]
    withheld: Move | None
    closing_notes: Sequence[MoveComment] = ()
    """What is said after its last move. Scorpion 2.0 named the withheld move in words alone."""

    def line(self) -> Line:
        line = Line([Node(move) for move in self.moves])
        line.after(len(self.moves)).comments += self.closing_notes
        return line

    @property
    def drawn_moves(self) -> list[Move]:
        return self.moves if self.withheld is None else [*self.moves, self.withheld]


def lines_in_place_of(node: Node, fork: PageLine, seen: set[Card] | None) -> list[PageLine]:
    """Give the lines that can be played in the place of a move: the user's, and then a review's.

    The `fork` has no moves, and says where these lines start. A review's line turns up only the
    cards in `seen`, or any card if that is None.
    """
    users_lines = []
    review_lines = []
    for variation in node.variations:
        tag = side_line_tag(variation)
        if tag:
            review_lines.append(_review_line(variation, tag, fork.start, seen))
        elif variation.nodes:
            users_lines.append(_users_variation(fork, variation))
    for comment in node.comments:
        in_a_note = _line_in_a_note(Note.read(comment.text), fork.start)
        if in_a_note:
            review_lines.append(in_a_note)
    review_lines.sort(key=lambda each: SIDE_LINES.index(each.tag))
    return [*users_lines, *_review_variations(fork, review_lines, node)]


def stands_for_a_line(note: Note, start: Position) -> bool:
    """Whether the page shows a note as a line, with a button, and so need not show its words."""
    return _line_in_a_note(note, start) is not None


def lesson_in(comments: list[MoveComment]) -> Object:
    """Give the words of a slip's lesson, and the cards that the page lights up beside them."""
    for comment in comments:
        note = Note.read(comment.text)
        if Tag.LESSON in note.tags:
            return {"lesson": visible(note.words), "lit": note.tags[Tag.LESSON].split()}
    return {}


def _review_line(variation: Line, tag: Tag, start: Position, seen: set[Card] | None) -> _ReviewLine:
    """Give the line, cut before it shows a card not in `seen`. `--reveal` leaves lines uncut."""
    moves = list(variation.moves)
    known = moves if seen is None else known_part(start, moves, seen)
    if len(known) < len(moves):
        return _ReviewLine(tag, known, withheld=moves[len(known)])
    end = start
    for move in moves:
        end = end.play(move).position
    closing_notes = variation.after(len(moves)).comments
    closing_tags = tags_in(closing_notes)
    # A note with no checksum was written by Scorpion 2.0, whose words alone name the withheld move.
    if Tag.SUM not in closing_tags:
        return _ReviewLine(tag, moves, withheld=None, closing_notes=closing_notes)
    return _ReviewLine(tag, moves, withheld=_next_move(closing_tags, end))


def _next_move(tags: dict[Tag, str], position: Position) -> Move | None:
    """Give the move before which a review stopped its line, if it can be made on this table."""
    if Tag.NEXT in tags:
        for move in position.legal_moves:
            if str(move) == tags[Tag.NEXT]:
                return move
    return None


def _line_in_a_note(note: Note, start: Position) -> _ReviewLine | None:
    """Give the line that a note stands for, if there is one.

    A line whose very first move would show a hidden card is written as a note, with no variation.
    """
    # The value of a line's tag is the number of its moves that the record holds.
    tags = [tag for tag in SIDE_LINES if note.tags.get(tag) == "0"]
    if not tags or note.is_changed:
        return None
    move = _next_move(note.tags, start)
    return None if move is None else _ReviewLine(tags[0], [], withheld=move)


def _users_variation(fork: PageLine, variation: Line) -> PageLine:
    players = visible(", ".join(players_of(variation)))
    move = marked_move(variation.nodes[0])
    label = f"{players}: {move}" if players else _("Instead: {move}", move=move)
    return fork._replace(line=variation, label=label, name=players, player=players or fork.player)


def _review_variations(
    fork: PageLine, review_lines: list[_ReviewLine], replaced: Node
) -> Iterator[PageLine]:
    # A button names its first move, unless the heading or an earlier button has named it.
    named_moves = {replaced.move}
    for each in review_lines:
        moves = each.drawn_moves
        # The line of what goes wrong starts with the slip, which alone would show nothing new.
        fewest_moves = 2 if each.tag is Tag.LINE else 1
        if len(moves) < fewest_moves:
            continue
        name = as_sentence(line_name(each.tag)).removesuffix(".")
        yield fork._replace(
            line=each.line(),
            label=name if moves[0] in named_moves else f"{name}: {shown(moves[0])}",
            name=name,
            is_from_review=True,
            withheld=each.withheld,
            lesson=None if each.tag is Tag.WIN else lesson_in(replaced.comments),
        )
        named_moves.add(moves[0])
