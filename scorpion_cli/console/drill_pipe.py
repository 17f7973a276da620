"""A drill, or series of exercises, on a pipe. The next exercise starts as soon as one is done."""

from notation import Move
from scorpion_cli.console.output import write, write_object
from scorpion_cli.console.pipe import Pipe
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action
from scorpion_cli.play.drill import Drill
from scorpion_cli.prompt.words import command_words
from scorpion_cli.render import drill_text
from scorpion_cli.render.json_lines import Object, judgement_object
from scorpion_cli.render.review_text import costs


class DrillPipe(Pipe):
    session: Drill
    # Unlike a game on a pipe, a drill accepts the command `why`.
    words = command_words(on_terminal=True)

    def __init__(self, session: Drill, as_json: bool, remember: events.Listener) -> None:
        """`remember` hears each event before it is printed, and keeps the player's answers."""
        super().__init__(
            session, Transcript(as_json, added_keys=self._origin_keys), keep_going=True
        )
        self._skipped_plan: tuple[Move, ...] | None = None
        session.open([remember, self._print_json if as_json else self._print_words])

    def explain(self) -> None:
        self.session.explain()

    def do(self, action: Action) -> None:
        super().do(action)
        if self.session.is_done:
            self.session.ask_next()

    def close(self) -> None:
        drill = self.session
        if self.transcript.as_json:
            summary = {"answered": drill.answered, "right": drill.right}
            write_object({"summary": summary} | self._take_skipped_plan())
        else:
            write(drill_text.score_text(drill.answered, drill.right, drill.skipped))

    def _print_json(self, event: events.Event) -> None:
        added: Object = {}
        match event:
            case events.Answered():
                return
            case events.Graded():
                write_object({"grade": _grade_object(event)})
                return
            case events.AnswerShown(advice=advice):
                # A program expects one line for `skip`, so the answer is held for the next line.
                self._skipped_plan = advice.plan
                return
            case events.Opened():
                added = self._take_skipped_plan()
            case events.LinkGiven(advice=advice, count=count):
                added = {"link": drill_text.links_text(advice, count)}
            case events.Explained(judged=judged):
                added = {"why": costs(judged)}
        self.transcript.state(event.game, event.number, added)

    def _print_words(self, event: events.Event) -> None:
        match event:
            case events.Opened(game, number):
                self.transcript.opening(game, number)
                write(f"({drill_text.source_of(self.session.exercise)})")
                write(drill_text.question(self.session.exercise, self.session.has_a_chain()))
            case events.Graded():
                write("\n".join(drill_text.grade_lines(event)))
            case events.Moved(game) | events.Undone(game) | events.Restarted(game):
                self.transcript.board(game)
            case events.LinkGiven(advice=advice, count=count):
                write(drill_text.links_text(advice, count))
            case events.AnswerShown(advice=advice):
                write(drill_text.answer_text(advice))
            case events.Explained(judged=judged):
                write(costs(judged))

    def _origin_keys(self) -> Object:
        """Give the keys that tell a program where the exercise comes from."""
        exercise = self.session.exercise
        is_missed = exercise.missed_days_ago is not None
        return {"source": drill_text.source_of(exercise), "missed": is_missed}

    def _take_skipped_plan(self) -> Object:
        plan = self._skipped_plan
        self._skipped_plan = None
        return {"skipped": list(map(str, plan))} if plan else {}


def _grade_object(graded: events.Graded) -> Object:
    grade = graded.grade
    return judgement_object(grade) | {
        "right": grade.kind is None,
        "done": graded.is_done,
        "reason": drill_text.reason_of(graded),
    }
