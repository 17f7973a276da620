"""The frames of a page: for each position of each line, what to draw and what to say.

A line is a series of moves: the game as it was played, or a variation. Its first frame holds the
whole table. Each later one holds its move and only what that move has changed, which keeps a long
game's page small. A column's key is its index, from "0", and `??` is a face-down card:

    {"move": "2d-7", "3": "?? ?? ?? 9c", "6": "Kh 3d 2d", "score": 4}
"""

from collections.abc import Iterator

from notation import Result
from notation.language import with_suit_signs
from notation.syntax.escapes import visible
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.notes import REVEALS, Note, Tag, tags_in
from scorpion_cli.engine.position import Position, Step
from scorpion_cli.engine.reviews import as_shown
from scorpion_cli.engine.spoilers import seen_cards
from scorpion_cli.engine.tree import Line, MoveComment
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.page_lines import PageLine, lesson_in, lines_in_place_of, stands_for_a_line
from scorpion_cli.render.review_text import chance_before
from scorpion_cli.render.text import effects

_MAIN_LINE = 0


def read_share(text: str) -> float | None:
    """Read a number from 0 to 1. Give None for any other text, such as `?`."""
    try:
        share = float(text)
    except ValueError:
        return None
    return share if 0 <= share <= 1 else None


class Frames:
    """The main line and each variation, with frames that are made as they are asked for."""

    def __init__(
        self, game: Game, player: str, reveal: bool, is_reviewed: bool, losing_move: int | None
    ) -> None:
        self._reveal = reveal
        self._lines = [PageLine(as_shown(game.line), game.start, player=player)]
        self._seen = None if reveal or game.is_finished else seen_cards(game)
        """The cards that the page may name. None if it may name any."""
        # Notes of the chance are not enough: when a game's moves changed, Scorpion 2.0 took the
        # review out of the header, but left those notes, which are then stale.
        self.has_graph = is_reviewed and Tag.CHANCE in tags_in(game.line.comments)
        """Whether the page draws the chance to win, move by move."""
        self._losing_move = losing_move
        """The number of the move that the top of the page names as the losing one."""
        self._chance: float | None = None
        """The chance at the latest frame. A record notes the chance only where it changes."""

    def __iter__(self) -> Iterator[tuple[Object, Iterator[Object]]]:
        # The list grows meanwhile, since `_frames` adds each variation that it meets.
        for line_number, line in enumerate(self._lines):
            yield line.about(), self._frames(line, line_number)

    def _frames(self, line: PageLine, line_number: int) -> Iterator[Object]:
        is_main = line_number == _MAIN_LINE
        position = line.start
        table = self._table(position)
        yield table | self._opening(line, is_main)
        for made, node in enumerate(line.line.nodes, 1):
            fork = PageLine(Line([]), position, line_number, fork=made - 1, player=line.player)
            self._lines += lines_in_place_of(node, fork, self._seen)
            comments = sorted(node.comments, key=lambda comment: not comment.is_beside)
            if is_main and made == self._losing_move:
                comments = _without_first_verdict(comments)
            step = position.play(node.move)
            new_table = self._table(step.position)
            is_last = made == len(line.line.nodes)
            frame: Object = {"move": str(step.move)}
            frame |= {key: value for key, value in new_table.items() if value != table[key]}
            frame |= _about_move(step, node.mark, step.position.status if is_last else None)
            frame |= line.lesson or {}
            frame |= self._words(comments, position_before=position)
            if is_main and self.has_graph:
                frame |= self._odds_of_move(tags_in(comments))
            yield frame
            position = step.position
            table = new_table

    def _opening(self, line: PageLine, is_main: bool) -> Object:
        """Give what a line's first frame holds beside the table."""
        comments = line.line.comments_before_its_moves()
        frame: Object = {"status": line.start.status}
        frame |= line.lesson or {}
        frame |= self._words(comments)
        if is_main and self.has_graph:
            frame["chance"] = self._chance_after(tags_in(comments))
        return frame

    def _table(self, position: Position) -> Object:
        view = position if self._reveal else position.masked()
        table: Object = {str(index): " ".join(column) for index, column in enumerate(view.columns)}
        table |= {"stock": view.stock, "completed": view.completed, "score": view.score}
        if self._reveal:
            table["faceDown"] = view.face_down
        return table

    def _odds_of_move(self, tags: dict[Tag, str]) -> Object:
        """Give the chance before a move in words, the chance after it, and what it gave up."""
        odds: Object = {"odds": chance_before(self._chance)}
        odds["chance"] = self._chance_after(tags)
        given_up = read_share(tags.get(Tag.COST, ""))
        if given_up:
            odds["givenUp"] = given_up
        return odds

    def _chance_after(self, tags: dict[Tag, str]) -> float | None:
        if Tag.CHANCE in tags:
            self._chance = read_share(tags[Tag.CHANCE])
        return self._chance

    def _words(
        self, comments: list[MoveComment], position_before: Position | None = None
    ) -> Object:
        """Sort the comments on one position into its lesson, its cost and its other notes."""
        said = lesson_in(comments)
        notes = []
        for comment in comments:
            note = Note.read(comment.text)
            if not note.words or self._is_secret(note):
                continue
            if Tag.COST in note.tags and "cost" not in said:
                said["cost"] = visible(note.words)
            elif not _is_shown_elsewhere(note, said, position_before):
                notes.append(visible(note.words))
        if notes:
            said["notes"] = notes
        return said

    def _is_secret(self, note: Note) -> bool:
        may_name_hidden_card = Tag.SOLVE in note.tags or REVEALS in note.tags.values()
        return may_name_hidden_card and self._seen is not None


def _about_move(step: Step, mark: str, status: Result | None) -> Object:
    """Give what there is to say of a move. A key with nothing to say is left out."""
    with with_suit_signs():
        what_it_does = effects(step)
    facts = {
        "mark": mark,
        "effects": what_it_does,
        "turnedUp": step.turned_up,
        "finishes": step.completed,
        "status": status,
    }
    return {key: value for key, value in facts.items() if value}


def _is_shown_elsewhere(note: Note, said: Object, position_before: Position | None) -> bool:
    """Whether the frame has the note already, as its lesson or as the button of a line."""
    # A review's reason may repeat its lesson. A note with no tag is the user's, and always stays.
    if note.tags and visible(note.words) == said.get("lesson"):
        return True
    return position_before is not None and stands_for_a_line(note, position_before)


def _without_first_verdict(comments: list[MoveComment]) -> list[MoveComment]:
    """Drop the verdict on the losing move, which the top of the page and the win's button give."""
    for index, comment in enumerate(comments):
        note = Note.read(comment.text)
        if Tag.VERDICT in note.tags and not note.is_changed:
            return comments[:index] + comments[index + 1 :]
    return comments
