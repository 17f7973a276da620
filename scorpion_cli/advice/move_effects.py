"""What a move does for the player, in the game's terms."""

from notation.cards import KING, RUNS, SUIT_NAMES, Card
from notation.errors import listed
from notation.moves import DEAL, Move
from scorpion_cli.engine.position import Position, locate


def card_under(view: Position, card: Card) -> Card | None:
    index, depth = locate(view, card) or (0, 0)
    return view.columns[index][depth - 1] if depth else None


def follower(view: Position, move: Move) -> Card | None:
    """The face-up card that can be built on the one that a move uncovers."""
    under = card_under(view, move.card) if move.card else None
    lower = under.takes if under else None
    if move.card is None or lower is None:
        return None
    here, there = locate(view, move.card), locate(view, lower)
    if here is None or there is None or lower is move.card:
        return None
    return None if there[0] == here[0] and there[1] < here[1] else lower


def purpose(view: Position, move: Move) -> str:
    """Every clause is true on the face-up cards."""
    if move.card is None or move.column is None:
        return "it brings the last three cards into play"
    card = move.card
    index, depth = locate(view, card) or (0, 0)
    target = view.columns[move.column - 1]
    if not depth and not target:
        return "it changes where the stock will land"
    clauses = []
    if (target + view.columns[index][depth:])[-KING:] == RUNS[card.suit]:
        clauses.append(f"finishes the {SUIT_NAMES[card.suit]}")
    if not depth:
        clauses.append(f"frees column {index + 1}" + " for a king" * _may_need_a_column(view))
    elif depth == view.face_down[index]:
        clauses.append(f"turns up a card in column {index + 1}")
    elif lower := follower(view, move):
        clauses.append(f"frees the {lower.builds_on} for the {lower}")
    if target and (rival := _burier(view, move)):
        clauses.append(f"takes the {target[-1]} before {rival} buries it in the {card}'s own tail")
    if not clauses:
        clauses.append(
            f"joins the {card} to the {target[-1]}"
            if target
            else f"starts a column with the {card}"
        )
    if DEAL in view.legal_moves:
        clauses.append("keeps the stock for last")
    return "it " + listed(clauses)


def _may_need_a_column(view: Position) -> bool:
    """Whether some king is still in play that is not the base of a column."""
    bases = {column[0] for column in view.columns if column}
    return any(run[0] not in bases for suit, run in RUNS.items() if suit not in view.completed)


def _burier(view: Position, build: Move) -> Move | None:
    """Another build that would carry this one's target onto the very card that needs it."""
    if build.card is None or build.column is None:
        return None
    source, _ = locate(view, build.card) or (0, 0)
    carried = view.columns[build.column - 1]
    return next((m for m in view.legal_moves if m.column == source + 1 and m.card in carried), None)
