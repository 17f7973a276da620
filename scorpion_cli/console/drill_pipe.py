"""`drill` on a pipe: a position out, a move in, and its grade."""

from notation.language import _, ngettext
from scorpion_cli.console.output import write, write_object
from scorpion_cli.console.pipe import Pipe
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action
from scorpion_cli.play.drill import Drill, is_right
from scorpion_cli.render.json_lines import judgement_object
from scorpion_cli.render.review_text import grade_lines


class DrillPipe(Pipe):
    session: Drill

    def __init__(self, session: Drill, as_json: bool) -> None:
        super().__init__(session, Transcript(as_json), keep_going=True)
        session.open([self.hear])

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Graded(grade=grade) if self.transcript.as_json:
                facts = judgement_object(grade) | {"right": is_right(grade)}
                write_object({"grade": facts})
            case events.Graded(grade=grade):
                write("\n".join(grade_lines(grade)))
            case events.Opened(game, number) if self.transcript.is_prose:
                self.transcript.opening(game, number)
                write(_("Which move keeps most of the chance to win?"))
            case _:
                super().hear(event)

    def do(self, action: Action) -> None:
        self.session.do(action)
        if self.session.answered == self.session.number:
            self.session.ask_next()

    def close(self) -> None:
        summary(self.session, self.transcript.as_json)


def summary(drill: Drill, as_json: bool) -> None:
    if as_json:
        write_object({"summary": {"answered": drill.answered, "right": drill.right}})
        return
    said = ngettext(
        "You answered {right} of {count} position correctly.",
        "You answered {right} of {count} positions correctly.",
        drill.answered,
        right=drill.right,
    )
    write(said)
