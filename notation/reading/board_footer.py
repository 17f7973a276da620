"""Checking a pasted board against the footer that Scorpion printed under it.

    stock: dealt   finished: none   score 41   last move: 9h-3

Pasting can shift a card into another column. That often shows in the score or in the last move.
"""

import re

from notation.exceptions import ScorpionError, bad_deal
from notation.language import _, quoted
from notation.layout import Layout, absent_suits, finished_suits, locate, score
from notation.places import Place
from notation.reading.grid_columns import advice_on_gaps
from notation.syntax.tokenizer import read_move

_SCORE = re.compile(r"(?i)\s(?:score|очки)\s+([0-9]{1,9})\b")
_LAST_MOVE = re.compile(r"(?i)\s(?:last\s+move|последний\s+ход):\s*([^\s#]+)")


def check_footer(footer: Place, layout: Layout) -> None:
    stated = _SCORE.search(footer.text)
    found = score(layout, len(finished_suits(layout)))
    if stated and int(stated[1]) != found:
        message = _(
            "the footer says score {stated}, but these cards give {found}",
            stated=stated[1],
            found=found,
        )
        raise bad_deal(message, advice_on_gaps(), footer)
    last_move = _LAST_MOVE.search(footer.text)
    if last_move and not _could_lead_to(last_move[1], layout):
        message = _(
            "these cards cannot follow the footer's last move, {move}", move=quoted(last_move[1])
        )
        raise bad_deal(message, advice_on_gaps(), footer)


def _could_lead_to(move_text: str, layout: Layout) -> bool:
    try:
        move = read_move(move_text, len(layout.columns))
    except ScorpionError:
        return False
    # A move with no card is the dealing of the stock.
    if move.card is None:
        return not layout.stock
    # The card may have left the table with its finished suit.
    if move.card.suit in absent_suits(layout):
        return True
    found = locate(layout.columns, move.card)
    if found is None:
        return False
    index, depth = found
    is_built = depth == 0 or layout.columns[index][depth - 1] is move.card.builds_on
    return is_built and index + 1 == move.column
