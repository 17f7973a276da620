"""`play` on a pipe: lines in, one answer out for each move or command."""

from collections.abc import Iterable, Iterator

from notation.errors import Place, ScorpionError
from notation.language import _
from notation.limits import long_line
from notation.reading.decoding import TOO_LONG
from notation.syntax.tokens import read_line
from notation.variants import Result
from scorpion_cli.collection.source import STDIN_NAME
from scorpion_cli.console.output import Status, report, warn, write, write_object
from scorpion_cli.console.progress import deals_tried, moves_judged
from scorpion_cli.console.transcript import Transcript, check_expectation
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Remark, actions_of
from scorpion_cli.play.coach import as_answer
from scorpion_cli.play.commands import command_words
from scorpion_cli.play.session import Session
from scorpion_cli.render.manual import help_in_play
from scorpion_cli.render.replies import added_to_state, reply

_NEW_TABLE = (events.Opened, events.Moved, events.Undone, events.Restarted, events.Corrected)


class Pipe:
    def __init__(self, session: Session, transcript: Transcript, keep_going: bool) -> None:
        self.session, self.transcript, self.keep_going = session, transcript, keep_going
        self._was_lost = False  # whether the coach's last hint was a proof of loss
        session.watch_deals, session.watch_moves = deals_tried, moves_judged
        if session.is_coach:
            transcript.advise = lambda: added_to_state(session.hinted())

    def hear(self, event: events.Event) -> None:
        transcript, game, number = self.transcript, event.game, event.number
        match event:
            case events.Opened(previous=None) if transcript.is_prose:
                transcript.retell(game, number)
            case events.Opened(previous=previous):
                if transcript.is_prose and event.correction:
                    write(reply(event))
                if previous:
                    transcript.closing(previous, number - 1)
                transcript.opening(game, number)
            case events.Moved(has_more=True) if transcript.as_json:
                pass
            case events.Moved():
                transcript.move(game, number)
            case events.CardWanted(column=column) if transcript.as_json:
                write_object({"ask": {"column": column}})
            case events.Corrected() if transcript.is_prose:
                write(reply(event))
                transcript.board(game)
            case events.Corrected():
                transcript.state(game, number)
            case events.Commented() | events.Marked() | events.StartChanged():
                pass
            case _ if not transcript.is_prose:
                transcript.state(game, number, added_to_state(event))
            case events.ShowAsked(topic="help"):
                write(help_in_play(self.session.commands))
            case events.ShowAsked(topic="board"):
                transcript.board(game)
            case _:
                write(reply(event))
        if isinstance(event, _NEW_TABLE) and self.session.is_coach and transcript.is_prose:
            hinted = self.session.hinted()
            if not (self._was_lost and hinted.advice.knot):
                write(_("hint: {advice}", advice=reply(hinted)))
            self._was_lost = bool(hinted.advice.knot)

    def do(self, action: Action) -> None:
        self.session.do(action)

    def close(self) -> None:
        self.transcript.closing(self.session.game, self.session.number)

    def run(self, lines: Iterable[str], expect: Result | None = None) -> Status:
        session, transcript = self.session, self.transcript
        status = Status.DONE
        for action, place in _actions(lines):
            try:
                if isinstance(action, ScorpionError):
                    raise as_answer(action) if session.question else action
                self.do(action)
            except ScorpionError as error:
                if error.code == "bad-call":  # the record or the output cannot be written
                    raise
                if isinstance(action, Remark):  # a program expects no answer to a comment
                    _warn_of_comment(place.line, error)
                    continue
                if not self.keep_going:
                    transcript.last_board(session.game)
                status = report(error.at(place, STDIN_NAME), transcript.as_json)
                if not self.keep_going:
                    return status
            if session.is_over:
                break
        self.close()
        return status.then(check_expectation(session.game, expect))


def _warn_of_comment(line: int, cause: ScorpionError) -> None:
    warn(_("the comment in line {line} is not recorded: {cause}", line=line, cause=cause))


def _actions(lines: Iterable[str]) -> Iterator[tuple[Action | ScorpionError, Place]]:
    words = command_words(on_terminal=False)
    try:
        for number, text in enumerate(lines, 1):
            if text == TOO_LONG:
                yield long_line(), Place(number)
                continue
            line = read_line(text.removeprefix("\ufeff"), words)
            for action, token in actions_of(line):
                yield action, line.place(number, token) if token else Place(number)
    except ScorpionError as error:
        raise error.at(file=STDIN_NAME) from None
