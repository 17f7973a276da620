"""An exercise on a terminal: in a drill, or as another try at a move of a reviewed game."""

from contextlib import nullcontext

from notation import Card
from notation.language import _
from notation.syntax.token_types import Command
from scorpion_cli.advice.hints import Hint, hint
from scorpion_cli.engine.notes import Tag
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.drill import Drill, nothing_to_explain
from scorpion_cli.render import drill_text
from scorpion_cli.render.review_text import costs
from scorpion_cli.terminal.heading import unusual_rules
from scorpion_cli.terminal.keys import ENTER, KeyAction, Letters, action_of
from scorpion_cli.terminal.session_screen import SessionScreen
from scorpion_cli.terminal.side_lines import SideLine, lines_of
from scorpion_cli.terminal.window import Window


class ExerciseScreen(SessionScreen):
    """A screen that asks for the best plan from a position, and shows how each move is graded.

    A plan is the moves up to the first that turns up a card, deals the stock or wins.
    """

    session: Drill

    def ask(self) -> None:
        self.said = drill_text.question(self.session.exercise, self.session.has_a_chain())

    def enter(self, text: str) -> None:
        if self.session.is_done and action_of(text) is KeyAction.TRY_AGAIN:
            self.act([Command("restart")])
        else:
            super().enter(text)
        # The help takes the question's place, so the question comes back after it.
        if not (self.said or self.notices or self.session.is_done):
            self.ask()

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Opened() | events.Undone() | events.Restarted():
                self.side_lines = {}
                self.lit = ()
                self.ask()
            case events.Graded():
                self.show_grade(event)
            case events.LinkGiven(advice=advice, count=count):
                self.said = drill_text.links_text(advice, count)
                self.lit = cards_traced(advice, count)
            case events.AnswerShown(advice=advice):
                self.show_answer(advice)
            case events.Explained(view=view, judged=judged):
                self.show_answer(hint(view))
                self.said += f"\n{costs(judged)}"

    def show_grade(self, graded: events.Graded) -> None:
        verdict, *lesson = drill_text.grade_lines(graded)
        self.said = verdict
        self.notices = [*lesson, *self.notices]
        self.side_lines = {}
        self.lit = ()
        if graded.grade.kind:  # Only a slip, a move clearly worse than the best, has a kind.
            self.lit = graded.grade.cards
            self.side_lines = lines_of(graded.game.position, graded.grade)
        elif graded.is_done:
            card = graded.grade.move.card
            self.lit = (card,) if card else ()
        if graded.old_slip:
            self.side_lines = lines_of(graded.game.start, graded.old_slip)

    def show_answer(self, advice: Hint) -> None:
        self.said = drill_text.answer_text(advice)
        self.lit = cards_traced(advice)
        if advice.plan:
            self.side_lines[Tag.PLAN] = SideLine(advice.view, advice.plan, self.said, self.lit)

    def explain(self) -> None:
        # Until this exercise is done, the session would explain the previous one, now out of sight.
        if not self.session.is_done:
            raise nothing_to_explain()
        self.session.explain()

    def do(self, action: Action) -> None:
        # A move is graded before it is made, which takes a search.
        with self.window.busy() if isinstance(action, Play) else nullcontext():
            super().do(action)

    def letters(self) -> Letters:
        letters = super().letters()
        if self.session.is_done:
            letters["t"] = _("t: try again")
        return letters


class AnotherTryScreen(ExerciseScreen):
    """One exercise, opened from a review. Enter or Esc goes back to the review."""

    def __init__(self, session: Drill, window: Window, move_number: int) -> None:
        super().__init__(session, window)
        self._move_number = move_number

    def enter(self, text: str) -> None:
        is_leaving = text == "escape" and self.chosen is None
        super().enter(ENTER if is_leaving else text)

    def go_on(self) -> None:
        self.session.quit()

    def heading(self) -> list[str]:
        title = _("Another try at move {number}", number=self._move_number)
        return [", ".join([title, *unusual_rules(self.session.game.position)])]

    def usual_keys(self) -> str:
        if self.session.is_done:
            return _("Enter goes back to the review.   why")
        return _("Type a move, or click it. Enter goes back to the review.   hint   skip")


def cards_traced(advice: Hint, links: int | None = None) -> tuple[Card, ...]:
    """Give the cards that the first `links` of a hint's explanation name, or that all of them do.

    A link is one step of that explanation, such as "the 9h needs the 10h".
    """
    trace = advice.trace
    return trace.first_links(links).cards if trace else ()
