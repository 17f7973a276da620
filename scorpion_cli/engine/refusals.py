"""Why a move is refused, in the game's terms. Only the player's view comes in here."""

from notation.cards import ACE, KING, SUIT_NAMES, Card
from notation.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    ScorpionError,
    UnreadableMoveError,
    listed,
)
from notation.layout import COLUMNS
from notation.moves import DEAL, Move
from notation.variants import Result
from scorpion_cli.engine.position import Position, locate


def explain(view: Position, move: Move) -> ScorpionError:
    """The first refusal that fits a move which the position did not accept."""
    if any(n is not None and not 1 <= n <= COLUMNS for n in (move.column, move.source)):
        return UnreadableMoveError("bad-move", f"{move} names a column that is not on the table")
    if view.status is not Result.PLAYING:
        return IllegalMoveError(
            "game-over", f"the game is {view.status}, so no move is left", "undo goes back"
        )
    if move == DEAL:
        return _stock_refusal(view)
    if move.card is None:
        return _columns_refusal(view, move)
    return _card_refusal(view, move, move.card)


def _stock_refusal(view: Position) -> ScorpionError:
    if not view.stock:
        return IllegalMoveError("stock-empty", "the stock has been dealt, and is dealt only once")
    return IllegalMoveError(
        "moves-remain",
        f"the stock waits until you are stuck, and {view.legal_moves[0]} can still be played",
        "--stock-rule anytime lets you deal at any time",
    )


def _columns_refusal(view: Position, move: Move) -> ScorpionError:
    cards = view.columns[move.source - 1] if move.source else ()
    from_there = [m for m in view.legal_moves if m.card in cards]
    fitting = [m for m in from_there if m.column == move.column]
    if fitting:
        return AmbiguousMoveError(
            "ambiguous-move",
            f"{len(fitting)} cards of column {move.source} can go to column {move.column}",
            f"name the card: {listed(fitting[:4], 'or')}",
        )
    return IllegalMoveError(
        "no-such-move",
        f"no card of column {move.source} can go to column {move.column}",
        f"from column {move.source} you can play {listed(from_there[:4], 'or')}"
        if from_there
        else None,
    )


def _card_refusal(view: Position, move: Move, card: Card) -> ScorpionError:
    if card.suit in view.completed:
        message = f"{card} has left the table with the finished run of {SUIT_NAMES[card.suit]}"
        return IllegalMoveError("card-gone", message)
    found = locate(view, card)
    if found is None or not card.rank:
        return IllegalMoveError("card-hidden", f"{card} is not face up, so it cannot move yet")
    code, message = _fault(view, move, card, source=found[0] + 1)
    return IllegalMoveError(code, message, _advice(view, card))


def _fault(view: Position, move: Move, card: Card, source: int) -> tuple[str, str]:
    if move.column == source:
        return "same-column", f"{card} is in column {source} already"
    target = view.columns[move.column - 1] if move.column else ()
    if card.rank == KING:
        return "king-needs-empty-column", f"{card} is a king, and goes only into an empty column"
    if move.column and not target:
        message = f"column {move.column} is empty and takes only a king, not {card}"
        return "empty-column-needs-king", message
    end = move.onto or (target[-1] if target else None)
    needs = f"{card} needs the {card.builds_on}"
    if end is None or end is card.builds_on:
        return "target-not-free", f"{needs}, which is not at the end of another column"
    message = f"{needs}, not the {end}" if move.onto else f"{needs}, but column {move.column}"
    if not move.onto:
        message += f" ends in {end}"
    if end.rank == ACE:
        message += ", and nothing goes on an ace"
    return "wrong-suit" if end.suit != card.suit else "wrong-rank", message


def _advice(view: Position, card: Card) -> str:
    """What to do instead, or what stands in the way."""
    higher = card.builds_on
    instead = next((move for move in view.legal_moves if move.card is card), None)
    if instead and instead.column:
        if view.columns[instead.column - 1]:
            return f"the {higher} is at the end of column {instead.column}: {instead}"
        return f"column {instead.column} is empty: {instead}"
    if higher is None:
        return "no column is empty: move the base card of one away first"
    there, here = locate(view, higher), locate(view, card)
    if there is None or here is None:
        return f"the {higher} is not face up yet"
    index, depth = there
    if index == here[0] and depth == here[1] - 1:
        return f"{card} lies on the {higher} already"
    if index == here[0] and depth > here[1]:
        return f"the {higher} is in the tail of {card}, and must leave it first"
    return f"the {higher} is in column {index + 1}, under the {view.columns[index][depth + 1]}"
