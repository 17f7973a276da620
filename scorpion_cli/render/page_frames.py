"""The lines of a game as a page is handed them: a frame for each position, with its words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from notation import Move
from notation.language import _, as_sentence, shown, with_suit_signs
from notation.syntax.escapes import visible
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import known_part, seen_cards
from scorpion_cli.engine.merging import players_of
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.reviews import SIDE_LINES, as_shown, side_line_tag
from scorpion_cli.engine.tags import REVEALS, Note, Tag, tags_in
from scorpion_cli.engine.tree import Line, MoveComment, Node
from scorpion_cli.render.annotate import line_name
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.review_text import chance_before
from scorpion_cli.render.text import effects, marked_move


def read_share(text: str) -> float | None:
    """None for `?`, and for whatever else an editor has left there."""
    with suppress(ValueError):
        return float(text) if 0 <= float(text) <= 1 else None
    return None


class _PageLine(NamedTuple):
    """A line of the game, with all that the page says of it."""

    line: Line
    start: Position
    parent: int = -1
    """The number of the line that it leaves."""
    fork: int = 0
    """After how many of that line's moves it leaves."""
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
    """The better plan, a slip's line or the win, as far as the page may play it."""

    tag: Tag
    moves: list[Move]
    withheld: Move | None
    closing_notes: Sequence[MoveComment] = ()
    """What is said after its last move. Version 2.0 named the withheld move in words alone."""

    def line(self) -> Line:
        line = Line([Node(move) for move in self.moves])
        line.after(len(self.moves)).comments += self.closing_notes
        return line

    @property
    def drawn_moves(self) -> list[Move]:
        return self.moves if self.withheld is None else [*self.moves, self.withheld]


class Frames:
    """The main line and each variation, with frames that are made as they are asked for."""

    def __init__(
        self, game: Game, player: str, reveal: bool, is_reviewed: bool, losing_move: int | None
    ) -> None:
        self.reveal = reveal
        self.lines = [_PageLine(as_shown(game.line), game.start, player=player)]
        self.seen = None if reveal or game.is_finished else seen_cards(game)
        """The cards that the page may name. None if it may name any."""
        # Version 2.0 dropped a review's keys when the line changed, but left its chances.
        self.has_graph = is_reviewed and Tag.CHANCE in tags_in(game.line.comments)
        self._losing_move = losing_move
        """The number of the move that the top of the page names as the losing one."""
        self._chance: float | None = None

    def __iter__(self) -> Iterator[tuple[Object, Iterator[Object]]]:
        # The list grows meanwhile, since `_frames` adds each variation that it meets.
        for number, line in enumerate(self.lines):
            yield line.about(), self._frames(line, number)

    def _frames(self, line: _PageLine, number: int) -> Iterator[Object]:
        position = line.start
        before = self._table(position)
        opening = line.line.comments_before_its_moves()
        said = (line.lesson or {}) | self._said(opening)
        yield before | {"status": position.status} | said | self._odds(number, 0, opening)
        for index, node in enumerate(line.line.nodes):
            notes = sorted(node.comments, key=lambda comment: not comment.is_beside)
            if number == 0 and index + 1 == self._losing_move:
                notes = _without_first_verdict(notes)
            self._add_variations(line, number, index, position)
            step = position.play(node.move)
            said = self._said(notes, position_before=position)
            position = step.position
            now = self._table(position)
            with with_suit_signs():
                what_it_does = effects(step)
            extras = {
                "mark": node.mark,
                "effects": what_it_does,
                "turnedUp": step.turned_up,
                "finishes": step.completed,
                "status": position.status if node is line.line.nodes[-1] else None,
            }
            frame = {key: value for key, value in now.items() if value != before[key]}
            frame |= {key: value for key, value in extras.items() if value}
            frame |= line.lesson or {}
            frame |= said
            frame |= self._odds(number, index + 1, notes)
            yield {"move": str(step.move)} | frame
            before = now

    def _table(self, position: Position) -> Object:
        view = position if self.reveal else position.masked()
        columns = {str(index): " ".join(column) for index, column in enumerate(view.columns)}
        rest = {"stock": view.stock, "completed": view.completed, "score": view.score}
        return columns | rest | ({"faceDown": view.face_down} if self.reveal else {})

    def _odds(self, line: int, made: int, comments: list[MoveComment]) -> Object:
        """What a review says of the main line after so many moves."""
        if line or not self.has_graph:
            return {}
        tags = tags_in(comments)
        odds: Object = {"odds": chance_before(self._chance)} if made else {}
        if Tag.CHANCE in tags:
            self._chance = read_share(tags[Tag.CHANCE])
        given_up = read_share(tags.get(Tag.COST, "")) if made else None
        return odds | {"chance": self._chance} | ({"givenUp": given_up} if given_up else {})

    def _said(self, comments: list[MoveComment], position_before: Position | None = None) -> Object:
        """Sort the comments on one position into its lesson, its cost and its other notes."""
        said = _lesson(comments)
        notes = []
        for comment in comments:
            note = Note.read(comment.text)
            if not note.words or self._is_secret(note):
                continue
            if Tag.COST in note.tags and "cost" not in said:
                said["cost"] = visible(note.words)
            elif not self._is_said_elsewhere(note, said, position_before):
                notes.append(visible(note.words))
        return said | ({"notes": notes} if notes else {})

    def _is_secret(self, note: Note) -> bool:
        may_name_hidden_card = Tag.SOLVE in note.tags or REVEALS in note.tags.values()
        return may_name_hidden_card and self.seen is not None

    def _is_said_elsewhere(self, note: Note, said: Object, start: Position | None) -> bool:
        if visible(note.words) == said.get("lesson"):
            return True
        return start is not None and _line_in_a_note(note, start) is not None

    def _add_variations(self, line: _PageLine, number: int, index: int, start: Position) -> None:
        node = line.line.nodes[index]
        fork = _PageLine(Line([]), start, parent=number, fork=index, player=line.player)
        review_lines = []
        for variation in node.variations:
            tag = side_line_tag(variation)
            if tag:
                review_lines.append(self._review_line(variation, tag, start))
            elif variation.nodes:
                self.lines.append(_users_variation(fork, variation))
        for comment in node.comments:
            in_a_note = _line_in_a_note(Note.read(comment.text), start)
            if in_a_note:
                review_lines.append(in_a_note)
        review_lines.sort(key=lambda each: SIDE_LINES.index(each.tag))
        self.lines += _review_variations(fork, review_lines, node)

    def _review_line(self, variation: Line, tag: Tag, start: Position) -> _ReviewLine:
        """Cut the line before a hidden card. A review under `--reveal` has left it whole."""
        moves = list(variation.moves)
        part = moves if self.seen is None else known_part(start, moves, self.seen)
        if len(part) < len(moves):
            return _ReviewLine(tag, part, withheld=moves[len(part)])
        end = start
        for move in moves:
            end = end.play(move).position
        closing_notes = variation.after(len(moves)).comments
        closing_tags = tags_in(closing_notes)
        if Tag.SUM not in closing_tags:
            return _ReviewLine(tag, moves, None, closing_notes)
        return _ReviewLine(tag, moves, _next_move(closing_tags, end))


def _without_first_verdict(comments: list[MoveComment]) -> list[MoveComment]:
    """The losing move's verdict says no more than the top of the page and the win's button do."""
    for place, comment in enumerate(comments):
        note = Note.read(comment.text)
        if Tag.VERDICT in note.tags and not note.is_changed:
            return comments[:place] + comments[place + 1 :]
    return comments


def _next_move(tags: dict[Tag, str], position: Position) -> Move | None:
    """Give the move before which a review stopped its line, if it can be made on this table."""
    if Tag.NEXT not in tags:
        return None
    return next((move for move in position.legal_moves if str(move) == tags[Tag.NEXT]), None)


def _line_in_a_note(note: Note, start: Position) -> _ReviewLine | None:
    """A line whose very first move would show a hidden card stands in a record as a note alone."""
    tag = next((tag for tag in SIDE_LINES if note.tags.get(tag) == "0"), None)
    if tag is None or note.is_changed:
        return None
    move = _next_move(note.tags, start)
    return None if move is None else _ReviewLine(tag, [], move)


def _users_variation(fork: _PageLine, variation: Line) -> _PageLine:
    players = visible(", ".join(players_of(variation)))
    move = marked_move(variation.nodes[0])
    label = f"{players}: {move}" if players else _("Instead: {move}", move=move)
    return fork._replace(line=variation, label=label, name=players, player=players or fork.player)


def _review_variations(
    fork: _PageLine, review_lines: list[_ReviewLine], replaced: Node
) -> Iterator[_PageLine]:
    # A button names its first move, unless the heading or an earlier button has named it.
    named_moves = {replaced.move}
    for each in review_lines:
        moves = each.drawn_moves
        if len(moves) < (2 if each.tag is Tag.LINE else 1):
            continue
        name = as_sentence(line_name(each.tag)).removesuffix(".")
        yield fork._replace(
            line=each.line(),
            label=name if moves[0] in named_moves else f"{name}: {shown(moves[0])}",
            name=name,
            is_from_review=True,
            withheld=each.withheld,
            lesson=None if each.tag is Tag.WIN else _lesson(replaced.comments),
        )
        named_moves.add(moves[0])


def _lesson(comments: list[MoveComment]) -> Object:
    for comment in comments:
        note = Note.read(comment.text)
        if Tag.LESSON in note.tags:
            return {"lesson": visible(note.words), "lit": note.tags[Tag.LESSON].split()}
    return {}
