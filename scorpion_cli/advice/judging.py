"""One move beside the best, on what the player could see."""

from dataclasses import dataclass, field
from math import sqrt

from notation import Card, Move
from scorpion_cli.advice.lesson_words import lesson_in_words
from scorpion_cli.advice.lessons import Lesson, SlipKind, find_lesson
from scorpion_cli.advice.odds import ROUNDS, MoveOdds, is_sure
from scorpion_cli.advice.plans import Plan
from scorpion_cli.advice.spare_moves import without_spare_moves
from scorpion_cli.engine.position import Position

# A move that keeps so much less than the best earns the mark, and is a slip.
SLIP_MARKS = {0.5: "??", 0.15: "?", 0.05: "?!"}
_GAP_FOR_PRAISE = 0.15
# How many winnable guesses there are in turn, while the sample's noise could change the mark.
_SAMPLES = (64, *ROUNDS)
_SAMPLE_IF_SAFE = 24  # for a build that cannot lose any of them
_FEWEST_FOR_A_MARK, _FEWEST_IF_ALL_ARE_LOST = 25, 5
_STANDARD_ERRORS = 2
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Judgement:
    """One move of a `Review`, beside the best one. A field is None if there is nothing to say."""

    move: Move
    keeps: float | None = None
    best: Move | None = None
    best_keeps: float | None = None
    mark: str | None = None
    winnable: bool | None = None
    """The truth after the move, with every card seen."""
    guesses: int = 0
    """How many winnable guesses the shares rest on."""
    chance: float | None = None
    """The chance before the move."""
    plan: tuple[Move, ...] | None = None
    """A best plan, which starts with `best`."""
    taught: Lesson | None = field(default=None, repr=False)
    """What the move teaches, if it is a slip."""

    @property
    def share_kept(self) -> float:
        """Of the chance that the best move keeps."""
        return (self.keeps or 0) / self.best_keeps if self.best_keeps else 1

    @property
    def kind(self) -> SlipKind | None:
        return self.taught.kind if self.taught else None

    @property
    def lesson(self) -> str | None:
        return lesson_in_words(self.taught) if self.taught else None

    @property
    def line(self) -> tuple[Move, ...] | None:
        """The best plan that starts with a slip."""
        return self.taught.played if self.taught else None

    @property
    def cards(self) -> tuple[Card, ...]:
        """The face-up cards that the lesson is about."""
        return self.taught.cards if self.taught else ()


def judge(odds: MoveOdds, move: Move) -> Judgement:
    sample, chance = odds.sample, odds.sample.chance
    has_choice = chance != 0 and odds.planner.first_ways
    if not (has_choice and (sample.winnable(_SAMPLE_IF_SAFE) or sample.winnable(_SAMPLES[0]))):
        return Judgement(move, chance=chance)
    played, best, mark = _settled(odds, move)
    if not is_sure(played):
        return Judgement(move, chance=chance)
    is_best = best is played
    best = without_spare_moves(odds.planner, best, keeps_first_move=is_best)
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
    """Judge each choice apart from the others, so that it costs what a review would say."""
    odds = MoveOdds(view)
    return [judge(MoveOdds(view, odds), move) for move in odds.moves]


def _settled(odds: MoveOdds, move: Move) -> tuple[Plan, Plan, str | None]:
    """The best plan that starts with the move, the best of all, and the move's mark."""
    sample = odds.sample
    few = sample.winnable(_SAMPLE_IF_SAFE)
    is_safe = few and not sample.is_hard and odds.is_safe(move, few)
    for size in (_SAMPLE_IF_SAFE, *_SAMPLES) if is_safe else _SAMPLES:
        played = odds.plan(move, size)
        best = min(played, odds.plan(None, size), key=_losses) if played.losses else played
        mark, is_clear = (
            _slip_mark(played, best) if best is not played else _praise(odds, played, size)
        )
        is_enough = is_clear and size >= ROUNDS[0] if mark else is_clear or size >= ROUNDS[0]
        if is_enough or played.guesses < size or sample.is_exhaustive:
            break
    is_slip = mark in SLIP_MARKS.values()
    fewest = _FEWEST_FOR_A_MARK if played.keeps else _FEWEST_IF_ALL_ARE_LOST
    is_noise = played.guesses < fewest or (is_slip and not _is_clear(best, played, 0))
    is_unproved = is_slip and _losses(played) - played.doubts <= _losses(best)
    if (is_noise and not sample.is_exhaustive) or is_unproved or (is_slip and odds.hinted == move):
        mark = None
    return played, best, mark


def _losses(plan: Plan) -> int:
    return len(plan.losses)


def _slip_mark(played: Plan, best: Plan) -> tuple[str | None, bool]:
    """The mark, and whether the sample is large enough to trust it."""
    gap = best.keeps - played.keeps - played.doubts / played.guesses
    mark = next((mark for least, mark in SLIP_MARKS.items() if gap >= least - _ROUNDING), None)
    return (mark if played.keeps else "??"), _is_clear(best, played, *SLIP_MARKS)


def _praise(odds: MoveOdds, played: Plan, size: int) -> tuple[str | None, bool]:
    """As `_slip_mark`, for a move that keeps the most."""
    others = [move for move in odds.moves if move.card is not played.moves[0].card]
    if played.moves[0].card not in (move.card for move in odds.moves) or not others:
        return None, True
    if not odds.sample.is_hard:  # a later move of the plan is the likeliest to do as well
        others.sort(key=lambda move: move.card not in (each.card for each in played.moves))
    rivals = []
    for move in others:
        rivals.append(rival := odds.plan(move, size))
        if played.keeps - rival.keeps - rival.doubts / rival.guesses < _GAP_FOR_PRAISE - _ROUNDING:
            return None, True
    return "!", all(_is_clear(played, rival, _GAP_FOR_PRAISE) for rival in rivals)


def _is_clear(better: Plan, worse: Plan, *limits: float) -> bool:
    """Whether the gap between two plans is too far from each limit for noise to have done it."""
    count, gap = better.guesses, better.keeps - worse.keeps
    error = sqrt(max(0, len(better.losses ^ worse.losses) / count - gap * gap) / count)
    return all(abs(gap - limit) > _STANDARD_ERRORS * error for limit in limits)
