"""`play` and `coach` on a terminal: hints, the end of a game, its review, and leaving."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import nullcontext, suppress
from functools import cached_property, partial
from itertools import islice

from notation import Move, Result, ScorpionError
from notation.errors import bad_command
from notation.language import _, ngettext
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command
from scorpion_cli.advice.dealing import Level, ease
from scorpion_cli.advice.hints import Hint, sure_move, sure_win
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.review import Review, diagnose
from scorpion_cli.collection.query import Entry
from scorpion_cli.console.output import Status, warn, write
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.session import Session, Watchers
from scorpion_cli.play.tutor import Tutor
from scorpion_cli.render import game_list
from scorpion_cli.render.replies import reply
from scorpion_cli.render.review_text import costs, verdict_lines
from scorpion_cli.render.summaries import stats_table
from scorpion_cli.render.text import as_sentence, hint_line
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.files import in_the_background
from scorpion_cli.storage.results import gather, saved_win
from scorpion_cli.storage.saved import saved_games
from scorpion_cli.terminal import under_board
from scorpion_cli.terminal.screens import SessionScreen
from scorpion_cli.terminal.side_lines import lines_of
from scorpion_cli.terminal.viewer import Viewer
from scorpion_cli.terminal.window import Window

_LISTED_GAMES = 15  # by `games` at the prompt
_ENDS_A_LINE = events.Opened | events.Moved | events.Undone | events.Restarted | events.StartChanged
_MAX_NODES = 30_000  # small, since the search at the end of a game runs unasked


def watchers(window: Window) -> Watchers:
    deals, moves = _("Looking for a deal..."), _("Judging the moves...")
    return Watchers(partial(window.watch, deals), partial(window.watch, moves))


class GameScreen(SessionScreen):
    def __init__(
        self,
        session: Session,
        window: Window,
        autosave: Autosave,
        record_path: str | None,
        is_tutored: bool,
    ) -> None:
        super().__init__(session, window)
        self.record_path = record_path
        self.autosave, self.remarks = autosave, Remarks(session, autosave)
        self.is_tutored = is_tutored
        self.offer: Move | None = None  # what Enter plays
        self.win: list[Move] = []  # the solver's line from here, which Enter steps through
        self.review: Review | None = None  # one that is yet to be shown
        self.faults: dict[events.Listener, str] = {}  # why each last failed to save the game
        self.last_words: list[str] = []  # printed once the window is closed
        self.is_sure_win = False  # whether the deal was picked as winnable
        self.proof: str | None = None  # of the last answer, which `why` gives on request

    @cached_property
    def tutor(self) -> Tutor:
        in_the_background((tutor := Tutor()).work)
        return tutor

    def hear(self, event: events.Event) -> None:
        if isinstance(event, _ENDS_A_LINE):
            self.side_lines = {}
            is_on_the_way = self.win[:1] == [event.game.last_step.move]
            self.win = self.win[1:] if is_on_the_way and isinstance(event, events.Moved) else []
        match event:
            case events.Opened(game):
                self.is_sure_win = event.is_sure_win
                self.remarks.start(game, event.is_sure_win)
                has_tip = not (event.previous or game.moves_made or game.is_finished)
                tip = sure_move(game.position.masked()) if has_tip else None
                self.said = reply(event) or under_board.welcome(event, self.session.is_coach, tip)
            case events.Resigned(is_asked=False):
                said = _("The game that you left could not be won, so it counts as lost.")
                self.notices.append(said)
                self.last_words = [said] if self.session.is_over else []
            case events.CardWanted():  # `remark` asks, for as long as the question stands
                pass
            case events.Moved():
                self.said = under_board.last_move(event.game.last_step)
            case events.Hinted(advice=advice):
                self.said, self.offer = self.hint_line(advice), advice.move
            case events.Solved(solution=solution) if solution.moves:
                self.win = list(solution.moves)
                self.said = ngettext(
                    "Seeing every card, this is won in {count} move. Enter steps through it.",
                    "Seeing every card, this is won in {count} moves. Enter steps through it.",
                    len(self.win),
                )
            case events.Reviewed(found=found):
                self.review = found
            case _:
                super().hear(event)

    def hint_line(self, advice: Hint) -> str:
        """The chance of a deal that is known to be winnable would only mislead."""
        return hint_line(advice, tells_chance=not self.is_sure_win)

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
        if self.session.is_over:
            warn(text)
        else:
            self.notices.append(_("warning: {message}", message=visible(text)))

    def run(self) -> Status:
        try:
            self.remark()
            self.window.run(self)
        except KeyboardInterrupt:
            return Status.INTERRUPTED
        finally:
            self.session.do(Command("quit"))
            self.leave()
        return Status.DONE

    def go_on(self) -> None:
        if self.offer is not None:
            self.act([Play(self.offer)])

    def clear(self) -> None:
        super().clear()
        self.offer = None

    def do(self, action: Action) -> None:
        proof, self.proof, game = self.proof, None, self.session.game
        match action:
            case Play(move) if self.is_tutored and not self.session.has_resigned:
                self.ask_the_tutor(move)
                super().do(action)
            case Command("tutor"):
                if self.session.is_coach:
                    raise bad_command(
                        _("the coach gives a hint for every move, and needs no tutor")
                    )
                self.is_tutored = not self.is_tutored
                self.said = under_board.tutor_is(self.is_tutored)
            case Command("finish"):
                if not (moves := sure_win(game.position)):
                    raise bad_command(_("the game is not yet certain to be won"))
                for move in moves:
                    self.session.do(Play(move))
            case Command("why") if why_lost := proof or dead_end(self.session, in_full=True):
                self.said = why_lost
            case Command("why") if game.status is Result.LOST and self.session.is_coach:
                self.session.do(Command("review"))
            case Command("why") if game.status is Result.LOST:
                lines = verdict_lines(found := diagnose(game))
                if found.proof and found.proof != found.why:
                    self.proof = as_sentence(found.proof)
                    lines.append(_("Type why for the proof of the loss."))
                self.said = "\n".join(lines)
            case Command("why"):
                self.session.do(Command("hint"))
                self.said = "\n".join([self.said, *costs(self.session.hinted().advice.odds)])
            case Command("games"):
                latest = enumerate(islice(saved_games(), _LISTED_GAMES), 1)
                rows = (Entry(f"@{number}", 1, saved.game).row() for number, saved in latest)
                table = "".join(game_list.table(rows, (), self.display.console.width))
                self.said = table.strip() or _("No game is saved yet.")
            case Command("stats"):
                with self.window.busy():
                    results = gather(saved_games(latest_first=False))
                self.said = stats_table(results, only_played=True)
            case _:
                super().do(action)

    def ask_the_tutor(self, typed: Move) -> None:
        """It raises to hold a move back, so that the rest of the line is dropped too."""
        game = self.session.game
        view, move = game.position.masked(), game.position.play(typed).move
        if move is None or [move] == self.win[:1]:
            return
        self.tutor.think_about(view)
        with nullcontext() if self.tutor.knows(move) else self.window.busy():
            slip = self.tutor.objection(view, move)
        if slip:
            self.session.advise(events.HeldBack(game, self.session.number))
            self.lit, self.side_lines = slip.cards, lines_of(view, slip)
            said = _("{move} is held back: play it again if you mean it", move=move)
            raise ScorpionError("held-back", said, slip.lesson)

    def remark(self) -> None:
        session, question = self.session, self.session.question
        if question:
            self.offer = Move(question.cards[0]) if len(question.cards) == 1 else None
            self.notices.append(under_board.which_card(question))
        elif remarks := self.remarks.about(has_answer=bool(self.said or self.notices)):
            self.notices += remarks
        if session.has_resigned:
            self.offer = None
        elif self.win and self.offer is None:
            self.offer = self.win[0]
        elif session.is_coach and self.offer is None and not (question or session.game.is_finished):
            with self.window.busy():
                advice = session.hinted().advice
            self.offer = advice.move
            if not advice.knot:
                self.notices.append(_("hint: {advice}", advice=self.hint_line(advice)))
        elif self.offer is None and not question and under_board.must_deal(session.game.position):
            self.offer = DEAL
        if self.is_tutored:
            self.tutor.think_about(session.game.position.masked())
        if self.review:
            self.window.open(Viewer(session.game.copy(), self.window, self.review, self))
            self.review = None
            for line in self.window.drop_lines():
                with suppress(ScorpionError):
                    if Command("quit") in self.read(line):
                        session.do(Command("quit"))
        super().remark()

    def heading(self) -> list[str]:
        return under_board.heading(
            self.session.game, self.remarks.level, self.autosave.seconds, self.is_tutored
        )

    def usual_keys(self) -> str:
        if self.session.question:
            return _("Tab shows the cards that it can be.   undo   fix")
        if self.offer == DEAL and under_board.must_deal(self.session.game.position):
            return _("Only the stock is left: Enter deals it.   undo   help   quit")
        if self.offer is not None:
            return _("Enter plays {move}.   why   undo   help   quit", move=self.offer)
        if self.session.game.is_finished and self.session.is_coach:
            return _("review   undo   fix   quit")
        if self.session.game.is_finished:
            return _("review   new   restart   undo   stats   quit")
        return _("Tab shows the moves.   hint   undo   resign   help   quit")

    def leave(self) -> None:
        for line in self.last_words:
            write(line)
        try:
            self.autosave.close()
        except ScorpionError as error:
            warn(_("this game is not saved: {cause}", cause=error.message))
            return
        same, path = "coach" if self.session.is_coach else "play", self.record_path
        if self.autosave.path and self.autosave.is_finished:
            replay = _own_command("replay", "--step")
            write(_("The game is saved. To see it again: {command}", command=replay))
        elif self.autosave.path:
            # `--resume` would leave the record as it is now.
            is_recorded = path and self.session.number == 1 and os.path.isfile(path)
            words = (path, "--record", path) if path and is_recorded else ("--resume",)
            resume = visible(_own_command(same, *words))
            write(_("The game is saved. To go on with it: {command}", command=resume))
        elif self.session.is_coach:  # a table that was typed in must not be lost
            again = _own_command("coach", self.session.game.position.line)
            write(_("No move was made. To open this table again: {command}", command=again))


def _own_command(*words: str) -> str:
    """A call of this program from the player's shell, which may not have it on its path."""
    is_module = sys.argv[0].endswith("__main__.py")
    program = [sys.executable, "-m", "scorpion_cli"] if is_module else sys.argv[:1]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*(["scorpion"] if shutil.which("scorpion") else program), *words])


class Remarks:
    """What a game says unasked."""

    def __init__(self, session: Session, autosave: Autosave) -> None:
        self._session, self._autosave = session, autosave
        self.level: Level | None = None
        self._tips: set[str] = set()  # those already given: each is given only once
        self._last: object = None  # the position last remarked on, and whether it was resigned
        self._end: list[str] = []
        self._is_dead = False

    def start(self, game: Game, is_sure_win: bool) -> None:
        """Only a deal that was picked as winnable has a level: of any other it would mislead."""
        self.level = Level.of(ease(game.start)) if is_sure_win else None
        self._last, self._is_dead = None, False

    def about(self, has_answer: bool) -> list[str]:
        """The end of a game is told again, unless an answer needs the room."""
        game, is_coach = self._session.game, self._session.is_coach
        position, has_resigned = game.position, self._session.has_resigned
        is_new, self._last = (position, has_resigned) != self._last, (position, has_resigned)
        if game.status is not Result.PLAYING or has_resigned:
            if is_new:
                self._end = [self._ending()]
            return self._end if is_new or not has_answer else []
        if not is_new:
            return []
        why_lost = dead_end(self._session)
        was_dead, self._is_dead = self._is_dead, bool(why_lost)
        if why_lost:
            return [] if was_dead else [why_lost]
        if is_coach:  # its hint says the rest
            return []
        if sure_win(position):
            return [_("This game is certain to be won: type finish to play it out.")]
        tip = under_board.tip(position.masked())
        is_news = tip and tip not in self._tips
        self._tips.add(tip)
        return [tip] if is_news else []

    def _ending(self) -> str:
        game, path, is_coach = self._session.game, self._autosave.path, self._session.is_coach
        if game.status is Result.WON:
            saved = saved_win(path) if path else None
            return under_board.win(game, self._autosave.seconds, saved, is_coach)
        can_diagnose = game.status is Result.LOST and not has_unknown_cards(game.position)
        found = diagnose(game, _MAX_NODES) if can_diagnose else None
        return under_board.loss(
            game, found, _last_choice(game) if game.last_step.move == DEAL else None
        )


def dead_end(session: Session, in_full: bool = False) -> str:
    """Why the face-up cards alone prove the game lost, if they do. No hidden card is named."""
    game = session.game
    knot = find_knot(game.position.masked()) if game.status is Result.PLAYING else None
    if knot is None:
        return ""
    reason = knot.reason if in_full else knot.cause
    return under_board.why_lost(reason, _last_choice(game), counts=session.resigns_when_lost)


def _last_choice(game: Game) -> int | None:
    """How many moves back the game did not yet look lost, and could go on in more than one way."""
    views = enumerate((step.position.masked() for step in reversed(game.steps[:-1])), 1)
    open_views = ((back, view) for back, view in views if not find_knot(view))
    return next((back for back, view in open_views if MoveOdds(view).planner.first_ways[1:]), None)
