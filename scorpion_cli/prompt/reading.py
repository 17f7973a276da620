"""From a line that was typed or piped in to the actions that it asks for."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from notation import AmbiguousMoveError, IllegalMoveError, Move, ScorpionError
from notation.errors import bad_command, bad_move, quoted
from notation.language import _, one_of
from notation.moves import MARKS, check_columns
from notation.syntax.tokens import (
    CLOSE,
    OPEN,
    Argument,
    Command,
    CommandWords,
    Line,
    Sign,
    Token,
    read_line,
)
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.play.actions import Action, Mark, Play, Remark
from scorpion_cli.prompt.commands import COMMANDS
from scorpion_cli.prompt.prompt import Group


def command_words(on_terminal: bool) -> CommandWords:
    return {
        word.replace("ё", "е"): (command.name, command.argument)
        for command in COMMANDS.values()
        for word in (command.name, command.russian, *command.also)
        if on_terminal or command.group is not Group.TERMINAL
    }


_WORDS = command_words(on_terminal=True)
_SHORT_WORDS = {word: name for name, command in COMMANDS.items() for word in command.short}
_TOPICS = {word: name for word, (name, _argument) in _WORDS.items()} | _SHORT_WORDS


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
    if name == "help" and text:
        topic = "deal" if text in ("deal", "сдать") else _TOPICS.get(text.replace("ё", "е"))
        unknown = _("there is no command {command}", command=quoted(text))
        return Command(name, topic) if topic else bad_command(unknown)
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


_RUSSIAN_KEYS = "йцукенгшщзхъфывапролджэячсмитьбю"
_LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_LAYOUTS = str.maketrans(_RUSSIAN_KEYS, _LATIN_KEYS), str.maketrans(_LATIN_KEYS, _RUSSIAN_KEYS)


def read_typed(text: str, position: Position) -> list[Action]:
    """At a terminal's prompt: a line's actions, also if it was typed in the wrong keyboard layout.

    One typing error may change what the rest of the line means, so it refuses the whole line.
    """
    try:
        return _read(text, position)
    except ScorpionError:
        typed, mark, comment = text.partition("#")
        for layout in _LAYOUTS:
            with suppress(ScorpionError):
                actions = _read(typed.lower().translate(layout) + mark + comment, position)
                # Latin keys read as Russian could make a move by chance, so only commands count.
                if layout is _LAYOUTS[0] or all(isinstance(each, Command) for each in actions):
                    return actions
        raise


def as_latin_keys(text: str) -> str:
    return text.translate(_LAYOUTS[0])


def _read(text: str, position: Position) -> list[Action]:
    if re.fullmatch("[0-9]{1,2}", text.strip()):
        return [Play(move_onto(int(text), position))]
    text = re.sub(r"^\S+", lambda word: _SHORT_WORDS.get(word[0].lower(), word[0]), text.strip())
    actions = []
    for action, _token in actions_of(read_line(text, _WORDS, at_prompt=True)):
        if isinstance(action, ScorpionError):
            raise action
        if isinstance(action, Play):
            check_columns(action.move, len(position.columns))
        actions.append(action)
    return actions


def move_onto(column: int, position: Position) -> Move:
    """The one build onto a column, or the one lift into it."""
    check_columns(Move(column=column), len(position.columns))
    moves = [move for move in pressing_moves(position) if move.column == column]
    if len(moves) == 1:
        return moves[0]
    if moves:
        message = _("several kings can go to column {column}", column=column)
        advice = _("name the card: {moves}", moves=one_of(moves))
        raise AmbiguousMoveError("ambiguous-move", message, advice)
    end = position.columns[column - 1][-1:]
    if end and end[0].takes:
        return Move(end[0].takes, column)  # the engine says what stands in its way
    message = _("no card can be built on column {column}", column=column)
    raise IllegalMoveError("no-such-move", message)
