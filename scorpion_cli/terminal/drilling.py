"""A drill on a terminal, and a second try at one move of a review."""

from contextlib import nullcontext

from notation.language import _
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.play.drill import Drill
from scorpion_cli.render.review_text import grade_lines
from scorpion_cli.terminal import under_board
from scorpion_cli.terminal.table import Table
from scorpion_cli.terminal.window import Window


class DrillTable(Table):
    session: Drill

    def __init__(self, session: Drill, window: Window, count: int = 0, move: int = 0) -> None:
        """A drill has at most `count` positions. A second try has the number of its `move`."""
        super().__init__(session, window)
        self.count, self.move = count, move
        self.named_keys = ("escape",) if move else ()
        session.open([self.hear])

    def enter(self, text: str) -> None:
        super().enter("" if text in self.named_keys else text)

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Opened():
                self.said = _("Which move keeps most of the chance to win?")
            case events.Graded(grade=grade):
                verdict, *lesson = grade_lines(grade)
                self.said, self.notices, self.lit = verdict, lesson, grade.cards
            case _:
                super().hear(event)

    def do(self, action: Action) -> None:
        with self.window.busy() if isinstance(action, Play) else nullcontext():
            super().do(action)

    @property
    def is_answered(self) -> bool:
        return self.session.answered == self.session.number

    def go_on(self) -> None:
        if self.is_answered or self.move:
            self.clear()
            with self.window.busy():
                self.session.ask_next()

    def heading(self) -> list[str]:
        drill, rules = self.session, under_board.unusual_rules(self.session.game.position)
        if self.move:
            return [", ".join([_("Another try at move {number}", number=self.move), *rules])]
        place = _("Position {number} of {count}", number=drill.number, count=self.count)
        return [", ".join([place, *rules]), _("correct so far: {count}", count=drill.right)]

    def usual_keys(self) -> str:
        if self.move:
            return _("Type a move, or click it. Enter goes back to the review.")
        if self.is_answered:
            return _("Enter goes on. Or type another move, to see what it keeps.   quit")
        return _("Type a move, or click it. Tab shows the moves.   help   quit")
