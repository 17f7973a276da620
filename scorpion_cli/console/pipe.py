"""`play` on a pipe: lines in, one answer out for each move or command."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import count

from notation import Place, ScorpionError
from notation.errors import long_line
from notation.language import _
from notation.reading.decoding import TOO_LONG, read_chunks, read_lines
from notation.syntax.tokens import CommandWords, read_line
from scorpion_cli.collection.source import STDIN_NAME, standard_input
from scorpion_cli.console.output import Status, printed_after, report, warn, write, write_object
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Remark
from scorpion_cli.play.question import as_answer
from scorpion_cli.play.session import Mode, Session
from scorpion_cli.prompt.commands import perform
from scorpion_cli.prompt.prompt import Prompt
from scorpion_cli.prompt.reading import actions_of, command_words
from scorpion_cli.render.replies import added_to_state, reply

_UNANSWERED = (events.Commented, events.Marked, events.TryBegun, events.HelpedThroughout)
_NEW_TABLE = (events.Opened, events.Moved, events.Undone, events.Restarted, events.Corrected)
_LINES_SAVED_TOGETHER = 200  # at most: their answers wait in memory meanwhile


class PipedLines:
    """The lines of standard input, each with its number."""

    def __init__(self, encoding: str | None = None) -> None:
        self._batches = read_lines(read_chunks(standard_input()), encoding)
        self._numbers = count(1)
        self._waiting: deque[str] = deque()

    def take(self, most: int) -> list[tuple[int, str]]:
        """Wait for a line, and give it with those that have come behind it. None at the end."""
        try:
            while not self._waiting and (batch := next(self._batches, None)) is not None:
                self._waiting += batch
        except ScorpionError as error:
            raise error.at(file=STDIN_NAME) from None
        taken = range(min(most, len(self._waiting)))
        return [(next(self._numbers), self._waiting.popleft()) for _line in taken]


class Pipe(Prompt):
    words = command_words(on_terminal=False)

    def __init__(
        self,
        session: Session,
        transcript: Transcript,
        keep_going: bool,
        save: Callable[[], None] | None = None,
        may_overwrite: bool = False,
    ) -> None:
        """`save` brings the record up to date. No line is answered before that."""
        self.session = session
        self.transcript = transcript
        self.keep_going = keep_going
        self.may_overwrite = may_overwrite
        self.answering = partial(printed_after, save) if save else nullcontext
        self._has_told_of_a_knot = False

    def answer(self, words: str) -> None:
        if self.transcript.is_prose:
            write(words)
        self.transcript.state(self.session.game, self.session.number)

    def show_board(self) -> None:
        if self.transcript.is_prose:
            self.transcript.board(self.session.game)
        self.transcript.state(self.session.game, self.session.number)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, _UNANSWERED):
            return
        transcript = self.transcript
        match event:
            case events.Moved(has_more=True) if transcript.as_json:
                pass
            case events.Moved(game, number):
                transcript.move(game, number)
            case events.Opened(game, number, previous=None) if transcript.is_prose:
                transcript.retell(game, number)
            case events.Opened(game, number, previous):
                if transcript.is_prose and event.correction:
                    write(reply(event))
                if previous:
                    transcript.closing(previous, number - 1)
                transcript.opening(game, number)
            case events.CardWanted(column=column) if transcript.as_json:
                write_object({"ask": {"column": column}})
            case events.QuestionDropped():
                self.show_board()
            case events.Traced(game, number) if transcript.as_json:
                transcript.state(game, number, added_to_state(self.session.hinted()))
            case _ if not transcript.is_prose:
                transcript.state(event.game, event.number, added_to_state(event))
            case events.Corrected():
                write(reply(event))
                self.show_board()
            case events.Resigned():
                write(_("You have resigned."))
            case _:
                write(reply(event))
        is_coach = self.session.mode is Mode.COACH
        if is_coach and transcript.is_prose and isinstance(event, _NEW_TABLE):
            self._give_the_coachs_hint()

    def _give_the_coachs_hint(self) -> None:
        hinted = self.session.hinted()
        if not (self._has_told_of_a_knot and hinted.advice.knot):
            write(_("hint: {advice}", advice=reply(hinted)))
        self._has_told_of_a_knot = bool(hinted.advice.knot)

    def do(self, action: Action) -> None:
        perform(self, action)

    def close(self) -> None:
        self.transcript.closing(self.session.game, self.session.number)

    def run(self, lines: PipedLines) -> Status:
        status = Status.DONE
        while not self.session.is_over and (taken := lines.take(_LINES_SAVED_TOGETHER)):
            with self.answering():
                for action, place in _actions(taken, self.words):
                    status = self._attempt(action, place) or status
                    if status and not self.keep_going:
                        return status
                    if self.session.is_over:
                        break
        self.close()
        return status

    def _attempt(self, action: Action | ScorpionError, place: Place) -> Status:
        try:
            if isinstance(action, ScorpionError):
                raise as_answer(action) if self.session.question else action
            self.do(action)
        except ScorpionError as error:
            if error.code == "bad-call":  # the record or the output cannot be written
                raise
            if not isinstance(action, Remark):
                if not self.keep_going:
                    self.transcript.last_board(self.session.game)
                return report(
                    error.at(place, STDIN_NAME, self.session.number), self.transcript.as_json
                )
            _warn_of_comment(place.line, error)  # a program expects no answer to a comment
        return Status.DONE


def _warn_of_comment(line: int, cause: ScorpionError) -> None:
    warn(_("the comment in line {line} is not recorded: {cause}", line=line, cause=cause))


def _actions(
    lines: list[tuple[int, str]], words: CommandWords
) -> Iterator[tuple[Action | ScorpionError, Place]]:
    for number, text in lines:
        if text == TOO_LONG:
            yield long_line(), Place(number)
            continue
        line = read_line(text.removeprefix("\ufeff"), words)
        for action, token in actions_of(line):
            yield action, line.place(number, token) if token else Place(number)
