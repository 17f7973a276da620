"""`play` and `coach` on a terminal: what each line and click does, and what is said about it."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from rich.text import Text

from notation.cards import Card
from notation.errors import ScorpionError, bad_command
from notation.language import _, grouped
from notation.moves import DEAL, Move
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command
from notation.variants import Result
from scorpion_cli.advice.finishing import sure_win
from scorpion_cli.advice.hints import Advice
from scorpion_cli.console.output import Status, warn, write
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.coach import as_answer
from scorpion_cli.play.commands import COMMANDS, Group
from scorpion_cli.play.session import Session
from scorpion_cli.render import manual
from scorpion_cli.render.errors import error_at_a_prompt
from scorpion_cli.render.replies import reply
from scorpion_cli.render.review_text import costs
from scorpion_cli.render.stats_table import stats_table
from scorpion_cli.render.text import as_sentence, hint_line
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.terminal import under_board
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.prompt import places_for, read_typed
from scorpion_cli.terminal.remarks import Remarks, dead_end, history, results
from scorpion_cli.terminal.screen import Frame
from scorpion_cli.terminal.window import PROMPT, TableWindow

Item = TypeVar("Item")
_PROGRESS_SECONDS = 0.25  # between two reports of progress


class Terminal:
    def __init__(
        self, session: Session, display: Display, autosave: Autosave, is_coach: bool
    ) -> None:
        self.session, self.display, self.autosave = session, display, autosave
        self.is_coach = is_coach
        self.window = None if display.is_dumb else TableWindow(self)
        self.remarks = Remarks()
        self.said = ""  # the answer to the last line
        self.notices: list[str] = []  # refusals, warnings and remarks, in bold under the answer
        self.page: int | None = None  # of an answer too long to go under the board
        self.offer: Move | None = None  # what Enter plays
        self.picked: Card | None = None
        self.faults: dict[events.Listener, str] = {}  # why each last failed to save the game
        self.frame = Frame([], [])
        self.is_sure_win = False  # whether the deal was picked as winnable
        self.proof: str | None = None  # of the last answer, which `why` gives on request
        session.watch_deals = partial(self.watch, _("Looking for a deal..."))
        session.watch_moves = partial(self.watch, _("Judging the moves..."))

    @property
    def is_over(self) -> bool:
        return self.session.is_over

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Opened():
                self.is_sure_win = event.is_sure_win
                self.remarks.start(event.game, event.is_sure_win)
                self.said = under_board.welcome(event, self.is_coach)
            case events.Moved():
                self.said = under_board.last_move(event.game.last_step)
            case events.Hinted(advice=advice):
                self.said, self.offer = self.hint_line(advice), advice.move
            case events.Analysed(found=found) if found.proof and found.proof != found.why:
                self.proof = as_sentence(found.proof)
                self.said = "\n".join([reply(event), _("Type why for the proof of the loss.")])
            case events.ShowAsked(topic="moves"):
                self.said = under_board.grouped_moves(event.game.position)
            case events.ShowAsked(topic="help"):
                self.said = f"{reply(event)}\n{manual.help_at_the_prompt()}"
            case events.Commented() | events.Marked() | events.StartChanged() | events.CardWanted():
                pass
            case _:
                self.said = reply(event)

    def hint_line(self, advice: Advice) -> str:
        """The chance of a deal that is known to be winnable would only mislead."""
        return hint_line(advice.worded(tells_chance=not self.is_sure_win))

    def warning_on_failure(self, keep: events.Listener) -> events.Listener:
        """A game goes on when its file cannot be written. Each new cause is told once."""

        def hear(event: events.Event) -> None:
            try:
                keep(event)
            except ScorpionError as error:
                if isinstance(event, events.Opened) and event.previous is None:
                    raise
                if self.faults.get(keep) != error.message:
                    self.faults[keep] = error.message
                    self.warn(_("this game is not saved: {cause}", cause=error.message))

        return hear

    def warn(self, text: str) -> None:
        if self.is_over:
            warn(text)
        else:
            self.notices.append(_("warning: {message}", message=visible(text)))

    def run(self) -> Status:
        try:
            self.remark()
            if self.window:
                self.window.run()
            while not (self.window or self.is_over):
                self.display.show([*self.draw().lines, Text(self.keys())])
                self.enter(input(PROMPT))
        except EOFError:
            pass
        except KeyboardInterrupt:
            return Status.INTERRUPTED
        finally:
            self.session.is_over = True
            self.leave()
        return Status.DONE

    def enter(self, text: str) -> None:
        if text.strip():  # a paste may hold several lines
            self.act(action for line in text.splitlines() for action in self.read(line))
        elif self.page is not None:
            self.page += 1
            if self.page >= len(self.display.pages(self.said)):
                self.page, self.said = None, ""
        elif self.offer is not None:
            self.act([Play(self.offer)])

    def read(self, line: str) -> list[Action]:
        try:
            return read_typed(line, self.session.game.position)
        except ScorpionError as error:
            raise as_answer(error) if self.session.question else error from None

    def click(self, line: int, place: int) -> None:
        spot = self.frame.spot_at(line, place)
        picked, self.picked = self.picked, None
        if self.page is not None:
            self.enter("")
        elif spot is None or self.session.question or (picked and spot.card is picked):
            pass
        elif picked and spot.column:
            self.act([Play(Move(picked, spot.column))])
        elif spot.is_stock or spot.is_fold:
            self.act([Play(DEAL) if spot.is_stock else Command("open", str(spot.column))])
        elif spot.card and len(places_for(spot.card, self.session.game.position)) > 1:
            self.picked, self.notices = spot.card, []
            self.said = _("{card} is picked up: click the column for it.", card=spot.card)
        elif spot.card:
            self.act([Play(Move(spot.card))])

    def act(self, actions: Iterable[Action]) -> None:
        self.said, self.notices, self.page, self.offer, self.picked = "", [], None, None, None
        try:
            for action in actions:
                if not self.is_over:
                    self.do(action)
        except ScorpionError as error:
            self.said = ""
            self.notices.insert(0, error_at_a_prompt(error))
        if not self.is_over:
            self.remark()

    def do(self, action: Action) -> None:
        proof, self.proof = self.proof, None
        command = COMMANDS[action.name] if isinstance(action, Command) else None
        with self.busy() if command and command.is_slow else nullcontext():
            if isinstance(action, Command) and command and command.group is Group.TERMINAL:
                self.do_terminal_command(*action, proof)
            else:
                self.session.do(action)

    def do_terminal_command(self, name: str, argument: str, proof: str | None) -> None:
        game = self.session.game
        if name == "finish":
            if not (moves := sure_win(game.position)):
                raise bad_command(_("the game is not yet certain to be won"))
            for move in moves:
                self.session.do(Play(move))
        elif name == "why" and (why_lost := proof or dead_end(game, in_full=True)):
            self.said = why_lost
        elif name == "why" and game.status is Result.LOST:
            self.session.do(Command("analyze"))
        elif name == "why":
            self.session.do(Command("hint"))
            self.said = "\n".join([self.said, *costs(self.session.hinted().advice.odds)])
        elif name == "open":
            self.said = under_board.whole_column(game.position, argument, self.display.look.reveal)
        elif name == "games":
            self.said = history(self.display.console.width)
        else:
            self.said = stats_table(results())

    def remark(self) -> None:
        """Add what the player should know now, and turn to pages if the answer is long."""
        session, question = self.session, self.session.question
        if question:
            self.offer = Move(question.cards[0]) if len(question.cards) == 1 else None
            self.notices.append(under_board.which_card(question))
        elif self.is_coach and session.game.status is Result.PLAYING and self.offer is None:
            with self.busy():
                advice = session.hinted().advice
            self.offer = advice.move
            self.notices.append(_("hint: {advice}", advice=self.hint_line(advice)))
        else:
            self.notices += self.remarks.about(session.game, self.autosave.seconds, bool(self.said))
        if not self.display.fits_under_board(self.display.wrapped(self.said)):
            self.page = 0

    @contextmanager
    def busy(self) -> Iterator[None]:
        if not (self.window and self.window.app.is_running):
            yield
            return
        self.report(_("Thinking..."))
        with self.window.interruptible():
            yield

    def watch(self, words: str, items: Iterable[Item]) -> Iterator[Item]:
        shown = time.monotonic()
        for done, item in enumerate(items):
            if time.monotonic() > shown + _PROGRESS_SECONDS:
                self.report(f"{words} {grouped(done)}")
                shown = time.monotonic()
            yield item

    def report(self, progress: str) -> None:
        if self.window:
            said, self.said = self.said, progress
            self.window.repaint()
            self.said = said

    def draw(self) -> Frame:
        display, game = self.display, self.session.game
        if self.page is not None:
            pages = display.pages(self.said)
            return Frame(pages[min(self.page, len(pages) - 1)], [])
        message = display.wrapped(self.said) + display.wrapped("\n".join(self.notices), "bold")
        heading = under_board.heading(game, self.remarks.level, self.autosave.seconds)
        return display.frame(heading, game.last_step, message, self.picked)

    def picture(self) -> str:
        self.frame = self.draw()
        return self.display.styled(self.frame.lines)

    def keys(self) -> str:
        if self.page is not None:
            is_last = self.page + 1 >= len(self.display.pages(self.said))
            return _("Press Enter for the board.") if is_last else _("Press Enter for more.")
        if self.session.question:
            return _("Tab shows the cards that it can be. undo takes the move back.")
        if self.offer is not None:
            return _("Enter plays {move}.   why   undo   help   quit", move=self.offer)
        if self.session.game.status is not Result.PLAYING:
            return _("new   restart   undo   review   stats   quit")
        return _("Tab shows the moves.   hint   undo   help   quit")

    def completions(self, is_empty: bool) -> list[str]:
        if self.session.question:
            return list(self.session.question.cards)
        # On an empty line Tab goes round the moves alone.
        legal = [str(move) for move in self.session.game.position.legal_moves]
        names = dict.fromkeys([*(each.shown_name for each in COMMANDS.values()), *COMMANDS])
        return legal if is_empty and legal else [*legal, *names]

    def leave(self) -> None:
        try:
            self.autosave.close()
        except ScorpionError as error:
            warn(_("this game is not saved: {cause}", cause=error.message))
            return
        if self.autosave.path and self.autosave.is_finished:
            replay = f"{_own_command()} replay --step"
            write(_("The game is saved. To see it again: {command}", command=replay))
        elif self.autosave.path:
            resume = f"{_own_command()} {'coach' if self.is_coach else 'play'} --resume"
            write(_("The game is saved. To go on with it: {command}", command=resume))


def _own_command() -> str:
    """What starts this program from the player's shell, which may not have it on its path."""
    if shutil.which("scorpion"):
        return "scorpion"
    is_module = sys.argv[0].endswith("__main__.py")
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([sys.executable, "-m", "scorpion_cli"] if is_module else sys.argv[:1])
