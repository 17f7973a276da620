"""What the page's script is told of a game: for each move, only what it changed."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from notation.cards import UNKNOWN, Card
from notation.language import _, shown
from notation.moves import Move
from notation.record import Comment, Record, Variation
from notation.syntax.escapes import visible
from notation.variants import Result
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hiding import seen_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.render.json_lines import Object
from scorpion_cli.render.review_text import odds_of
from scorpion_cli.render.text import as_sentence, effects
from scorpion_cli.solver import LESSON_MARK, NOTE_MARK

_CARD = re.compile(r"\b(?:10|[2-9AJQKТВДК])(?:[cdhs]\b|[♣♦♥♠])")
_SIGNS_OF_MARKUP = {ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}


def as_script(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).translate(_SIGNS_OF_MARKUP)


class _Line(NamedTuple):
    moves: Record | Variation
    start: Position
    parent: int = -1  # the line that it leaves, by its number
    fork: int = 0  # after so many of that line's moves
    label: str = ""


class Frames:
    """The main line and each variation, as JSON, piece by piece: a game may be very long."""

    def __init__(self, game: Game, reveal: bool, found: Review | None) -> None:
        self.reveal = reveal
        self.found = found
        self.seen = seen_cards(game)
        self.lines = [_Line(game.to_record(), game.start)]
        # The review of a lost game may name cards that the player never saw.
        self.shows_all = reveal or bool(found and found.moves and game.status is Result.LOST)

    def without_unseen(self, text: str) -> str:
        """The solver's words, with `??` for each card that the player never saw."""
        if not self.shows_all:
            text = _CARD.sub(lambda card: card[0] if Card(card[0]) in self.seen else UNKNOWN, text)
        return visible(text)

    def pieces(self) -> Iterator[str]:
        for number, line in enumerate(self.lines):  # `_frames` adds each variation that it meets
            heading = as_script({"parent": line.parent, "fork": line.fork, "label": line.label})
            yield "," * bool(number) + heading.removesuffix("}") + ',"frames":['
            for index, frame in enumerate(self._frames(line, number)):
                yield "," * bool(index) + as_script(frame)
            yield "]}"

    def _frames(self, line: _Line, number: int) -> Iterator[Object]:
        notes = self._notes(line.moves)
        position = line.start
        before = self._table(position)
        yield (
            before | {"notes": notes.get(0, []), "status": position.status} | self._odds(number, 0)
        )
        for index, move in enumerate(line.moves.moves):
            self._note_variations(line, number, index, position)
            step = position.play(move)
            position, now = step.position, self._table(step.position)
            extras = {
                "mark": line.moves.marks.get(index),
                "effects": effects(step),
                "turnedUp": step.turned_up,
                "finishes": step.completed,
                "notes": notes.get(index + 1),
                "status": position.status if index == len(line.moves.moves) - 1 else None,
            }
            changes = {key: value for key, value in now.items() if value != before[key]}
            extras = {key: value for key, value in extras.items() if value}
            yield {"move": str(step.move), **changes, **extras, **self._odds(number, index + 1)}
            before = now

    def _table(self, position: Position) -> Object:
        view = position if self.reveal else position.masked()
        columns = {str(index): " ".join(column) for index, column in enumerate(view.columns)}
        rest = {"stock": view.stock, "completed": view.completed, "score": view.score}
        return columns | rest | ({"faceDown": view.face_down} if self.reveal else {})

    def _odds(self, line: int, made: int) -> Object:
        """What a review says of the main line after so many moves."""
        if line or not (self.found and self.found.chances):
            return {}
        said = {"odds": odds_of(self.found.moves[made - 1])} if made else {}
        chance = self.found.chances[made]
        return {"chance": chance and round(chance, 3), **said}

    def _notes(self, moves: Record | Variation) -> dict[int, list[str]]:
        """The comments by position. With a review, its reason replaces the solver's comments."""
        notes: dict[int, list[str]] = defaultdict(list)
        for comment in sorted(moves.comments, key=lambda comment: not comment.inline):
            is_solvers, text = comment.text.startswith(NOTE_MARK), comment.text.strip()
            if comment.text.startswith(LESSON_MARK):  # which rests on the player's view alone
                is_solvers, text = False, comment.text.removeprefix(LESSON_MARK)
            if text and not (is_solvers and self.found):
                said = self.without_unseen(text) if is_solvers else visible(text)
                notes[comment.position].append(said)
        if self.found and self.found.why and isinstance(moves, Record):
            why = as_sentence(_("why: {reason}", reason=self.without_unseen(self.found.why)))
            notes[self.found.analysis.losing_move or 0].insert(0, why)
        return notes

    def _note_variations(self, line: _Line, number: int, index: int, position: Position) -> None:
        for variation in line.moves.variations.get(index, ()):
            first = f"{shown(variation.moves[0])}{variation.marks.get(0, '')}"
            label = _("Instead: {move}", move=first)
            self.lines.append(_Line(variation, position, number, index, label))
        if not number and self.found and self.found.analysis.losing_move == index + 1:
            self.lines.append(self._win(self.found.analysis.win, position, index))

    def _win(self, moves: tuple[Move, ...], start: Position, index: int) -> _Line:
        win, position = Variation(), start
        for move in moves:
            step = position.play(move)
            if not (self.shows_all or self.seen.issuperset(step.turned_up)):
                text = _(
                    "The win goes on with {move}, which turns up a card that this game never did."
                    " To see it, export with --reveal.",
                    move=self.without_unseen(shown(move)),
                )
                win.comments.append(Comment(text, len(win.moves)))
                break
            win.moves.append(move)
            position = step.position
        return _Line(win, start, 0, index, _("The win: {move}", move=moves[0]))
