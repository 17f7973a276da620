"""Judging each move on what the player could see, and telling a mistake from bad luck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from notation.errors import require_type
from notation.language import _
from notation.moves import Move
from scorpion_cli.advice.choices import Choice
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.analysis import Analysis, TurningPoint, find_turning_point
from scorpion_cli.solver.explain import DeadEnd, find_dead_end, find_knot

# A move that keeps so much less than the best earns the mark.
_MARKS = {0.5: "??", 0.15: "?", 0.05: "?!"}
_MISTAKE = 0.15
_LARGER_SAMPLES = (160, 400, 1000)  # drawn in turn while a mark could be the sample's noise
_FEWEST_FOR_A_MARK = 25
_ROUNDING = 1e-9


class Cause(StrEnum):
    """Why a game was lost: the deal, a poor choice, or a sound choice that turned out badly."""

    DEAL = "deal"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"


@dataclass(frozen=True)
class Judgement:
    """One move of a `Review`, beside the best one. A field is None if there is nothing to say."""

    move: Move
    keeps: float | None = None
    best: Move | None = None
    best_keeps: float | None = None
    mark: str | None = None
    winnable: bool | None = None  # the truth after the move, with every card seen
    guesses: int = 0  # how many winnable ones the shares rest on


@dataclass(frozen=True)
class Review:
    """What `review` finds: where and why a game was lost, and a `Judgement` of each move."""

    analysis: Analysis
    cause: Cause | None  # None if nothing was lost, or that is not known
    why: str | None  # what makes the game hopeless after the losing move, or from the start
    verdict: str
    moves: tuple[Judgement, ...] = ()


class Findings(NamedTuple):
    """A `Review` before it is put into the words of some language."""

    turn: TurningPoint
    dead_end: DeadEnd | None = None
    losing: Judgement | None = None  # the move that threw the game away
    moves: tuple[Judgement, ...] = ()

    @property
    def cause(self) -> Cause | None:
        if self.losing:
            return Cause.MISTAKE if self.losing.mark in ("?", "??") else Cause.BAD_LUCK
        return Cause.DEAL if self.turn.winnable is False else None

    def worded(self) -> Review:
        analysis, cause = self.turn.worded(), self.cause
        verdict = _("it was the deal: no play could have won it") if cause else analysis.reason
        if self.losing and self.turn.number and cause:
            verdict = _verdict(self.losing, self.turn.number, cause)
        return Review(analysis, cause, self.dead_end and self.dead_end.reason, verdict, self.moves)


def review(game: Game, *, max_nodes: int = MAX_NODES) -> Review:
    """Judge every move on what the player could see, and say why a lost game was lost.

    The budget is for each search with every card seen. With `??` only the moves are judged.
    """
    return judge_every_move(game, max_nodes).worded()


def judge_every_move(
    game: Game, max_nodes: int, watch: Callable[[range], Iterable[int]] = iter
) -> Findings:
    require_type("game", game, Game)
    steps, moves = game.steps, game.moves
    is_known = not has_unknown_cards(game.start)
    turn = find_turning_point(game, max_nodes) if is_known else TurningPoint(None)
    odds_of = lru_cache(maxsize=4)(MoveOdds)  # shifts may go to and fro
    judged = tuple(
        replace(_judge(steps[at].position, moves[at], odds_of), winnable=_truth(turn, at + 1))
        for at in watch(range(len(moves)))
    )
    losing = judged[turn.number - 1] if turn.number else None
    return Findings(turn, _dead_end(game, turn), losing, judged)


def diagnose(game: Game, max_nodes: int = MAX_NODES) -> Findings:
    """As `judge_every_move`, but only the losing move is judged."""
    turn, losing = find_turning_point(game, max_nodes), None
    if turn.number and turn.move:
        losing = _judge(game.steps[turn.number - 1].position, turn.move, MoveOdds)
    return Findings(turn, _dead_end(game, turn), losing)


def _truth(turn: TurningPoint, number: int) -> bool | None:
    """Whether the game could still be won after the move with this number."""
    if not turn.winnable or not turn.is_decided:
        return None if turn.winnable else turn.winnable
    return turn.number is None or number < turn.number


def _dead_end(game: Game, turn: TurningPoint) -> DeadEnd | None:
    is_lost = turn.number or turn.winnable is False
    return find_dead_end(game.steps[turn.number or 0].position) if is_lost else None


def _verdict(judged: Judgement, number: int, cause: Cause) -> str:
    move, best = judged.move, judged.best
    if judged.keeps is None or judged.best_keeps is None:
        return _(
            "move {number}, {move}, lost the game; the budget was too small to weigh it",
            number=number,
            move=move,
        )
    if cause is Cause.BAD_LUCK and judged.mark is None:
        return _(
            "it was bad luck: on the face-up cards move {number}, {move}, was as good as any",
            number=number,
            move=move,
        )
    if cause is Cause.BAD_LUCK:
        return _(
            "it was mostly bad luck: move {number}, {move}, was only a little riskier than {best}",
            number=number,
            move=move,
            best=best,
        )
    if not judged.keeps:
        return _(
            "it was a mistake: on the face-up cards move {number}, {move}, had no chance,"
            " and {best} had",
            number=number,
            move=move,
            best=best,
        )
    return _(
        "it was a mistake: move {number}, {move}, keeps {keeps:.0%} of the chances,"
        " and {best} keeps {best_keeps:.0%}",
        number=number,
        move=move,
        keeps=judged.keeps,
        best=best,
        best_keeps=judged.best_keeps,
    )


def _judge(position: Position, move: Move, odds_of: Callable[[Position], MoveOdds]) -> Judgement:
    view = position.masked()
    if find_knot(view) or not ((odds := odds_of(view)).guesses and odds.choices.all):
        return Judgement(move)
    played = odds.choices.of(move)
    # The hinted move is never a mistake, so it is found before the sample grows.
    is_hinted = played is odds.best()
    mark, is_clear = _mark(odds, played) if played else (None, True)
    for size in _LARGER_SAMPLES:
        if played and mark and not odds.is_whole and not (is_clear and size > _LARGER_SAMPLES[0]):
            odds.draw(size)
            mark, is_clear = _mark(odds, played)
    if (is_hinted and mark != "!") or (
        len(odds.guesses) < _FEWEST_FOR_A_MARK and not odds.is_whole
    ):
        mark = None
    keeps, best = odds.keeps(move), odds.best()
    is_best = played is not None and keeps >= odds.share(best)
    best_move, best_keeps = move if is_best else best.move, max(keeps, odds.share(best))
    return Judgement(move, keeps, best_move, best_keeps, mark, guesses=len(odds.guesses))


def _mark(odds: MoveOdds, played: Choice) -> tuple[str | None, bool]:
    """The move's mark, and whether the sample is large enough to trust it."""
    if None in odds.verdicts(played) and False not in odds.verdicts(played):
        return None, True  # a spent budget is no loss
    keeps, best = odds.share(played), odds.best()
    gap = odds.share(best) - keeps
    if gap > 0:
        mark = next((mark for least, mark in _MARKS.items() if gap >= least - _ROUNDING), None)
        return (mark if keeps else "??"), _is_clear(odds, played, best, gap, _MARKS)
    rivals = (c for c in odds.choices.all if c is not played and not c.delay)
    second = max(rivals, key=odds.share, default=None)
    if (
        second is None
        or keeps - odds.share(second) < _MISTAKE - _ROUNDING
        or False not in odds.verdicts(second)
    ):
        return None, True
    return "!", _is_clear(odds, played, second, keeps - odds.share(second), [_MISTAKE])


def _is_clear(
    odds: MoveOdds, one: Choice, other: Choice, gap: float, limits: Iterable[float]
) -> bool:
    """Whether a gap is three standard errors from each limit between marks."""
    count = len(odds.guesses)
    differing = sum(a != b for a, b in zip(odds.verdicts(one), odds.verdicts(other), strict=True))
    error = sqrt(max(0, differing / count - gap * gap) / count)
    return all(abs(gap - limit) > 3 * error for limit in limits)
