"""`play` on a terminal: a board, a prompt, and a game that saves itself."""

import shlex
import shutil
import sys

from rich.text import Text

from notation.errors import ScorpionError
from notation.language import _
from notation.moves import check_columns
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command, Line, read_line
from scorpion_cli.fronts.display import Display
from scorpion_cli.fronts.output import Status, warn, write
from scorpion_cli.fronts.prompt import make_prompt
from scorpion_cli.render import under_board
from scorpion_cli.render.replies import reply
from scorpion_cli.render.text import score_line, title
from scorpion_cli.session.actions import COMMANDS, Play, actions_of
from scorpion_cli.session.events import Commented, Event, Listener, Moved, Opened
from scorpion_cli.session.session import Session
from scorpion_cli.storage.autosave import Autosave

_SLOW = ("hint", "solve", "analyze", "review")
_SHORTHAND = {"?": "help", "h": "hint", "u": "undo", "q": "quit", "exit": "quit"}


class Terminal:
    def __init__(self, session: Session, display: Display, autosave: Autosave) -> None:
        self.session = session
        self.display = display
        self.autosave = autosave
        self.said = ""  # the answer to the last action
        self.warnings: list[str] = []  # to be shown under the next board
        self.faults: dict[Listener, str] = {}  # why each listener last failed to keep the game
        self.is_dead = False  # whether the player has been told that the game cannot be won
        self.pages: list[list[Text]] = []  # what is left of a text too long to go under the board

    def hear(self, event: Event) -> None:
        match event:
            case Opened(previous=None):
                self.said = under_board.welcome(event.game, event.is_sure_win)
            case Opened():
                self.is_dead = False
                self.said = under_board.new_deal(event.is_sure_win)
            case Moved():
                self.said = under_board.last_move(event.game.last_step)
            case Commented():
                pass
            case _:
                self.said = reply(event)

    def forgiving(self, keep: Listener) -> Listener:
        """A game goes on when its file cannot be written. Each new cause is told once."""

        def hear(event: Event) -> None:
            try:
                keep(event)
            except ScorpionError as error:
                if isinstance(event, Opened) and event.previous is None:
                    raise
                if self.faults.get(keep) != error.message:
                    self.faults[keep] = error.message
                    self.warn(_("this game is not saved: {cause}", cause=error.message))

        return hear

    def warn(self, text: str) -> None:
        if self.session.is_over:
            warn(text)
        else:
            self.warnings.append(_("warning: {message}", message=visible(text)))

    def run(self) -> Status:
        ask = make_prompt(self.legal_moves, COMMANDS, self.display.is_dumb)
        try:
            self.draw()
            while not self.session.is_over:
                # A paste may hold several lines.
                self.take(ask().splitlines())
        except EOFError:
            pass
        except KeyboardInterrupt:
            return Status.INTERRUPTED
        finally:
            self.session.is_over = True
            self.leave()
        return Status.DONE

    def legal_moves(self) -> list[str]:
        return [str(move) for move in self.session.game.position.legal_moves]

    def take(self, texts: list[str]) -> None:
        texts = [_SHORTHAND.get(text.strip().lower(), text) for text in texts]
        lines = [read_line(text, COMMANDS, at_prompt=True) for text in texts]
        if self.pages and not any(line.tokens for line in lines):
            self.turn_page()
            return
        self.pages = []
        self.said = fault = ""
        try:
            for line in lines:
                self.take_line(line)
        except ScorpionError as error:
            self.said, fault = "", under_board.refusal(error)
        if not self.session.is_over:
            self.draw(fault)

    def take_line(self, line: Line) -> None:
        actions = []
        for action, _token in actions_of(line):
            # A slip anywhere in a line may change what the rest of it means, so none is played.
            if isinstance(action, ScorpionError):
                raise action
            if isinstance(action, Play):
                check_columns(action.move, len(self.session.game.position.columns))
            actions.append(action)
        for action in actions:
            if self.session.is_over:
                break
            if isinstance(action, Command) and action.name in _SLOW:
                write(_("Thinking..."))
            self.session.do(action)

    def draw(self, fault: str = "") -> None:
        display, game = self.display, self.session.game
        lines, self.said = display.wrapped(self.said), ""
        if not display.fits_under_board(lines):
            self.pages = [*display.pages(lines), []]
            self.turn_page()
            return
        lines += display.wrapped("\n".join(filter(None, (fault, *self.warnings))), "bold")
        self.warnings = []
        situation = display.wrapped(
            under_board.situation(game, self.autosave.tally.seconds), "bold"
        )
        dead_end = under_board.dead_end(game)
        if dead_end and not self.is_dead:
            lines += display.wrapped(dead_end, "bold")
        elif display.fits_under_board(lines + situation):
            lines += situation
        self.is_dead = bool(dead_end)
        heading = "   ".join(
            [
                title(game.position, game.seed),
                _("move {number}", number=game.moves_made),
                score_line(game.position),
            ]
        )
        display.frame(heading, game.last_step, lines)

    def turn_page(self) -> None:
        page = self.pages.pop(0)
        if not page:
            self.draw()
            return
        more = _("Press Enter for more.") if self.pages[0] else _("Press Enter for the board.")
        self.display.show([*page, Text(more, "dim")])

    def leave(self) -> None:
        try:
            self.autosave.close()
        except ScorpionError as error:
            warn(_("this game is not saved: {cause}", cause=error.message))
            return
        if self.autosave.path is None:
            return
        if self.autosave.is_finished:
            write(
                _(
                    "The game is saved. To see it again: {command}",
                    command=f"{_own_command()} replay --step",
                )
            )
        else:
            write(
                _(
                    "The game is saved. To go on with it: {command}",
                    command=f"{_own_command()} play --resume",
                )
            )


def _own_command() -> str:
    """What starts this program from the player's shell, which may not have it on its path."""
    if shutil.which("scorpion"):
        return "scorpion"
    is_module = sys.argv[0].endswith("__main__.py")
    return shlex.join([sys.executable, "-m", "scorpion_cli"] if is_module else sys.argv[:1])
