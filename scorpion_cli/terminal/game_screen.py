"""The screen of `play` and `coach`.

Besides the answer to each line, it has an offer: a move that Enter plays on an empty line. That is
the hinted move, the next move of a win that `solve` has found, dealing the stock if nothing else is
left, or the only card that can answer the coach's question.

The coach follows a game that is played elsewhere, and asks which card each move turned up. The
tutor holds back a bad slip, which is a move much worse than the best. A trace explains a column's
chain: the moves that turn up a card there.
"""

from contextlib import nullcontext, suppress
from functools import cached_property, partial

from notation import Move, Result, ScorpionError
from notation.exceptions import bad_command
from notation.language import _, all_of, as_sentence, listed, ngettext, shown
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.syntax.token_types import Command
from scorpion_cli.advice.hints import Hint
from scorpion_cli.advice.judging import judge_every_move
from scorpion_cli.advice.levels import Level, ease
from scorpion_cli.advice.review import diagnose
from scorpion_cli.advice.tracing import DeadTrace, Trace
from scorpion_cli.console.output import Status, warn, write
from scorpion_cli.engine.position import Position, Step
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.question import Question
from scorpion_cli.play.session import Mode, Session, Watchers
from scorpion_cli.play.tutor import Tutor
from scorpion_cli.render.chain_text import column_text, columns_text, trace_text
from scorpion_cli.render.replies import reply
from scorpion_cli.render.review_text import cost, costs, verdict_lines
from scorpion_cli.render.text import effects, hint_line
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.recorder import PlaceToGoOn
from scorpion_cli.storage.signals import in_the_background
from scorpion_cli.terminal.endings import dead_end
from scorpion_cli.terminal.heading import game_heading
from scorpion_cli.terminal.parting import parting_words
from scorpion_cli.terminal.remarks import Remarks
from scorpion_cli.terminal.session_screen import SessionScreen
from scorpion_cli.terminal.side_lines import lines_of
from scorpion_cli.terminal.viewer import Viewer
from scorpion_cli.terminal.welcome import welcome
from scorpion_cli.terminal.window import Window

# An answer to `chains` with more rows than these would squeeze the board.
_MOST_CHAIN_ROWS = 6
_EVENTS_THAT_CHANGE_THE_TABLE = (
    events.Opened,
    events.Moved,
    events.Undone,
    events.Restarted,
    events.Corrected,
    events.Resigned,
)


def watchers(window: Window) -> Watchers:
    """Give the callbacks by which a session shows the progress of long work in this window."""
    return Watchers(
        deals=partial(window.watch, _("Looking for a deal...")),
        moves=partial(window.watch, _("Judging the moves...")),
    )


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
        self._autosave = autosave
        self._remarks = Remarks(session, autosave)
        self._is_coach = session.mode is Mode.COACH
        self._is_tutored = is_tutored
        # These three describe the deal, and are set each time that a game opens.
        self._is_sure_win = False
        self._is_daily = False
        self._level: Level | None = None
        self._offer: Move | None = None
        # These are the moves that are left of the win which `solve` has found.
        self._win: list[Move] = []
        # `chains` shows one column at a time, and these are still to come.
        self._traces: list[Trace | DeadTrace] = []
        # A review waits here until the rest of the typed line is done.
        self._review_to_show: Viewer | None = None
        # After `why` has explained a loss, a second `why` gives this proof of it.
        self._proof: str | None = None
        # These are printed once the window is closed.
        self._last_words: list[str] = []

    # Running and saving the game

    def run(self) -> Status:
        try:
            self.finish_answer()
            self.window.run(self)
        except KeyboardInterrupt:
            return Status.INTERRUPTED
        finally:
            self.session.quit()
            self._close_autosave()
        return Status.DONE

    def say_last_words(self, record: PlaceToGoOn | None) -> None:
        """Say what is to stay in sight once the window is closed."""
        for line in self._last_words:
            write(line)
        words = parting_words(self.session, self._autosave, record)
        if words:
            write(words)

    def guard_saving(self, save: events.Listener) -> events.Listener:
        """Wrap a listener that saves the game, so that the game goes on if it cannot be saved.

        Each new cause is told once. Only a failure as the first game opens ends the program.
        """
        last_cause = None

        def hear(event: events.Event) -> None:
            nonlocal last_cause
            try:
                save(event)
            except ScorpionError as error:
                if isinstance(event, events.Opened) and event.previous is None:
                    raise
                if error.message != last_cause:
                    last_cause = error.message
                    self.warn(_("this game is not saved: {cause}", cause=error.message))

        return hear

    def warn(self, text: str) -> None:
        """Warn under the board, or on standard error if the window is closing."""
        if self.session.is_over:
            warn(text)
        else:
            self.notices.append(_("warning: {message}", message=visible(text)))

    def _close_autosave(self) -> None:
        try:
            self._autosave.close()
        except ScorpionError as error:
            warn(_("this game is not saved: {cause}", cause=error.message))

    # The lines above and under the board

    def heading(self) -> list[str]:
        seconds = self._autosave.seconds
        game = self.session.game
        return game_heading(game, self._level, self._is_daily, seconds, self._is_tutored)

    def usual_keys(self) -> str:
        game = self.session.game
        if self.session.question:
            return _("Tab shows the cards that it can be.   undo   fix")
        if self._traces:
            return _("Enter shows the next column.   hint   undo   help   quit")
        if self._offer == DEAL and _must_deal(game.position):
            return _("Only the stock is left: Enter deals it.   undo   help   quit")
        if self._offer is not None:
            return _("Enter plays {move}.   why   undo   help   quit", move=self._offer)
        if game.is_finished and self._is_coach:
            return _("review   undo   fix   quit")
        if game.is_finished:
            return _("review   new   restart   undo   stats   quit")
        return _("Tab shows moves, arrows pick one.   chains   hint   undo   resign   help   quit")

    # What the player asks for

    def go_on(self) -> None:
        if self._traces:
            self._show_next_trace()
        elif self._offer is not None:
            self.act([Play(self._offer)])

    def clear(self) -> None:
        super().clear()
        self._offer = None
        self._traces = []

    def do(self, action: Action) -> None:
        if action != Command("why"):
            self._proof = None
        if isinstance(action, Play) and self._is_tutored and not self.session.game.has_resigned:
            self._ask_the_tutor(action.move)
        super().do(action)

    def explain(self) -> None:
        why_lost = self._proof or dead_end(self.session, in_full=True)
        self._proof = None
        if why_lost:
            self.said = why_lost
        elif self.session.game.status is not Result.LOST:
            self._explain_the_hint()
        elif self._is_coach:
            self.session.review()
        else:
            self._explain_the_loss()

    def _explain_the_hint(self) -> None:
        self.session.hint()
        advice = self.session.hinted().advice
        if advice.plan is None:
            return
        trace = advice.trace
        if trace:
            self.said = f"{trace_text(trace)} " + _("So play {moves}.", moves=listed(advice.plan))
            self.lit = trace.cards
        self.said = f"{self.said}\n{costs(judge_every_move(advice.view))}".strip()

    def _explain_the_loss(self) -> None:
        found = diagnose(self.session.game)
        lines = verdict_lines(found)
        if found.proof and found.proof != found.why:
            self._proof = as_sentence(found.proof)
            lines.append(_("Type why for the proof of the loss."))
        self.said = "\n".join(lines)

    # The tutor

    @cached_property
    def _tutor(self) -> Tutor:
        tutor = Tutor()
        in_the_background(tutor.work)
        return tutor

    def switch_tutor(self) -> None:
        if self._is_coach:
            raise bad_command(_("the coach gives a hint for every move, and needs no tutor"))
        self._is_tutored = not self._is_tutored
        if self._is_tutored:
            self.said = _("The tutor is on: it holds a bad slip back. Each time counts as a hint.")
        else:
            self.said = _("The tutor is off.")

    def _ask_the_tutor(self, typed: Move) -> None:
        """Raise to hold a bad move back, so that the rest of the typed line is dropped too."""
        game = self.session.game
        view = game.position.masked()
        move = game.position.play(typed).move
        if move is None or self._is_next_in_the_win(move):
            return
        self._tutor.think_about(view)
        with nullcontext() if self._tutor.knows(move) else self.window.busy():
            slip = self._tutor.objection(view, move)
        if slip:
            self.session.advise(events.HeldBack(game, self.session.number))
            self.lit = slip.cards
            self.side_lines = lines_of(view, slip)
            message = _(
                "{move} is held back, since {cost}: play it again if you mean it",
                move=move,
                cost=cost(slip),
            )
            raise ScorpionError("held-back", message, slip.lesson)

    # What the session tells

    def hear(self, event: events.Event) -> None:
        if isinstance(event, _EVENTS_THAT_CHANGE_THE_TABLE):
            # Advice from earlier in the same typed line, as in `hint undo`, was for another table.
            self._drop_advice()
            self._follow_the_win(event)
        match event:
            case events.Opened():
                self._open_game(event)
            case events.Resigned(is_asked=False):
                notice = _("The game that you left could not be won, so it counts as lost.")
                self.notices.append(notice)
                self._last_words = [notice] if self.session.is_over else []
            case events.CardWanted():
                # `finish_answer` asks for the card, for as long as the question stands.
                pass
            case events.Moved():
                self.said = _move_in_words(event.game.last_step)
            case events.Hinted(advice=advice):
                self.said = self._hint_line(advice)
                self._offer = advice.move
            case events.Traced(traces=traces) if traces:
                self._traces = list(traces)
                self._show_next_trace()
            case events.Solved(solution=solution) if solution.moves:
                self._win = list(solution.moves)
                self.said = ngettext(
                    "Seeing every card, this is won in {count} move. Enter steps through it.",
                    "Seeing every card, this is won in {count} moves. Enter steps through it.",
                    len(self._win),
                )
            case events.Reviewed(found=found):
                game = self.session.game.copy()
                self._review_to_show = Viewer(game, self.window, found, opener=self)
            case _:
                super().hear(event)

    def _drop_advice(self) -> None:
        self.side_lines = {}
        self.lit = ()
        self._offer = None
        self._traces = []

    def _open_game(self, opened: events.Opened) -> None:
        self._is_sure_win = opened.is_sure_win
        self._is_daily = opened.is_daily
        self._level = _level_to_show(opened)
        self._remarks.start_game()
        self.said = reply(opened) or welcome(opened, self._is_coach, self.display)

    def _is_next_in_the_win(self, move: Move | None) -> bool:
        return bool(self._win) and self._win[0] == move

    def _follow_the_win(self, event: events.Event) -> None:
        """The win that `solve` has found is kept only while the player makes its moves."""
        if isinstance(event, events.Moved) and self._is_next_in_the_win(event.game.last_step.move):
            del self._win[0]
        else:
            self._win = []

    def _hint_line(self, advice: Hint) -> str:
        """Word a hint. On a deal known to be winnable, leave out the estimated chance to win."""
        return hint_line(advice, tells_chance=not self._is_sure_win)

    def _show_next_trace(self) -> None:
        """Show one column's chain. If no later column has one, show those too, where they fit."""
        trace = self._traces.pop(0)
        self.said = column_text(trace)
        self.lit = trace.cards if isinstance(trace, Trace) else ()
        if all(isinstance(each, DeadTrace) for each in self._traces):
            with_the_rest = columns_text([trace, *self._traces])
            if len(self.display.wrapped(with_the_rest)) <= _MOST_CHAIN_ROWS:
                self.said = with_the_rest
                self._traces = []

    # What follows each line

    def finish_answer(self) -> None:
        game = self.session.game
        if self.session.question:
            self._ask_for_the_card(self.session.question)
        else:
            remark = self._remarks.after_a_line(has_answer=bool(self.said or self.notices))
            if remark:
                self.notices.append(remark)
        if game.has_resigned:
            self._offer = None
        elif self._offer is None:
            self._make_an_offer()
        if self._is_tutored:
            self._tutor.think_about(game.position.masked())
        if self._review_to_show:
            self._open_review(self._review_to_show)
        super().finish_answer()

    def _ask_for_the_card(self, question: Question) -> None:
        move = question.play.move
        if len(question.cards) == 1:
            card = question.cards[0]
            self._offer = Move(card)
            words = _(
                "{move} can only turn up the {card}. Press Enter if it does.", move=move, card=card
            )
        else:
            self._offer = None
            words = _(
                "Which card did {move} turn up in column {column}?",
                move=move,
                column=question.column,
            )
        self.notices.append(words)

    def _make_an_offer(self) -> None:
        game = self.session.game
        if self._win:
            self._offer = self._win[0]
        elif self.session.question:
            return
        elif self._is_coach and not game.is_finished:
            self._give_the_coachs_hint()
        elif _must_deal(game.position):
            self._offer = DEAL

    def _give_the_coachs_hint(self) -> None:
        with self.window.busy():
            advice = self.session.hinted().advice
        self._offer = advice.move
        # A knot is a proof that the game is lost, and the player has been told of it already.
        if not advice.knot:
            self.notices.append(_("hint: {advice}", advice=self._hint_line(advice)))

    def _open_review(self, viewer: Viewer) -> None:
        """Show a review. Lines typed while it was worked out would close it, so obey only quit."""
        self.window.open(viewer)
        self._review_to_show = None
        for line in self.window.drop_waiting_lines():
            with suppress(ScorpionError):
                if Command("quit") in self.read(line):
                    self.session.quit()


def _level_to_show(opened: events.Opened) -> Level | None:
    """Give the deal's level of difficulty, or None where that would mislead.

    A level is measured by how often random play wins. It misleads for a deal that is not known to
    be winnable. It also does where an empty column takes any card: the random play makes no use
    of that rule, and loses deals that a person hardly could.
    """
    start = opened.game.start
    if opened.is_sure_win and start.variant.kings_only:
        return Level.of(ease(start))
    return None


def _move_in_words(step: Step) -> str:
    if step.move == DEAL and not step.completed:
        return _("The stock brings {cards}.", cards=all_of(step.turned_up))
    what_it_did = effects(step)
    if what_it_did:
        return f"{shown(step.move)} {what_it_did}."
    return _("{move} played.", move=step.move)


def _must_deal(position: Position) -> bool:
    """Whether no move is left that is worth making before the stock is dealt."""
    # `legal_moves` lists `DEAL` after every move onto a card, and every move of a king off other
    # cards. So if `DEAL` is first, there is no such move.
    is_deal_first = position.legal_moves[:1] == (DEAL,)
    any_card_can_move = not position.variant.kings_only and not all(position.columns)
    return is_deal_first and not any_card_can_move
