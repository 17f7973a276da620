"""The screen of `drill`.

A chain is a series of moves that turns up a card. The player's length is the number of moves in the
chains that the drill sets, and it grows with right answers. A newcomer has no length yet, and is
first led through a worked example.
"""

from notation.language import _
from scorpion_cli.play import events
from scorpion_cli.play.drill import Drill
from scorpion_cli.render import drill_text
from scorpion_cli.storage.training_store import Store
from scorpion_cli.terminal.exercise_screen import ExerciseScreen, cards_traced
from scorpion_cli.terminal.heading import unusual_rules
from scorpion_cli.terminal.window import Window


class DrillScreen(ExerciseScreen):
    def __init__(self, session: Drill, window: Window, count: int, store: Store) -> None:
        """The drill has at most `count` exercises.

        The `store` keeps the player's length. It gets each event before this screen does, so the
        length that is read from it is up to date.
        """
        super().__init__(session, window)
        self._count = count
        self._store = store
        self._length = store.length().moves

    @property
    def is_a_worked_example(self) -> bool:
        return self.session.exercise.is_of_own_length and not self._store.has_a_length()

    def ask(self) -> None:
        if not self.is_a_worked_example:
            super().ask()
            return
        advice = self.session.hinted().advice
        is_at_the_start = not self.session.game.moves_made
        self.said = "\n".join(drill_text.worked_example(advice, is_at_the_start))
        self.lit = cards_traced(advice)

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Moved() if self.is_a_worked_example:
                self.ask()
            case events.Answered(is_right=is_right):
                self.notices += self._news_after_an_answer(is_right)
            case _:
                super().hear(event)

    def _news_after_an_answer(self, is_right: bool) -> list[str]:
        before = self._length
        self._length = self._store.length().moves
        if self._length > before:
            return [_("That is three in a row."), drill_text.length_text(self._length)]
        if self._length < before:
            return [_("It comes back tomorrow. The next chains are one move shorter.")]
        if not is_right:
            return [_("This exercise is missed, and comes back tomorrow.")]
        return []

    def go_on(self) -> None:
        if self.session.is_done:
            self.clear()
            with self.window.busy():
                self.session.ask_next()

    def heading(self) -> list[str]:
        drill = self.session
        progress = _("Exercise {number} of {count}", number=drill.number, count=self._count)
        rules = unusual_rules(drill.game.position)
        about = ", ".join([drill_text.source_of(drill.exercise), *rules])
        length = _("your length: {length}", length=self._length)
        return [f"{progress}: {about}", length, _("right: {count}", count=drill.right)]

    def usual_keys(self) -> str:
        if not self.session.is_done:
            return _("Tab shows the moves.   hint (counts as a miss)   skip   undo   help   quit")
        if self.session.number == self._count:
            return _("Enter ends the drill.   why")
        return _("Enter goes on to the next exercise.   why   quit")
