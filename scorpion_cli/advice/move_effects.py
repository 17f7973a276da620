"""What a move does for the player, in the game's terms."""

from notation import Card, Move
from notation.cards import KING, RUNS, suit_name
from notation.language import _, sentences
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.engine.position import Position, reserve


def card_under(view: Position, card: Card) -> Card | None:
    index, depth = locate(view.columns, card) or (0, 0)
    return view.columns[index][depth - 1] if depth else None


def follower(view: Position, move: Move) -> Card | None:
    """The face-up card that can be built on the one that a move uncovers."""
    under = card_under(view, move.card) if move.card else None
    lower = under.takes if under else None
    if move.card is None or lower is None:
        return None
    here, there = locate(view.columns, move.card), locate(view.columns, lower)
    if here is None or there is None or lower is move.card:
        return None
    return None if there[0] == here[0] and there[1] < here[1] else lower


def purpose(view: Position, move: Move) -> str:
    """Every sentence is true on the face-up cards."""
    if move.card is None or move.column is None:
        return _("it brings the last cards into play")
    card = move.card
    index, depth = locate(view.columns, card) or (0, 0)
    target = view.columns[move.column - 1]
    is_from_reserve = card in reserve(view)
    if not (depth or target or is_from_reserve):
        return _("it changes where the stock will land")
    said = []
    grown = target + ((card,) if is_from_reserve else view.columns[index][depth:])
    if (grown if view.rules.runs_stay else grown[-KING:]) == RUNS[card.suit]:
        said.append(_("it finishes the {suit}", suit=suit_name(card.suit)))
    if is_from_reserve:
        said.append(_("it brings the {card} in from the reserve", card=card))
    elif not depth and _may_need_a_column(view):
        said.append(_("it frees column {column} for a king", column=index + 1))
    elif not depth:
        said.append(_("it frees column {column}", column=index + 1))
    elif depth == view.face_down[index]:
        said.append(_("it turns up a card in column {column}", column=index + 1))
    elif lower := follower(view, move):
        said.append(_("it frees the {parent} for the {card}", parent=lower.builds_on, card=lower))
    if target and (rival := _burier(view, move)):
        said.append(
            _(
                "it takes the {parent} before {move} buries it in the {card}'s own tail",
                parent=target[-1],
                move=rival,
                card=card,
            )
        )
    if not said and target:
        said.append(_("it joins the {card} to the {parent}", card=card, parent=target[-1]))
    elif not said:
        said.append(_("it starts a column with the {card}", card=card))
    if DEAL in view.legal_moves:
        said.append(_("it keeps the stock for last"))
    return sentences(*said)


def _may_need_a_column(view: Position) -> bool:
    """Whether some king is still in play that is not the base of a column."""
    bases = {column[0] for column in view.columns if column}
    return any(run[0] not in bases for suit, run in RUNS.items() if suit not in view.completed)


def _burier(view: Position, build: Move) -> Move | None:
    """Another build that would carry this one's target onto the very card that needs it."""
    if build.card is None or build.column is None or build.card in reserve(view):
        return None
    source = (locate(view.columns, build.card) or (0, 0))[0]
    carried = view.columns[build.column - 1]
    return next((m for m in view.legal_moves if m.column == source + 1 and m.card in carried), None)
