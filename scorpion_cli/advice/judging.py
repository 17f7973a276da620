"""Judging one move beside the best, on what the player could see.

A guess is one way that the hidden cards could lie, and a plan is the moves up to the next card that
turns up. A move's mark is as in chess: `!` praises it, and `?!`, `?` and `??` make it a slip.

Say that the best plan leaves 60% of the winnable guesses winnable, and the best plan that starts
with the player's move leaves 40%. The gap is 0.2, which earns a `?`. The player has kept two thirds
of their chances. The figures rest on a sample, which grows while its noise could change the mark.
"""

from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from notation import Card, Move
from scorpion_cli.advice.lesson_finding import find_lesson
from scorpion_cli.advice.lesson_words import lesson_in_words
from scorpion_cli.advice.lessons import Lesson, SlipKind
from scorpion_cli.advice.odds import MoveOdds, is_sure
from scorpion_cli.advice.plans import Plan
from scorpion_cli.advice.spare_moves import without_spare_moves
from scorpion_cli.engine.position import Position

# The least gap to the best move that earns each mark of a slip.
SLIP_MARKS = {0.5: "??", 0.15: "?", 0.05: "?!"}
# A move earns a `!` if it keeps this much more than the move of any other card.
_GAP_FOR_PRAISE = 0.15
# A move that loses every guess can be marked on as few guesses as this.
_FEWEST_GUESSES_IF_ALL_ARE_LOST = 5
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Judgement:
    """One move of a `Review`, beside the best one. A field is None if there is nothing to say."""

    move: Move
    keeps: float | None = None
    """The share of the winnable guesses that the best plan with this move leaves winnable."""
    best: Move | None = None
    best_keeps: float | None = None
    mark: str | None = None
    winnable: bool | None = None
    """Whether the game could still be won after the move, by someone who sees every card."""
    guesses: int = 0
    """How many winnable guesses the shares rest on."""
    chance: float | None = None
    """The chance to win before the move."""
    plan: tuple[Move, ...] | None = None
    """A best plan, which starts with `best`."""
    taught: Lesson | None = field(default=None, repr=False)
    """What the move teaches, if it is a slip."""

    @property
    def share_kept(self) -> float:
        """What the move keeps, as a share of what the best move keeps."""
        return (self.keeps or 0) / self.best_keeps if self.best_keeps else 1

    @property
    def kind(self) -> SlipKind | None:
        return self.taught.kind if self.taught else None

    @property
    def lesson(self) -> str | None:
        return lesson_in_words(self.taught) if self.taught else None

    @property
    def line(self) -> tuple[Move, ...] | None:
        """If the move is a slip, the best plan that starts with it."""
        return self.taught.played if self.taught else None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The face-up cards that the lesson is about."""
        return self.taught.cards if self.taught else ()


class _Mark(NamedTuple):
    sign: str | None
    is_clear: bool
    """Whether the sample is large enough for the sign, or the lack of one, to be trusted."""


class _Weighing(NamedTuple):
    played: Plan
    """The best plan that starts with the move that is judged."""
    best: Plan
    """The best plan of all. It is `played` itself unless another one loses fewer guesses."""
    mark: _Mark


def judge(odds: MoveOdds, move: Move) -> Judgement:
    chance = odds.sample.chance
    if chance == 0 or not odds.planner.first_ways or not _has_a_winnable_guess(odds):
        return Judgement(move, chance=chance)
    weighing = _weigh_until_clear(odds, move)
    played = weighing.played
    mark = weighing.mark.sign if _is_earned(odds, move, weighing) else None
    if not is_sure(played):
        return Judgement(move, chance=chance)
    is_best = weighing.best is played
    best = without_spare_moves(odds.planner, weighing.best, keeps_first_move=is_best)
    lesson = None
    if mark in SLIP_MARKS.values():
        line = without_spare_moves(odds.planner, played, keeps_first_move=True)
        lesson = find_lesson(odds.planner, line, best)
    return Judgement(
        move,
        played.keeps,
        best.moves[0],
        best.keeps,
        mark,
        guesses=best.guesses,
        chance=chance,
        plan=best.moves,
        taught=lesson,
    )


def judge_every_move(view: Position) -> list[Judgement]:
    """Judge each move with a search budget of its own, so that the result matches a review's."""
    odds = MoveOdds(view)
    return [judge(MoveOdds(view, odds), move) for move in odds.moves]


def _has_a_winnable_guess(odds: MoveOdds) -> bool:
    sizes = (odds.budget.guesses_if_safe, odds.budget.guesses_at_first)
    return any(map(odds.sample.winnable, sizes))


def _weigh_until_clear(odds: MoveOdds, move: Move) -> _Weighing:
    """Weigh a move on more and more guesses, until noise could no longer change its mark."""
    sample = odds.sample
    budget = odds.budget
    sizes = [budget.guesses_at_first, budget.guesses, budget.guesses_if_close]
    few = sample.winnable(budget.guesses_if_safe)
    if few and not sample.losses_are_slow and odds.is_safe(move, few):
        sizes.insert(0, budget.guesses_if_safe)
    for size in sizes:
        weighing = _weigh(odds, move, size)
        mark = weighing.mark
        is_full_size = size >= budget.guesses
        # A mark must be clear and rest on a full sample. For the lack of one, either will do.
        reasons_to_stop = [mark.is_clear, is_full_size]
        is_enough = all(reasons_to_stop) if mark.sign else any(reasons_to_stop)
        has_no_more_guesses = weighing.played.guesses < size or sample.is_exhaustive
        if is_enough or has_no_more_guesses:
            break
    return weighing


def _weigh(odds: MoveOdds, move: Move, size: int) -> _Weighing:
    played = odds.plan(move, size)
    if played.losses:
        best = odds.plan(None, size)
        if len(best.losses) < len(played.losses):
            return _Weighing(played, best, _slip_mark(odds, played, best))
    return _Weighing(played, played, _praise(odds, played, size))


def _is_earned(odds: MoveOdds, move: Move, weighing: _Weighing) -> bool:
    """Whether the mark stands. It does not if it may be noise, or come from undecided searches."""
    played, best, mark = weighing
    is_slip = mark.sign in SLIP_MARKS.values()
    if not odds.sample.is_exhaustive:
        fewest = odds.budget.fewest_guesses_for_a_mark
        if played.guesses < (fewest if played.keeps else _FEWEST_GUESSES_IF_ALL_ARE_LOST):
            return False
        if is_slip and not _is_clear(odds, best, played, limits=[0]):
            return False
    if not is_slip:
        return True
    is_proved = len(played.losses) - played.doubts > len(best.losses)
    # The hint may rest on other guesses, and a player who follows it is never blamed.
    return is_proved and odds.hinted != move


def _slip_mark(odds: MoveOdds, played: Plan, best: Plan) -> _Mark:
    gap = _proved_gap(best, played)
    sign = next((sign for least, sign in SLIP_MARKS.items() if gap >= least - _ROUNDING), None)
    return _Mark(sign if played.keeps else "??", _is_clear(odds, best, played, list(SLIP_MARKS)))


def _praise(odds: MoveOdds, played: Plan, size: int) -> _Mark:
    """Give the mark of a move that keeps the most."""
    no_mark = _Mark(None, is_clear=True)
    others = [move for move in odds.moves if move.card is not played.moves[0].card]
    is_a_choice = len(others) < len(odds.moves)
    if not (is_a_choice and others):
        return no_mark
    if not odds.sample.losses_are_slow:
        # A later move of the same plan is the likeliest to do as well, and to end the search.
        cards_of_the_plan = [move.card for move in played.moves]
        others.sort(key=lambda move: move.card not in cards_of_the_plan)
    rivals = []
    for move in others:
        rival = odds.plan(move, size)
        if _proved_gap(played, rival) < _GAP_FOR_PRAISE - _ROUNDING:
            return no_mark
        rivals.append(rival)
    return _Mark("!", all(_is_clear(odds, played, rival, [_GAP_FOR_PRAISE]) for rival in rivals))


def _proved_gap(better: Plan, worse: Plan) -> float:
    """Give how much more the better plan keeps, if the worse one wins all its undecided guesses."""
    return better.keeps - worse.keeps - worse.doubts / worse.guesses


def _is_clear(odds: MoveOdds, better: Plan, worse: Plan, limits: list[float]) -> bool:
    """Whether the gap between two plans is too far from each limit for noise to have done it."""
    count = better.guesses
    gap = better.keeps - worse.keeps
    # Both plans were tried on the same guesses, so only those on which they differ make noise.
    variance = len(better.losses ^ worse.losses) / count - gap * gap
    error = sqrt(max(0, variance) / count)
    return all(abs(gap - limit) > odds.budget.standard_errors * error for limit in limits)
