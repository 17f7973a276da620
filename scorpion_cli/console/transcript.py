"""A game told move by move, as `replay` and a piped `play` both print it."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from notation import Record, Result, ScorpionError
from notation.language import _
from notation.syntax.escapes import visible
from notation.writing.board import title
from scorpion_cli.console.output import Status, Styled, notice, write, write_object
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.playback import moves_to_play
from scorpion_cli.engine.position import Step
from scorpion_cli.engine.reviews import without_checksum
from scorpion_cli.render import text
from scorpion_cli.render.json_lines import Object, state_object


@dataclass(slots=True)
class Transcript:
    """A printer of games: in prose, or with `as_json` as a state (a JSON line) per position."""

    as_json: bool = False
    quiet: bool = False
    """Whether only the end of each game is told."""
    reveal: bool = False
    """Whether the hidden cards are shown."""
    boards: bool = False
    """Whether the board is drawn after every move."""
    delay: float = 0
    """`tell` waits this many seconds before each move."""
    draw: Callable[[Step, bool], str] = text.board
    """This draws a board, and is told whether to reveal it."""
    names_files: bool = False
    """Whether each game is told with the name of its file."""
    added_keys: Callable[[], Object] = dict
    """This gives further keys for each state, such as the coach's hint."""
    _file: str | None = None
    _drawn: Step | None = None
    """The last board that was printed is the one after this step."""

    def tell(self, record: Record, at: int | None) -> Game:
        """Play a record and print each move. On an error, draw the board and raise it again."""
        # An `at` beyond the game's end is refused here, before anything is printed.
        moves_to_play(record, at)
        game = Game(record)
        number = record.origin.game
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
        # `tell` has drawn a step of a copy. `last_board` compares steps by identity, so it would
        # draw the same board again unless it is given this game's own step.
        if self._drawn == game.last_step:
            self._drawn = game.last_step

    @property
    def is_prose(self) -> bool:
        return not (self.as_json or self.quiet)

    def state(self, game: Game, number: int, extra: Object | None = None) -> None:
        if self.as_json and not self.quiet:
            write_object(self._state(game, number) | self.added_keys() | (extra or {}))

    def opening(self, game: Game, number: int, with_notes: bool = False) -> None:
        self.state(game, number)
        if not self.is_prose:
            return
        lines = []
        if self._drawn:
            # A blank line parts this game from the one before it.
            lines.append("")
        if self._file:
            lines.append(visible(f"{self._file}:"))
        lines.append(title(game.position, game.seed))
        for key, value in without_checksum(game.header).items():
            lines.append(visible(f"{key}: {value.strip()}"))
        if with_notes:
            for note in text.worded_notes(game.line.comments_before_its_moves()):
                lines.append(f"# {visible(note.words)}")
        write("\n".join(lines))
        self.board(game)

    def move(self, game: Game, number: int, with_notes: bool = False) -> None:
        """Print the last move, and with `with_notes` its comments too."""
        self.state(game, number)
        if self.is_prose:
            write(text.move_line(game.moves_made, game.last_step, game.last_node, with_notes))
            if self.boards:
                self.board(game)

    def board(self, game: Game) -> None:
        self._drawn = game.last_step
        write(Styled(f"\n{self.draw(game.last_step, self.reveal)}\n"))

    def last_board(self, game: Game) -> None:
        """Draw the board, unless it has not changed since it was last drawn."""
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
    """Compare a game's result with `--expect`. If they differ, say so and give `Status.NO`."""
    if expected in (None, found):
        return Status.DONE
    notice(_("expected {expected}, but the result is {found}", expected=expected, found=found))
    return Status.NO
