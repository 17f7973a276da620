"""`play` on a terminal: a board, a prompt, and a game that saves itself."""

import shlex
import shutil
import sys
from pathlib import Path

from rich.text import Text

from notation.errors import ScorpionError
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command, Line, read_line
from notation.variants import Result
from scorpion_cli.fronts.display import Display
from scorpion_cli.fronts.output import Status, warn, write
from scorpion_cli.fronts.prompt import make_prompt
from scorpion_cli.render import under_board
from scorpion_cli.render.text import title
from scorpion_cli.session.session import COMMANDS, Reply, Session
from scorpion_cli.storage.saved import Autosave

_HELPS, _UNDOS = ("hint", "solve", "analyze"), ("undo", "restart")
_SHORTHAND = {"?": "help", "h": "hint", "u": "undo", "q": "quit", "exit": "quit"}


class Terminal:
    def __init__(self, session: Session, display: Display, resumed: Path | None) -> None:
        self.session = session
        self.display = display
        self.autosave = self.start_saving(resumed)
        self.save_fault: str | None = None
        self.pages: list[list[Text]] = []  # what is left of a text too long to go under the board
        self.is_over = False

    def start_saving(self, resumed: Path | None = None) -> Autosave:
        autosave = Autosave(self.session.game, resumed)
        autosave.tally.hints += self.display.look.reveal
        return autosave

    def run(self) -> Status:
        ask = make_prompt(self.legal_moves, COMMANDS, self.display.is_dumb)
        status = Status.DONE
        try:
            self.draw(self.greeting(), self.save())
            while not self.is_over:
                # A paste may hold several lines.
                self.take(ask().splitlines())
        except EOFError:
            pass
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
        self.leave()
        return status

    def legal_moves(self) -> list[str]:
        return [str(move) for move in self.session.game.position.legal_moves]

    def greeting(self) -> str:
        game = self.session.game
        if game.status is not Result.PLAYING:
            return ""
        if game.moves_made:
            return "Going on from where the game stood. Type help to see how to move."
        return under_board.welcome(game, self.session.is_sure_win)

    def take(self, texts: list[str]) -> None:
        texts = [_SHORTHAND.get(text.strip().lower(), text) for text in texts]
        lines = [read_line(text, COMMANDS, at_prompt=True) for text in texts]
        if self.pages and not any(line.tokens for line in lines):
            self.turn_page()
            return
        self.pages = []
        said = fault = ""
        try:
            for line in lines:
                said = self.take_line(line) or said
        except ScorpionError as error:
            fault = under_board.refusal(error)
        if not self.is_over:
            self.draw("" if fault else said, "\n".join(filter(None, (fault, self.save()))))

    def take_line(self, line: Line) -> str:
        # A slip anywhere in a line may change what the rest of it means, so none of it is played.
        for token in line.tokens:
            if isinstance(token.meaning, ScorpionError):
                raise token.meaning
        said = ""
        for token in line.tokens:
            if self.is_over or token.meaning == Command("quit"):
                self.is_over = True
                break
            if isinstance(token.meaning, Command) and token.meaning.name in _HELPS:
                write("Thinking...")
            said = self.note(self.session.answer(line, token))
        return said

    def note(self, reply: Reply) -> str:
        """Keep the tally, and give the words for a reply."""
        session = self.session
        if reply.to == "new":
            self.save()
            self.autosave = self.start_saving()
            return "A new deal" + (", and it can be won." if session.is_sure_win else ".")
        if session.game.status is not Result.WON:
            self.autosave.tally.hints += reply.to in _HELPS
            self.autosave.tally.undos += reply.to in _UNDOS
        return under_board.last_move(session.game) if reply.to == "move" else reply.text

    def save(self) -> str:
        """Save the game. The first failure is told, and play goes on."""
        try:
            self.autosave.save()
        except ScorpionError as error:
            is_news, self.save_fault = self.save_fault is None, error.message
            return f"warning: this game is not saved: {visible(error.message)}" if is_news else ""
        return ""

    def draw(self, said: str, fault: str) -> None:
        display, game = self.display, self.session.game
        lines = display.wrapped(said)
        if not display.fits_under_board(lines):
            self.pages = [*display.pages(lines), []]
            self.turn_page()
            return
        lines += display.wrapped(fault, "bold")
        situation = display.wrapped(
            under_board.situation(game, self.autosave.tally.seconds), "bold"
        )
        if display.fits_under_board(lines + situation):
            lines += situation
        heading = f"{title(game.position, game.seed)}   move {game.moves_made}"
        display.frame(heading, game.last_step, lines)

    def turn_page(self) -> None:
        page = self.pages.pop(0)
        if not page:
            self.draw("", "")
            return
        more = "Press Enter for more." if self.pages[0] else "Press Enter for the board."
        self.display.show([*page, Text(more, "dim")])

    def leave(self) -> None:
        self.save()
        if not self.autosave.is_saved:
            warn(f"this game is not saved: {self.save_fault}")
        elif self.session.game.status is Result.PLAYING:
            write(f"The game is saved. To go on with it: {_own_command()} play --resume")
        else:
            write(f"The game is saved. To see it again: {_own_command()} replay --step")


def _own_command() -> str:
    """What starts this program from the player's shell, which may not have it on its path."""
    if shutil.which("scorpion"):
        return "scorpion"
    is_module = sys.argv[0].endswith("__main__.py")
    return shlex.join([sys.executable, "-m", "scorpion_cli"] if is_module else sys.argv[:1])
