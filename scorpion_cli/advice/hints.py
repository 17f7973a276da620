"""Advice from the player's view alone, with its odds and its reason."""

from typing import NamedTuple

from notation.language import _, ngettext, sentences
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.advice.move_effects import purpose
from scorpion_cli.advice.odds import MoveOdds, Odds
from scorpion_cli.engine.position import Position, check_position
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.solver.solution import Verdict, solve

_FEW_GUESSES = 12  # up to so many are counted out; a share of more is in tenths or hundredths
NO_ODDS = Odds({}, 0, False)


class Hint(NamedTuple):
    """What `hint` finds: a move and why. The move is None if the game is over or proved lost."""

    move: Move | None
    reason: str


def hint(position: Position) -> Hint:
    """The best move on what the player can see. The hidden cards are masked first, or are `??`.

    >>> from scorpion_cli import Game
    >>> hint(Game.from_seed(42).position).move
    <Move 3h-6>
    """
    return advise(position)[0]


def odds(position: Position) -> Odds:
    """How much of the chance to win each move keeps, on what the player can see."""
    return advise(position)[1]


def advise(position: Position) -> tuple[Hint, Odds]:
    check_position(position)
    view = position.masked()  # so that nothing further on can peek
    if view.status is not Result.PLAYING:
        reason = _("the game is won") if view.status is Result.WON else _("the game is lost")
        return Hint(None, reason), NO_ODDS
    if knot := find_knot(view):
        reason = _("the face-up cards prove the game lost: {reason}", reason=knot.reason)
        return Hint(None, reason), NO_ODDS
    weighed = MoveOdds(view)
    if not weighed.choices.all:
        reason = _("no move is known, since a card of the reserve is given as ??")
        return Hint(None, reason), NO_ODDS
    move = weighed.best().move
    found = weighed.odds(move)
    is_only = len(view.legal_moves) == 1
    reason = sentences(
        purpose(view, move),
        _("it is the only move") if is_only else None,
        None if is_only and found.guesses else _chances(found, move),
    )
    return Hint(move, reason), found


def share_in_words(share: float, guesses: int) -> tuple[int, int]:
    """A share as so many of so many cases, never rounded to none or to all."""
    total = guesses if 0 < guesses <= _FEW_GUESSES else 10 if 0.05 < share < 0.95 else 100
    return min(total - (share < 1), max(share > 0, round(share * total))), total


def _chances(found: Odds, move: Move) -> str:
    if not found.guesses and found.exact:
        return _("the game cannot be won, however the hidden cards lie")
    if not found.guesses:
        return _("no way to win was found within the budget")
    if found.keeps[move] < 1:
        cases, total = share_in_words(found.keeps[move], found.guesses)
        said = ngettext(
            "it keeps the game alive in {cases} of {count} case",
            "it keeps the game alive in {cases} of {count} cases",
            total,
            cases=cases,
        )
    else:
        said = (
            _("it risks nothing")
            if found.exact
            else _("it keeps the game alive in every case tried")
        )
    is_unsure = found.undecided > found.guesses // 10
    return sentences(said, _("some cases were too hard to decide") if is_unsure else None)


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
