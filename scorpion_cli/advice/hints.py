"""Advice from the player's view alone, with its reason."""

from typing import NamedTuple

from notation.cards import KING
from notation.language import _, ngettext, sentences
from notation.moves import DEAL, Move
from notation.variants import Result
from scorpion_cli.advice.guesses import choose
from scorpion_cli.advice.move_effects import card_under, follower, purpose
from scorpion_cli.engine.position import Position, check_position, landings, reserve
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.solver.solution import Verdict, solve

_MOST_PARKINGS = 5


class Hint(NamedTuple):
    move: Move | None
    reason: str


def hint(position: Position) -> Hint:
    """The best move on what the player can see. Nothing below this line gets a hidden card."""
    check_position(position)
    view = position.masked()
    if view.status is not Result.PLAYING:
        return Hint(
            None, _("the game is won") if view.status is Result.WON else _("the game is lost")
        )
    if knot := find_knot(view):
        return Hint(None, _("the face-up cards prove the game lost: {reason}", reason=knot.reason))
    moves = _candidates(view)
    if len(moves) == 1:
        is_only = len(view.legal_moves) == 1
        only = _("it is the only move") if is_only else _("it is the only move that gets on")
        return Hint(moves[0], sentences(purpose(view, moves[0]), only))
    move, wins, guesses = choose(view, moves)
    doubt = None
    if not guesses:
        doubt = _("no way to win was found")
    elif wins < guesses:
        doubt = ngettext(
            "it is a risk, and wins in {wins} of {count} winnable guess at the hidden cards",
            "it is a risk, and wins in {wins} of {count} winnable guesses at the hidden cards",
            guesses,
            wins=wins,
        )
    return Hint(move, sentences(purpose(view, move), doubt))


def peek(position: Position) -> tuple[Hint, Verdict]:
    """The first move of a win, with every card seen."""
    solution = solve(position)
    if solution.moves:
        move = solution.moves[0]
        reason = sentences(purpose(position.masked(), move), solution.reason)
        return Hint(move, reason), solution.verdict
    if solution.verdict is Verdict.UNWINNABLE:
        return Hint(None, _("no win is left: {reason}", reason=solution.reason)), solution.verdict
    return Hint(None, solution.reason), solution.verdict


def _candidates(view: Position) -> list[Move]:
    """The moves worth weighing, the likeliest first.

    Each builds a card, takes an unbuilt one off other cards, or deals. None of these can be done
    for ever, so following hints ends the game.
    """
    builds, lifts, parkings = [], [], []
    empty = [number for number, column in enumerate(view.columns, 1) if not column]
    # Empty columns differ only in which card of the stock will land there.
    dealt_on = [number for number in empty if number <= landings(view)]
    targets = [number for number in empty if number not in dealt_on][:1] + dealt_on
    for move in view.legal_moves:
        if move.card is None or move.column is None:
            continue
        under = card_under(view, move.card)
        if move.column not in empty:
            builds.append(move)
        elif move.card in reserve(view) or (under and under is not move.card.builds_on):
            if move.card.rank == KING and move.column in targets[: 1 if len(empty) > 1 else None]:
                lifts.append(move)
            elif move.column == targets[0]:
                parkings.append(move)

    def promise(move: Move) -> tuple[bool, bool, bool]:
        under = card_under(view, move.card) if move.card else None
        return under is not None and not under.rank, under is None, bool(follower(view, move))

    builds, lifts, parkings = (
        sorted(m, key=promise, reverse=True) for m in (builds, lifts, parkings)
    )
    deal = [DEAL] if DEAL in view.legal_moves else []
    return builds + lifts + parkings[:_MOST_PARKINGS] + deal
