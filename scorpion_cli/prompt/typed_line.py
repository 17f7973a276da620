"""Reading a line at a terminal's prompt, which allows more than a pipe does.

3        the one card that can go onto column 3 goes there
u 2      a short word stands for its command, here `undo 2`
рште     a line in the wrong keyboard layout is read as it was meant, here `hint`
"""

import re
from contextlib import suppress

from notation import AmbiguousMoveError, IllegalMoveError, Move, ScorpionError
from notation.language import _, one_of
from notation.moves import check_columns
from notation.syntax.token_types import Command
from notation.syntax.tokenizer import read_line
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.play.actions import Action, Play
from scorpion_cli.prompt.keyboard import as_latin_keys, as_russian_keys
from scorpion_cli.prompt.reading import actions_of
from scorpion_cli.prompt.words import SHORT_WORDS, TERMINAL_WORDS


def read_typed(text: str, position: Position) -> list[Action]:
    """Give the actions that a typed line asks for.

    One typing error may change what the rest means, so any error refuses the whole line.
    """
    try:
        return _read(text, position)
    except ScorpionError:
        actions = _read_in_the_other_layout(text, position)
        if actions is None:
            raise
        return actions


def _read_in_the_other_layout(text: str, position: Position) -> list[Action] | None:
    """Give the line's actions in the other keyboard layout, or None. Its comment is not changed."""
    typed, hash_sign, comment = text.partition("#")
    typed = typed.lower()
    with suppress(ScorpionError):
        return _read(as_latin_keys(typed) + hash_sign + comment, position)
    with suppress(ScorpionError):
        actions = _read(as_russian_keys(typed) + hash_sign + comment, position)
        # Latin keys read as Russian could make a move by chance, so only commands count.
        if all(isinstance(action, Command) for action in actions):
            return actions
    return None


def _read(text: str, position: Position) -> list[Action]:
    text = text.strip()
    if re.fullmatch("[0-9]{1,2}", text):
        return [Play(_move_onto(int(text), position))]
    line = read_line(_with_short_word_spelt_out(text), TERMINAL_WORDS, at_prompt=True)
    actions = []
    for action, _token in actions_of(line):
        if isinstance(action, ScorpionError):
            raise action
        if isinstance(action, Play):
            check_columns(action.move, len(position.columns))
        actions.append(action)
    return actions


def _with_short_word_spelt_out(text: str) -> str:
    """Give the line with its first word expanded, if that is short for a command, as `u` is."""
    return re.sub(r"^\S+", lambda word: SHORT_WORDS.get(word[0].lower(), word[0]), text)


def _move_onto(column: int, position: Position) -> Move:
    """Give the move that a bare column number means: the one card, or king, that can go there."""
    check_columns(Move(column=column), len(position.columns))
    moves = [move for move in pressing_moves(position) if move.column == column]
    if len(moves) == 1:
        return moves[0]
    if moves:
        message = _("several kings can go to column {column}", column=column)
        advice = _("name the card: {moves}", moves=one_of(moves))
        raise AmbiguousMoveError("ambiguous-move", message, advice)
    cards = position.columns[column - 1]
    if cards and cards[-1].takes:
        # This move is not legal, and the engine's refusal will say what stands in its way.
        return Move(cards[-1].takes, column)
    message = _("no card can be built on column {column}", column=column)
    raise IllegalMoveError("no-such-move", message)
