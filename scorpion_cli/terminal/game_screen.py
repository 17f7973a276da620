"""`play` and `coach` on a terminal: hints, the tutor, and the way into a review."""

from contextlib import nullcontext, suppress
from functools import cached_property, partial

from notation import Move, Result, ScorpionError
from notation.errors import bad_command
from notation.language import _, as_sentence, listed, ngettext
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.tokens import Command
from scorpion_cli.advice.hints import Hint, sure_move
from scorpion_cli.advice.judging import judge_every_move
from scorpion_cli.advice.review import Review, diagnose
from scorpion_cli.advice.tracing import DeadTrace, Trace
from scorpion_cli.console.output import Status, warn, write
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.session import Mode, Session, Watchers
from scorpion_cli.play.tutor import Tutor
from scorpion_cli.render.chain_text import column_text, columns_text, trace_text
from scorpion_cli.render.replies import reply
from scorpion_cli.render.review_text import cost, costs, verdict_lines
from scorpion_cli.render.text import hint_line
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.files import in_the_background
from scorpion_cli.storage.recorder import PlaceToGoOn
from scorpion_cli.terminal import under_board
from scorpion_cli.terminal.parting import parting_words
from scorpion_cli.terminal.remarks import Remarks, dead_end
from scorpion_cli.terminal.session_screen import SessionScreen
from scorpion_cli.terminal.side_lines import lines_of
from scorpion_cli.terminal.viewer import Viewer
from scorpion_cli.terminal.window import Window

# More rows than these would squeeze the board.
_MOST_CHAIN_ROWS = 6
_CHANGES_THE_TABLE = (
    events.Opened,
    events.Moved,
    events.Undone,
    events.Restarted,
    events.Corrected,
    events.Resigned,
)


def watchers(window: Window) -> Watchers:
    deals, moves = _("Looking for a deal..."), _("Judging the moves...")
    return Watchers(partial(window.watch, deals), partial(window.watch, moves))


class GameScreen(SessionScreen):
    def __init__(
        self,
        session: Session,
        window: Window,
        autosave: Autosave,
        is_tutored: bool,
        may_overwrite: bool,
    ) -> None:
        super().__init__(session, window)
        self.may_overwrite = may_overwrite
        self.autosave = autosave
        self.remarks = Remarks(session, autosave)
        self.is_coach = session.mode is Mode.COACH
        self.is_tutored = is_tutored
        self.offer: Move | None = None  # what Enter plays
        self.win: list[Move] = []  # the solver's line from here, which Enter steps through
        self.traces: list[Trace | DeadTrace] = []
        """The columns that `chains` has still to show."""
        self.review: Review | None = None  # one that is yet to be shown
        self.faults: dict[events.Listener, str] = {}  # why each last failed to save the game
        self.last_words: list[str] = []  # printed once the window is closed
        self.is_sure_win = False  # whether the deal was picked as winnable
        self.is_daily = False
        self.proof: str | None = None  # of the last answer, which `why` gives on request

    @cached_property
    def tutor(self) -> Tutor:
        in_the_background((tutor := Tutor()).work)
        return tutor

    def hear(self, event: events.Event) -> None:
        if isinstance(event, _CHANGES_THE_TABLE):
            self.side_lines = {}
            is_on_the_way = self.win[:1] == [event.game.last_step.move]
            self.win = self.win[1:] if is_on_the_way and isinstance(event, events.Moved) else []
        match event:
            case events.Opened(game):
                self.is_sure_win = event.is_sure_win
                self.is_daily = event.is_daily
                self.remarks.start(game, event.is_sure_win)
                self.said = reply(event) or self.welcome(event)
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
            case events.Traced(traces=traces) if traces:
                self.traces = list(traces)
                self.show_next_trace()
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

    def welcome(self, opened: events.Opened) -> str:
        game = opened.game
        has_tip = not (opened.previous or game.moves_made or game.is_finished)
        tip = sure_move(game.position.masked()) if has_tip else None
        whole = under_board.welcome(opened, self.is_coach, tip, is_brief=False)
        if self.display.fits_under_board(self.display.wrapped(whole)):
            return whole
        return under_board.welcome(opened, self.is_coach, tip, is_brief=True)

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
            self.session.quit()
            self.close_autosave()
        return Status.DONE

    def close_autosave(self) -> None:
        try:
            self.autosave.close()
        except ScorpionError as error:
            warn(_("this game is not saved: {cause}", cause=error.message))

    def go_on(self) -> None:
        if self.traces:
            self.show_next_trace()
        elif self.offer is not None:
            self.act([Play(self.offer)])

    def clear(self) -> None:
        super().clear()
        self.offer = None
        self.traces = []

    def do(self, action: Action) -> None:
        if action != Command("why"):
            self.proof = None
        if isinstance(action, Play) and self.is_tutored and not self.session.game.has_resigned:
            self.ask_the_tutor(action.move)
        super().do(action)

    def switch_tutor(self) -> None:
        if self.is_coach:
            raise bad_command(_("the coach gives a hint for every move, and needs no tutor"))
        self.is_tutored = not self.is_tutored
        self.said = under_board.tutor_is(self.is_tutored)

    def explain(self) -> None:
        why_lost = self.proof or dead_end(self.session, in_full=True)
        self.proof = None
        if why_lost:
            self.said = why_lost
        elif self.session.game.status is not Result.LOST:
            self.explain_the_hint()
        elif self.is_coach:
            self.session.review()
        else:
            self.explain_the_loss()

    def explain_the_hint(self) -> None:
        self.session.hint()
        advice = self.session.hinted().advice
        if advice.plan is None:
            return
        trace = advice.trace
        if trace:
            self.said = f"{trace_text(trace)} " + _("So play {moves}.", moves=listed(advice.plan))
            self.lit = trace.cards
        self.said = f"{self.said}\n{costs(judge_every_move(advice.view))}".strip()

    def show_next_trace(self) -> None:
        """Show one chain with its cards lit, and the columns that have none if there is room."""
        trace = self.traces.pop(0)
        self.said = column_text(trace)
        self.lit = trace.cards if isinstance(trace, Trace) else ()
        rest = [each for each in self.traces if isinstance(each, DeadTrace)]
        with_the_rest = columns_text([trace, *rest])
        if rest == self.traces and len(self.display.wrapped(with_the_rest)) <= _MOST_CHAIN_ROWS:
            self.said = with_the_rest
            self.traces = []

    def explain_the_loss(self) -> None:
        found = diagnose(self.session.game)
        lines = verdict_lines(found)
        if found.proof and found.proof != found.why:
            self.proof = as_sentence(found.proof)
            lines.append(_("Type why for the proof of the loss."))
        self.said = "\n".join(lines)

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
            said = _(
                "{move} is held back, since {cost}: play it again if you mean it",
                move=move,
                cost=cost(slip),
            )
            raise ScorpionError("held-back", said, slip.lesson)

    def remark(self) -> None:
        session, question = self.session, self.session.question
        if question:
            self.offer = Move(question.cards[0]) if len(question.cards) == 1 else None
            self.notices.append(under_board.which_card(question))
        elif remarks := self.remarks.about(has_answer=bool(self.said or self.notices)):
            self.notices += remarks
        if session.game.has_resigned:
            self.offer = None
        elif self.win and self.offer is None:
            self.offer = self.win[0]
        elif self.is_coach and self.offer is None and not (question or session.game.is_finished):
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
                        session.quit()
        super().remark()

    def heading(self) -> list[str]:
        return under_board.heading(
            self.session.game,
            self.remarks.level,
            self.is_daily,
            self.autosave.seconds,
            self.is_tutored,
        )

    def usual_keys(self) -> str:
        if self.session.question:
            return _("Tab shows the cards that it can be.   undo   fix")
        if self.traces:
            return _("Enter shows the next column.   hint   undo   help   quit")
        if self.offer == DEAL and under_board.must_deal(self.session.game.position):
            return _("Only the stock is left: Enter deals it.   undo   help   quit")
        if self.offer is not None:
            return _("Enter plays {move}.   why   undo   help   quit", move=self.offer)
        if self.session.game.is_finished and self.is_coach:
            return _("review   undo   fix   quit")
        if self.session.game.is_finished:
            return _("review   new   restart   undo   stats   quit")
        return _("Tab shows moves, arrows pick one.   chains   hint   undo   resign   help   quit")

    def leave(self, record: PlaceToGoOn | None) -> None:
        """Say what is to stay in sight once the window is closed."""
        for line in self.last_words:
            write(line)
        if words := parting_words(self.session, self.autosave, record):
            write(words)
