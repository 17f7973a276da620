"""A game told move by move, as `replay` and a piped `play` both print it."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from notation import Record, Result, ScorpionError
from notation.language import _
from notation.syntax.escapes import visible
from notation.writing.board import title
from scorpion_cli.console.output import Status, Styled, notice, write, write_object
from scorpion_cli.engine.game import Game, moves_to_play
from scorpion_cli.engine.position import Step
from scorpion_cli.engine.reviews import without_checksum
from scorpion_cli.render import text
from scorpion_cli.render.json_lines import Object, state_object


@dataclass(slots=True)
class Transcript:
    as_json: bool = False
    quiet: bool = False
    reveal: bool = False
    boards: bool = False
    delay: float = 0
    draw: Callable[[Step, bool], str] = text.board
    names_files: bool = False
    advise: Callable[[], Object] = dict  # what the coach adds to each state
    _file: str | None = None
    _drawn: Step | None = None  # the last board that was printed

    def tell(self, record: Record, at: int | None) -> Game:
        """Play a record from its deal, telling each move. A fault shows the board, and raises."""
        moves_to_play(record, at)
        game, number = Game(record), record.origin.game
        self._file = record.origin.file if self.names_files else None
        self.opening(game, number, with_notes=True)
        try:
            for _step in game.follow_record(at):
                if self.delay:
                    time.sleep(self.delay)
                self.move(game, number, with_notes=True)
        except ScorpionError:
            self.last_board(game)
            raise
        return game

    def retell(self, game: Game, number: int) -> None:
        """Tell the moves that a game has had so far."""
        record = game.to_record()
        record.origin.game = number
        self.tell(record, None)
        if self._drawn == game.last_step:  # `last_board` must know it for the game's own step
            self._drawn = game.last_step

    @property
    def is_prose(self) -> bool:
        return not (self.as_json or self.quiet)

    def state(self, game: Game, number: int, extra: Object | None = None) -> None:
        if self.as_json and not self.quiet:
            write_object(self._state(game, number) | self.advise() | (extra or {}))

    def opening(self, game: Game, number: int, with_notes: bool = False) -> None:
        self.state(game, number)
        if self.is_prose:
            lines = [""] if self._drawn else []
            lines += [visible(f"{self._file}:")] if self._file else []
            lines.append(title(game.position, game.seed))
            header = without_checksum(game.header)
            lines += (visible(f"{key}: {value.strip()}") for key, value in header.items())
            comments = game.line.comments_before_its_moves() if with_notes else []
            lines += (f"# {visible(note.words)}" for note in text.worded_notes(comments))
            write("\n".join(lines))
            self.board(game)

    def move(self, game: Game, number: int, with_notes: bool = False) -> None:
        """A comment that has just been typed is not said back, so `with_notes` is for a record."""
        self.state(game, number)
        if self.is_prose:
            write(text.move_line(game.moves_made, game.last_step, game.last_node, with_notes))
            if self.boards:
                self.board(game)

    def board(self, game: Game) -> None:
        self._drawn = game.last_step
        write(Styled(f"\n{self.draw(game.last_step, self.reveal)}\n"))

    def last_board(self, game: Game) -> None:
        if self.is_prose and self._drawn is not game.last_step:
            self.board(game)

    def closing(self, game: Game, number: int) -> None:
        self.last_board(game)
        if self.is_prose:
            result = _("resigned") if game.has_resigned else game.status
            write(text.result_line(result, game.moves_made))
        elif self.as_json and self.quiet:
            write_object(self._state(game, number))
        elif self.quiet:
            write(game.status)

    def _state(self, game: Game, number: int) -> Object:
        state = state_object(game, number, self.reveal)
        return {"file": self._file} | state if self._file else state


def check_expectation(found: Result, expected: Result | None) -> Status:
    if expected in (None, found):
        return Status.DONE
    notice(_("expected {expected}, but the result is {found}", expected=expected, found=found))
    return Status.NO
