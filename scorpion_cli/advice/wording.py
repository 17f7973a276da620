"""A chance, a share, and what a move does for the player, in words."""

from notation import Move
from notation.cards import KING, RUNS, suit_name
from notation.language import _, sentences
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.advice.troubles import follower
from scorpion_cli.engine.position import Position, reserve

_ONE_IN = (7, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000)


def chance_in_words(chance: float | None, is_exact: bool = False) -> str:
    """It is never rounded to a certainty."""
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
    wins, tables = round(10 * chance), 10
    if chance < 0.15:
        wins, tables = 1, min(_ONE_IN, key=lambda count: abs(1 / count - chance))
    return _("about {wins} in {tables} such tables can be won", wins=min(wins, 9), tables=tables)


def percent(share: float) -> str:
    """Never rounded to 0% or 100%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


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
