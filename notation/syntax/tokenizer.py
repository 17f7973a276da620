"""Turning a line from a file, a pipe or the prompt into moves and commands.

Most lines are one move in the written form, which is the spelling that Scorpion itself writes, such
as `9h-3`. Such a line is looked up here. Any other goes to `scanner`, which is imported only then,
since its patterns are slow to compile.
"""

import re

from notation.arguments import require_type
from notation.cards import PACK
from notation.exceptions import ScorpionError, bad_move
from notation.language import _, quoted
from notation.moves import DEAL, Move, check_columns
from notation.syntax.characters import normalise
from notation.syntax.token_types import CommandWords, Line, Token
from notation.variants import Variant

_FEWEST_COLUMNS = min(variant.rules.columns for variant in Variant)
_MOST_COLUMNS = max(variant.rules.columns for variant in Variant)


def _written_moves() -> dict[str, tuple[Move, Token]]:
    moves = [Move(card, column) for card in PACK for column in range(1, _FEWEST_COLUMNS + 1)]
    written = {}
    for move in [DEAL, *moves]:
        text = str(move)
        written[text] = (move, Token(move, 1, len(text)))
    return written


WRITTEN_MOVES = _written_moves()
"""For the written form of each move that fits on every table, that move and its token."""


def read_line(
    text: str, commands: CommandWords | None = None, at_prompt: bool = False, depth: int = 0
) -> Line:
    """Read a line that starts inside `depth` variations, which are moves in parentheses.

    Nothing is raised: text that cannot be read becomes a token that holds its error.
    """
    before, hash_sign, comment = text.partition("#")
    written = WRITTEN_MOVES.get(before.rstrip(" "))
    if written:
        _move, token = written
        return Line(text, (token,), comment.rstrip() if hash_sign else None)
    from notation.syntax.scanner import Scanner

    return Scanner(text, commands or {}, at_prompt, depth).read()


def read_move(text: str, columns: int | None = None) -> Move:
    """One move, in any spelling, on a table `columns` wide, or by default on the widest.

    Raises `UnreadableMoveError` for text that is not one move. Whether it is legal is not checked.

    >>> read_move("T♥ to 3")
    <Move 10h-3>
    """
    require_type("text", text, str)
    meanings = [token.meaning for token in read_line(text, at_prompt=True).tokens]
    for meaning in meanings:
        if isinstance(meaning, ScorpionError):
            raise meaning
    if len(meanings) != 1 or not isinstance(meanings[0], Move):
        raise bad_move(_("{text} is not one move", text=quoted(text)))
    check_columns(meanings[0], _MOST_COLUMNS if columns is None else columns)
    return meanings[0]


def has_plain_words(text: str) -> bool:
    """Whether the text has the word `move` or `column`.

    A move may be spelled with those, as in `move 9h to column 3`. But where a key, a note or a
    title may stand too, text with such a word is never taken for a move.
    """
    return bool(re.search(r"\bmove |column|столбец", normalise(text)))


def starts_with_move(text: str) -> bool:
    """Whether the text opens with a move number, or with a move that says where its card goes."""
    from notation.syntax.scanner import token_pattern

    if has_plain_words(text):
        return False
    match = token_pattern().match(normalise(text))
    return bool(match and (match["column"] or match["onto"] or match["target"] or match["gap"]))
