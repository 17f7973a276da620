"""`play` on a pipe: lines in, one answer out for each move or command."""

from collections.abc import Iterable, Iterator

from notation.errors import Place, ScorpionError
from notation.limits import LONG_LINE, too_large
from notation.reading.decoding import TOO_LONG
from notation.syntax.tokens import Command, Line, Token, read_line
from notation.variants import Result
from scorpion_cli.fronts.output import Status, report, write
from scorpion_cli.fronts.sources import STDIN_NAME
from scorpion_cli.fronts.transcript import Transcript, check_expectation
from scorpion_cli.session.session import COMMANDS, Session


def play_on_pipe(
    session: Session,
    batches: Iterable[list[str]],
    transcript: Transcript,
    keep_going: bool,
    expect: Result | None,
) -> Status:
    status = Status.DONE
    for number, line, token in _tokens(batches):
        if token.meaning == Command("quit"):
            break
        try:
            _answer(session, line, token, transcript)
        except ScorpionError as error:
            if error.code == "bad-call":  # the record or the output cannot be written
                raise
            if not keep_going:
                transcript.last_board(session.game)
            status = report(error.at(line.place(number, token), STDIN_NAME), transcript.as_json)
            if not keep_going:
                return status
    transcript.closing(session.game, session.number)
    return status.then(check_expectation(session.game, expect))


def _tokens(batches: Iterable[list[str]]) -> Iterator[tuple[int, Line, Token]]:
    texts = (text for batch in batches for text in batch)
    try:
        for number, text in enumerate(texts, 1):
            if text == TOO_LONG:
                line = Line("", (Token(too_large(LONG_LINE, Place(number)), 1, 1),), None)
            else:
                line = read_line(text.removeprefix("\ufeff"), COMMANDS)
            for token in line.tokens:
                yield number, line, token
    except ScorpionError as error:
        raise error.at(file=STDIN_NAME) from None


def _answer(session: Session, line: Line, token: Token, transcript: Transcript) -> None:
    before = session.game, session.number
    reply = session.answer(line, token)
    game, number = session.game, session.number
    if reply.to == "move":
        transcript.move(game, number)
    elif reply.to == "new":
        transcript.closing(*before)
        transcript.opening(game, number)
    elif not transcript.is_prose:
        transcript.state(game, number, {reply.to: reply.found} if reply.found else None)
    elif reply.to == "board":
        transcript.board(game)
    else:
        write(reply.text)
