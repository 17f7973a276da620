"""A game on a pipe: lines come in, and one answer goes out for each move or command.

The answers are prose for a person, or with `--json` one object for each move or command, so that a
program can send `5h-3`, read one line, and know that it has the whole answer.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial

from notation import Place, ScorpionError
from notation.language import _
from notation.limits import long_line
from notation.reading.decoding import TOO_LONG
from notation.syntax.token_types import CommandWords
from notation.syntax.tokenizer import read_line
from scorpion_cli.collection.source import STDIN_NAME
from scorpion_cli.console import piped_lines
from scorpion_cli.console.output import Status, printed_after, report, warn, write, write_object
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Remark
from scorpion_cli.play.question import as_answer
from scorpion_cli.play.session import Mode, Session
from scorpion_cli.prompt.commands import perform
from scorpion_cli.prompt.prompt import Prompt
from scorpion_cli.prompt.reading import actions_of
from scorpion_cli.prompt.words import command_words
from scorpion_cli.render.replies import added_to_state, reply

# These events print nothing.
_UNANSWERED = (events.Commented, events.Marked, events.TryBegun, events.HelpedThroughout)
# After each of these events the coach suggests a move.
_NEW_TABLE = (events.Opened, events.Moved, events.Undone, events.Restarted, events.Corrected)
# The record is saved once for a batch of up to this many lines. Their answers wait for that save.
_LINES_SAVED_TOGETHER = 200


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
        """`save` brings the record up to date. No line is answered before its move is saved."""
        self.session = session
        self.transcript = transcript
        self.keep_going = keep_going
        self.may_overwrite = may_overwrite
        # What is printed inside `with self.answering():` waits for the save.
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
        self._answer_event(event)
        is_coach = self.session.mode is Mode.COACH
        if is_coach and self.transcript.is_prose and isinstance(event, _NEW_TABLE):
            self._give_the_coachs_hint()

    def _answer_event(self, event: events.Event) -> None:
        transcript = self.transcript
        match event:
            case events.Moved(has_more=True) if transcript.as_json:
                # One command makes several moves here, and only the last of them is its answer.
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

    def _give_the_coachs_hint(self) -> None:
        """Print the hint, unless it would only repeat that the game is lost to a knot.

        A knot is a set of cards that wait for each other, so that none of them can ever move.
        """
        hinted = self.session.hinted()
        if not (self._has_told_of_a_knot and hinted.advice.knot):
            write(_("hint: {advice}", advice=reply(hinted)))
        self._has_told_of_a_knot = bool(hinted.advice.knot)

    def do(self, action: Action) -> None:
        perform(self, action)

    def close(self) -> None:
        self.transcript.closing(self.session.game, self.session.number)

    def run(self, lines: piped_lines.PipedLines) -> Status:
        """Obey the lines until they or the session end, or one is refused and ends the run."""
        status = Status.DONE
        while not self.session.is_over:
            taken = lines.take(_LINES_SAVED_TOGETHER)
            if not taken:
                break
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
            return self._refuse(error, place, is_comment=isinstance(action, Remark))
        return Status.DONE

    def _refuse(self, error: ScorpionError, place: Place, is_comment: bool) -> Status:
        if error.code == "bad-call":
            # The record or the output cannot be written, so the game cannot go on.
            raise error
        if is_comment:
            # A program expects no answer to a comment, so it gets only a warning.
            message = _(
                "the comment in line {line} is not recorded: {cause}", line=place.line, cause=error
            )
            warn(message)
            return Status.DONE
        if not self.keep_going:
            self.transcript.last_board(self.session.game)
        return report(error.at(place, STDIN_NAME, self.session.number), self.transcript.as_json)


def _actions(
    lines: list[piped_lines.PipedLine], words: CommandWords
) -> Iterator[tuple[Action | ScorpionError, Place]]:
    """Give each action of the lines, or why it cannot be read, with its place in the input."""
    for number, text in lines:
        if text == TOO_LONG:
            yield long_line(), Place(number)
            continue
        line = read_line(text.removeprefix("\ufeff"), words)
        for action, token in actions_of(line):
            yield action, line.place(number, token) if token else Place(number)
