"""A chance, a share, and what a plan is for, in words.

A plan is the moves up to the next card that turns up. A view is a position with its hidden cards
unknown, and "such tables" are the positions that it could really be.
"""

from collections.abc import Sequence

from notation import Move, Result
from notation.language import _, listed, ngettext
from notation.moves import DEAL
from scorpion_cli.engine.foresight import foreseen_after, turned_columns
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.chains import Chain

# A review's explanation may name two lines of moves. At this length they leave room for the rest.
_MOST_MOVES_LISTED = 7
# A small chance is told as one in the nearest of these.
_ONE_IN = (7, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000)


def chance_in_words(chance: float | None, is_exact: bool = False) -> str:
    """Give a chance in words such as "7 in 10" or "1 in 50". It is never rounded to a certainty."""
    if chance is None:
        return _("the chance to win could not be worked out within the budget")
    if is_exact and chance == 1:
        return _("every such table can be won")
    if is_exact and chance == 0:
        return _("no such table can be won")
    if chance == 0:
        return _("hardly any such table can be won, if one can at all")
    if chance >= 0.95:
        return _("nearly every such table can be won")
    if chance < 0.15:
        wins = 1
        tables = min(_ONE_IN, key=lambda count: abs(1 / count - chance))
    else:
        wins = min(round(10 * chance), 9)
        tables = 10
    return _("about {wins} in {tables} such tables can be won", wins=wins, tables=tables)


def percent(share: float) -> str:
    """Give a share in per cent. It is never rounded to 0% or 100%."""
    if 0 < share < 1:
        share = min(max(share, 0.01), 0.99)
    return f"{share:.0%}"


def rough_share(share: float) -> str:
    """Give a share of the player's chances in rough words, since it rests on a sample."""
    if share >= 1:
        return _("all of your chances")
    words = {
        0.05: _("a few of your chances"),
        1 / 10: _("about a tenth of your chances"),
        1 / 5: _("about a fifth of your chances"),
        1 / 4: _("about a quarter of your chances"),
        1 / 3: _("about a third of your chances"),
        1 / 2: _("about half of your chances"),
        2 / 3: _("about two thirds of your chances"),
        3 / 4: _("about three quarters of your chances"),
        0.95: _("nearly all of your chances"),
    }
    return words[min(words, key=lambda known: abs(known - share))]


def line_in_words(moves: Sequence[Move]) -> str:
    """Give the moves of a line. Of a long one, the middle is left out."""
    if len(moves) <= _MOST_MOVES_LISTED:
        return listed(moves)
    return listed([*moves[: _MOST_MOVES_LISTED - 2], "...", moves[-1]])


def purpose(view: Position, plan: Sequence[Move], chains: Sequence[Chain]) -> str:
    """Say what a plan is for. `chains` are the view's shortest lines that turn up a card."""
    after = foreseen_after(view, plan)
    moves = line_in_words(plan)
    columns = turned_columns(after)
    if columns:
        column = columns[0]
        if len(plan) == 1:
            return _("it turns up a card in column {column}", column=column)
        if (column, len(plan)) in [(chain.column, len(chain.moves)) for chain in chains]:
            return _(
                "the chain {moves} turns up a card in column {column}", moves=moves, column=column
            )
        return _("the plan {moves} turns up a card in column {column}", moves=moves, column=column)
    if plan[-1] == DEAL and len(plan) == 1:
        return _("it brings the last cards into play")
    if plan[-1] == DEAL:
        return _("the plan {moves} gets the table ready for the stock", moves=moves)
    if after.status is Result.WON:
        return ngettext(
            "the game is won in {count} move from here",
            "the game is won in {count} moves from here",
            len(plan),
        )
    return _("no card can be turned up any more")
