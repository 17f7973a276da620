"""The messages that say why a move is refused.

They use only the player's view, which has `??` for each hidden card, so they name no hidden card.

A card's parent is the card that it goes onto, which is the next higher one of its suit.
"""

from enum import StrEnum
from typing import NamedTuple

from notation.cards import ACE, Card, suit_name
from notation.exceptions import (
    AmbiguousMoveError,
    IllegalMoveError,
    ScorpionError,
    UnknownCardError,
)
from notation.language import _, ngettext, one_of, sentences
from notation.layout import Cards, Layout, locate
from notation.moves import Move
from notation.result import Result

Moves = tuple[Move, ...]

_MOST_MOVES_LISTED = 4


class Fault(StrEnum):
    """Why a move is refused. Each value is the code of the error, which programs may read."""

    GAME_OVER = "game-over"
    NO_DEAL = "no-deal"
    STOCK_EMPTY = "stock-empty"
    MOVES_REMAIN = "moves-remain"
    CARD_GONE = "card-gone"
    CARD_HIDDEN = "card-hidden"
    NO_SUCH_MOVE = "no-such-move"
    AMBIGUOUS_MOVE = "ambiguous-move"
    SAME_COLUMN = "same-column"
    KING_NEEDS_EMPTY_COLUMN = "king-needs-empty-column"
    EMPTY_COLUMN_NEEDS_KING = "empty-column-needs-king"
    WRONG_SUIT = "wrong-suit"
    WRONG_RANK = "wrong-rank"
    TARGET_NOT_FREE = "target-not-free"


class _Words(NamedTuple):
    message: str
    advice: str | None = None


def game_over(status: Result) -> ScorpionError:
    if status is Result.WON:
        message = _("the game is won, so no move is left")
    else:
        message = _("the game is lost, so no move is left")
    return IllegalMoveError(Fault.GAME_OVER.value, message, _("undo goes back"))


def unknown_card(move: Move | None, column: int) -> ScorpionError:
    """Make the error for a `??` that is turned up by `move` or, if that is None, at the start."""
    if move is None:
        message = _(
            "this layout turns up a card in column {column} that is given as ??", column=column
        )
    else:
        message = _(
            "{move} turns up a card in column {column} that is given as ??",
            move=move,
            column=column,
        )
    error = UnknownCardError("unknown-cards", message, ask_the_coach())
    error.move = "" if move is None else str(move)
    error.column = column
    return error


def ask_the_coach() -> str:
    return _(
        "write the card in place of its ??, or use scorpion coach, which asks for each in turn"
    )


def refusal(fault: Fault, move: Move, view: Layout, legal: Moves) -> ScorpionError:
    """Make the error of a refused move, from the player's view and the moves that are legal."""
    if move.card:
        message = _about_card(fault, move, move.card, view)
        is_unseen = fault in (Fault.CARD_GONE, Fault.CARD_HIDDEN)
        advice = None if is_unseen else _advice(move.card, view, legal)
        words = _Words(message, advice)
    elif move.source:  # The move names the column that it leaves, as in `2-5`.
        words = _about_columns(fault, move, view.columns[move.source - 1], legal)
    else:
        words = _about_stock(fault, view.stock, legal)
    kind = AmbiguousMoveError if fault is Fault.AMBIGUOUS_MOVE else IllegalMoveError
    return kind(fault.value, words.message, words.advice)


def _about_stock(fault: Fault, stock: Cards, legal: Moves) -> _Words:
    if fault is Fault.NO_DEAL:
        advice = _("play the {cards} as any other card", cards=one_of(stock)) if stock else None
        return _Words(_("the stock is a reserve here, and is never dealt"), advice)
    if fault is Fault.STOCK_EMPTY:
        return _Words(_("the stock has been dealt, and is dealt only once"))
    move = legal[0]
    message = _("the stock waits until you are stuck, and {move} can still be played", move=move)
    return _Words(message, _("--stock-rule anytime lets you deal at any time"))


def _about_columns(fault: Fault, move: Move, cards: Cards, legal: Moves) -> _Words:
    """Word the refusal of a move such as `2-5`. `cards` are those of the column that it leaves."""
    source = move.source
    column = move.column
    from_there = [each for each in legal if each.card in cards]
    if fault is Fault.AMBIGUOUS_MOVE:
        fitting = [each for each in from_there if each.column == column]
        message = ngettext(
            "{count} card of column {source} can go to column {column}",
            "{count} cards of column {source} can go to column {column}",
            len(fitting),
            source=source,
            column=column,
        )
        moves = one_of(fitting[:_MOST_MOVES_LISTED])
        return _Words(message, _("name the card: {moves}", moves=moves))
    reason = _("no card of column {source} can go to column {column}", source=source, column=column)
    if not from_there:
        return _Words(reason)
    moves = one_of(from_there[:_MOST_MOVES_LISTED])
    advice = _("from column {source} you can play {moves}", source=source, moves=moves)
    return _Words(reason, advice)


def _about_card(fault: Fault, move: Move, card: Card, view: Layout) -> str:
    column = move.column
    if fault is Fault.CARD_GONE:
        suit = suit_name(card.suit)
        return _("{card} has left the table with the finished run of {suit}", card=card, suit=suit)
    if fault is Fault.CARD_HIDDEN:
        return _("{card} is not face up, so it cannot move yet", card=card)
    if fault is Fault.SAME_COLUMN:
        return _("{card} is in column {column} already", card=card, column=column)
    if fault is Fault.KING_NEEDS_EMPTY_COLUMN:
        return _("{card} is a king, and goes only into an empty column", card=card)
    if fault is Fault.EMPTY_COLUMN_NEEDS_KING:
        return _(
            "column {column} is empty and takes only a king, not {card}", column=column, card=card
        )
    if fault is Fault.TARGET_NOT_FREE:
        return _(
            "{card} needs the {parent}, which is not at the end of another column",
            card=card,
            parent=card.builds_on,
        )
    return _about_a_wrong_end(move, card, view)


def _about_a_wrong_end(move: Move, card: Card, view: Layout) -> str:
    """Word the refusal of a card that was to go onto a card other than its parent."""
    parent = card.builds_on
    column = move.column
    end = move.onto or view.columns[(column or 0) - 1][-1]
    if column:
        message = _(
            "{card} needs the {parent}, but column {column} ends in {end}",
            card=card,
            parent=parent,
            column=column,
            end=end,
        )
    else:
        message = _("{card} needs the {parent}, not the {end}", card=card, parent=parent, end=end)
    return sentences(message, _("nothing goes on an ace") if end.rank == ACE else None)


def _advice(card: Card, view: Layout, legal: Moves) -> str:
    """Give a legal move of this card, or else say what stands in its way."""
    for move in legal:
        if move.card is card and move.column:
            if not view.columns[move.column - 1]:
                return _("column {column} is empty: {move}", column=move.column, move=move)
            return _(
                "the {parent} is at the end of column {column}: {move}",
                parent=card.builds_on,
                column=move.column,
                move=move,
            )
    if card.builds_on is None:
        return _("no column is empty: move the base card of one away first")
    return _where_the_parent_is(card, card.builds_on, view)


def _where_the_parent_is(card: Card, parent: Card, view: Layout) -> str:
    if parent in view.stock:
        return _(
            "the {parent} is in the reserve, and takes no card until it is played", parent=parent
        )
    location = locate(view.columns, parent)
    if location is None:
        return _("the {parent} is not face up yet", parent=parent)
    index, depth = location
    column = view.columns[index]
    on_the_parent = column[depth + 1 :]
    if on_the_parent and on_the_parent[0] is card:
        return _("{card} lies on the {parent} already", card=card, parent=parent)
    is_in_the_cards_tail = card in column[:depth]
    if not is_in_the_cards_tail:
        return _(
            "the {parent} is in column {column}, under the {cover}",
            parent=parent,
            column=index + 1,
            cover=on_the_parent[0],
        )
    return _(
        "the {parent} is in the tail of {card}, and must leave it first", card=card, parent=parent
    )
