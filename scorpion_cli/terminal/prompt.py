"""The short forms that a terminal's prompt takes, and that a file or a pipe does not."""

import re
from contextlib import suppress

from notation import AmbiguousMoveError, Card, IllegalMoveError, Move, ScorpionError
from notation.language import _, one_of
from notation.moves import check_columns
from notation.syntax.tokens import Command, read_line
from scorpion_cli.engine.position import Position, landings, pressing_moves
from scorpion_cli.play.actions import COMMANDS, Action, Play, actions_of, command_words

_WORDS = command_words(on_terminal=True)
_SHORT_WORDS = {word: name for name, command in COMMANDS.items() for word in command.short}
_RUSSIAN_KEYS, _LATIN_KEYS = "йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."
_LAYOUTS = str.maketrans(_RUSSIAN_KEYS, _LATIN_KEYS), str.maketrans(_LATIN_KEYS, _RUSSIAN_KEYS)


def read_typed(text: str, position: Position) -> list[Action]:
    """A line's actions, also if it was typed in the wrong keyboard layout.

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


def places_for(card: Card, position: Position) -> list[Move]:
    """A card's moves. Empty columns count as one, unless the stock will land on them."""
    moves = [move for move in position.legal_moves if move.card is card]
    empty = [number for number, cards in enumerate(position.columns, 1) if not cards]
    alike = [move for move in moves if move.column in empty and move.column > landings(position)]
    return [move for move in moves if move not in alike[1:]]
