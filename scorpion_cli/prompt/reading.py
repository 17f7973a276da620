"""From the tokens of a line that was typed or piped in to the actions that it asks for.

    9h-3! 5d-2 # at last      Play(9h-3, mark="!"), Play(5d-2, comment="at last")
    undo 2 # too soon         Command("undo", "2"), Remark("too soon")

For a part of the line that is not valid, an error is yielded and not raised, since a game on piped
input may be set to go on after errors.
"""

from collections import deque
from collections.abc import Iterator

from notation import Move, ScorpionError
from notation.exceptions import bad_command, bad_move
from notation.language import _, quoted
from notation.moves import MARKS
from notation.syntax.token_types import CLOSE, OPEN, Argument, Command, Line, Sign, Token
from scorpion_cli.play.actions import Action, Mark, Play, Remark
from scorpion_cli.prompt.commands import COMMANDS
from scorpion_cli.prompt.words import help_topic


def actions_of(line: Line) -> Iterator[tuple[Action | ScorpionError, Token | None]]:
    """Yield each action with its token. The line's comment goes with a move that it follows."""
    comment = line.comment
    tokens = deque(line.tokens)
    while tokens:
        token = tokens.popleft()
        meaning = token.meaning
        if isinstance(meaning, Move):
            mark = _take_mark(tokens)
            if not tokens:
                yield Play(meaning, comment, mark), token
                return
            yield Play(meaning, None, mark), token
        elif isinstance(meaning, Sign) and meaning.text in MARKS:
            yield Mark(meaning.text), token
        elif isinstance(meaning, Sign):
            yield _skip_variation(tokens), token
        elif isinstance(meaning, Command):
            # Nothing is done after `quit`, so a comment on its line must come before it.
            if meaning == Command("quit") and comment is not None:
                yield Remark(comment), None
            yield _checked(meaning), token
        else:
            yield meaning, token
    if comment is not None:
        yield Remark(comment), None


def _take_mark(tokens: deque[Token]) -> str:
    """If the next token is a mark such as `!`, take it off and give it."""
    following = tokens[0].meaning if tokens else None
    if isinstance(following, Sign) and following.text in MARKS:
        tokens.popleft()
        return following.text
    return ""


def _checked(command: Command) -> Command | ScorpionError:
    """Give the command, or an error if the text after its name is not allowed there."""
    name, text = command
    if not text:
        return command
    if name == "help":
        topic = help_topic(text)
        if topic is None:
            return bad_command(_("there is no command {command}", command=quoted(text)))
        return Command(name, topic)
    if COMMANDS[name].argument is Argument.NONE:
        message = _(
            "{command} takes nothing after it, but got {text}",
            command=COMMANDS[name].shown_name,
            text=quoted(text),
        )
        return bad_command(message)
    return command


def _skip_variation(tokens: deque[Token]) -> ScorpionError:
    """Drop the tokens of a variation (moves in parentheses), and give the error that refuses it."""
    depth = 1
    while depth and tokens:
        meaning = tokens.popleft().meaning
        if meaning == OPEN:
            depth += 1
        elif meaning == CLOSE:
            depth -= 1
    advice = _("undo goes back, and a variation can be written into the record afterwards")
    return bad_move(_("a variation cannot be played"), advice)
