"""Advice from the player's view alone, with its reason."""

from typing import NamedTuple

from notation.cards import KING, RUNS, SUIT_NAMES, Card
from notation.errors import listed
from notation.layout import STOCK_SIZE
from notation.moves import DEAL, Move
from notation.variants import Result
from scorpion_cli.engine.position import Position, locate
from scorpion_cli.solver.guesses import choose
from scorpion_cli.solver.reasons import find_knot
from scorpion_cli.solver.solution import Verdict, solve

_MOST_PARKINGS = 5


class Hint(NamedTuple):
    move: Move | None
    reason: str


def hint(position: Position) -> Hint:
    """The best move on what the player can see. Nothing below this line gets a hidden card."""
    view = position.masked()
    if view.status is not Result.PLAYING:
        return Hint(None, f"the game is {view.status}")
    if knot := find_knot(view):
        return Hint(None, f"the face-up cards prove the game lost: {knot.reason}")
    moves = _candidates(view)
    if len(moves) == 1:
        only = "the only move" if len(view.legal_moves) == 1 else "the only move that gets on"
        return Hint(moves[0], f"{_purpose(view, moves[0])}; it is {only}")
    move, wins, guesses = choose(view, moves)
    reason = _purpose(view, move)
    if not guesses:
        reason += "; but no win was found, however the hidden cards were guessed"
    elif wins < guesses:
        reason += f"; a risk: it wins in {wins} of {guesses} winnable guesses at the hidden cards"
    return Hint(move, reason)


def peek(position: Position) -> tuple[Hint, Verdict]:
    """The first move of a win, with every card seen."""
    solution = solve(position)
    if solution.moves:
        move = solution.moves[0]
        return Hint(
            move, f"{_purpose(position.masked(), move)}; {solution.reason}"
        ), solution.verdict
    opening = "no win is left: " if solution.verdict is Verdict.UNWINNABLE else ""
    return Hint(None, opening + solution.reason), solution.verdict


def _candidates(view: Position) -> list[Move]:
    """The moves worth weighing, the likeliest first.

    Each builds a card, takes an unbuilt one off other cards, or deals. None of these can be done
    for ever, so following hints ends the game.
    """
    builds, lifts, parkings = [], [], []
    empty = [number for number, column in enumerate(view.columns, 1) if not column]
    # Empty columns differ only in which card of the stock will land there.
    landings = [number for number in empty if view.stock and number <= STOCK_SIZE]
    targets = [number for number in empty if number not in landings][:1] + landings
    for move in view.legal_moves:
        if move.card is None or move.column is None:
            continue
        under = _under(view, move.card)
        if move.column not in empty:
            builds.append(move)
        elif under is not None and under is not move.card.builds_on:
            if move.card.rank == KING and move.column in targets[: 1 if len(empty) > 1 else None]:
                lifts.append(move)
            elif move.column == targets[0]:
                parkings.append(move)

    def promise(move: Move) -> tuple[bool, bool, bool]:
        under = _under(view, move.card) if move.card else None
        return under is not None and not under.rank, under is None, bool(_follower(view, move))

    builds, lifts, parkings = (
        sorted(m, key=promise, reverse=True) for m in (builds, lifts, parkings)
    )
    deal = [DEAL] if DEAL in view.legal_moves else []
    return builds + lifts + parkings[:_MOST_PARKINGS] + deal


def _under(view: Position, card: Card) -> Card | None:
    index, depth = locate(view, card) or (0, 0)
    return view.columns[index][depth - 1] if depth else None


def _follower(view: Position, move: Move) -> Card | None:
    """The face-up card that can be built on the one that a move uncovers."""
    under = _under(view, move.card) if move.card else None
    lower = under.takes if under else None
    if move.card is None or lower is None:
        return None
    here, there = locate(view, move.card), locate(view, lower)
    if here is None or there is None or lower is move.card:
        return None
    return None if there[0] == here[0] and there[1] < here[1] else lower


def _purpose(view: Position, move: Move) -> str:
    """What a move does for the player. Every clause is true on the face-up cards."""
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
        clauses.append(f"frees column {index + 1}" + " for a king" * view.variant.kings_only)
    elif depth == view.face_down[index]:
        clauses.append(f"turns up a card in column {index + 1}")
    elif lower := _follower(view, move):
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


def _burier(view: Position, build: Move) -> Move | None:
    """Another build that would carry this one's target onto the very card that needs it."""
    if build.card is None or build.column is None:
        return None
    source, _ = locate(view, build.card) or (0, 0)
    carried = view.columns[build.column - 1]
    return next((m for m in view.legal_moves if m.column == source + 1 and m.card in carried), None)
