"""What a line that was typed or piped in asks for."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from notation.errors import ScorpionError, bad_command, bad_move, quoted
from notation.language import _
from notation.moves import MARKS, Move
from notation.syntax.tokens import CLOSE, OPEN, Argument, Command, Line, Sign, Token
from scorpion_cli.play.commands import COMMANDS


class Play(NamedTuple):
    move: Move
    comment: str | None = None
    mark: str = ""


class Remark(NamedTuple):
    """A comment that stands beside no move."""

    text: str


class Mark(NamedTuple):
    """A mark for the move before this line."""

    text: str


Action = Play | Remark | Mark | Command


def actions_of(line: Line) -> Iterator[tuple[Action | ScorpionError, Token | None]]:
    """A line's actions, each with its token. Its comment goes with a move that it follows."""
    comment = line.comment
    tokens = deque(line.tokens)
    while tokens:
        token = tokens.popleft()
        meaning = token.meaning
        if isinstance(meaning, Move):
            after = tokens[0].meaning if tokens else None
            mark = after.text if isinstance(after, Sign) and after.text in MARKS else ""
            if mark:
                tokens.popleft()
            yield Play(meaning, None if tokens else comment, mark), token
            comment = comment if tokens else None
        elif isinstance(meaning, Sign):
            yield Mark(meaning.text) if meaning.text in MARKS else _skip_variation(tokens), token
        else:
            if meaning == Command("quit") and comment is not None:
                yield Remark(comment), None
            yield _checked(meaning) if isinstance(meaning, Command) else meaning, token
    if comment is not None:
        yield Remark(comment), None


def _checked(command: Command) -> Command | ScorpionError:
    name, text = command
    if not text or COMMANDS[name].argument is not Argument.NONE:
        return command
    name = COMMANDS[name].shown_name
    message = _("{command} takes nothing after it, but got {text}", command=name, text=quoted(text))
    return bad_command(message)


def _skip_variation(tokens: deque[Token]) -> ScorpionError:
    """Drop a variation's tokens, so that none of its moves is played, and give the refusal."""
    depth = 1
    while depth and tokens:
        meaning = tokens.popleft().meaning
        depth += (meaning == OPEN) - (meaning == CLOSE)
    advice = _("undo goes back, and a variation can be written into the record afterwards")
    return bad_move(_("a variation cannot be played"), advice)
