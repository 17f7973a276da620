"""Why a move is refused, in words. Only the player's view is used, so no hidden card is named."""

from enum import StrEnum

from notation.cards import ACE, Card, suit_name
from notation.errors import AmbiguousMoveError, IllegalMoveError, ScorpionError, UnknownCardError
from notation.language import _, ngettext, one_of, sentences
from notation.layout import Cards, Layout, locate
from notation.moves import Move
from notation.variants import Result

Moves = tuple[Move, ...]


class Fault(StrEnum):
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


def game_over(status: Result) -> ScorpionError:
    won, lost = _("the game is won, so no move is left"), _("the game is lost, so no move is left")
    message = won if status is Result.WON else lost
    return IllegalMoveError(Fault.GAME_OVER.value, message, _("undo goes back"))


def unknown_card(move: Move | None, column: int) -> ScorpionError:
    message = _("this layout turns up a card in column {column} that is given as ??", column=column)
    if move is not None:
        message = _(
            "{move} turns up a card in column {column} that is given as ??",
            move=move,
            column=column,
        )
    error = UnknownCardError("unknown-cards", message, ask_the_coach())
    error.move, error.column = str(move or ""), column
    return error


def ask_the_coach() -> str:
    return _(
        "write the card in place of its ??, or use scorpion coach, which asks for each in turn"
    )


def refusal(fault: Fault, move: Move, view: Layout, legal: Moves) -> ScorpionError:
    if move.card:
        message = _about_card(fault, move, move.card, view)
        is_unseen = fault in (Fault.CARD_GONE, Fault.CARD_HIDDEN)
        advice = None if is_unseen else _advice(move.card, view, legal)
    elif move.source:
        message, advice = _about_columns(fault, move, view.columns[move.source - 1], legal)
    else:
        message, advice = _about_stock(fault, view.stock, legal)
    kind = AmbiguousMoveError if fault is Fault.AMBIGUOUS_MOVE else IllegalMoveError
    return kind(fault.value, message, advice)


def _about_stock(fault: Fault, stock: Cards, legal: Moves) -> tuple[str, str | None]:
    if fault is Fault.NO_DEAL:
        advice = _("play the {cards} as any other card", cards=one_of(stock)) if stock else None
        return _("the stock is a reserve here, and is never dealt"), advice
    if fault is Fault.STOCK_EMPTY:
        return _("the stock has been dealt, and is dealt only once"), None
    move = legal[0]
    message = _("the stock waits until you are stuck, and {move} can still be played", move=move)
    return message, _("--stock-rule anytime lets you deal at any time")


def _about_columns(fault: Fault, move: Move, cards: Cards, legal: Moves) -> tuple[str, str | None]:
    source, column = move.source, move.column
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
        return message, _("name the card: {moves}", moves=one_of(fitting[:4]))
    reason = _("no card of column {source} can go to column {column}", source=source, column=column)
    if not from_there:
        return reason, None
    moves = one_of(from_there[:4])
    return reason, _("from column {source} you can play {moves}", source=source, moves=moves)


def _about_card(fault: Fault, move: Move, card: Card, view: Layout) -> str:
    column, parent = move.column, card.builds_on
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
            parent=parent,
        )
    end = move.onto or view.columns[(column or 0) - 1][-1]
    message = _("{card} needs the {parent}, not the {end}", card=card, parent=parent, end=end)
    if column:
        message = _(
            "{card} needs the {parent}, but column {column} ends in {end}",
            card=card,
            parent=parent,
            column=column,
            end=end,
        )
    return sentences(message, _("nothing goes on an ace") if end.rank == ACE else None)


def _advice(card: Card, view: Layout, legal: Moves) -> str:
    """What to do instead, or what stands in the way."""
    parent, columns = card.builds_on, view.columns
    move = next((each for each in legal if each.card is card), None)
    if move and move.column:
        if columns[move.column - 1]:
            return _(
                "the {parent} is at the end of column {column}: {move}",
                parent=parent,
                column=move.column,
                move=move,
            )
        return _("column {column} is empty: {move}", column=move.column, move=move)
    if parent is None:
        return _("no column is empty: move the base card of one away first")
    there, here = locate(columns, parent), locate(columns, card) or (-1, 0)
    if parent in view.stock:
        return _(
            "the {parent} is in the reserve, and takes no card until it is played", parent=parent
        )
    if there is None:
        return _("the {parent} is not face up yet", parent=parent)
    index, depth = there
    if index == here[0] and depth == here[1] - 1:
        return _("{card} lies on the {parent} already", card=card, parent=parent)
    if index != here[0] or depth < here[1]:
        return _(
            "the {parent} is in column {column}, under the {cover}",
            parent=parent,
            column=index + 1,
            cover=columns[index][depth + 1],
        )
    return _(
        "the {parent} is in the tail of {card}, and must leave it first", card=card, parent=parent
    )
