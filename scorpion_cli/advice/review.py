"""Judging each move on what the player could see, and telling a mistake from bad luck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from math import sqrt

from notation.errors import require_type
from notation.language import _, in_english
from notation.moves import Move
from scorpion_cli.advice.choices import Choice
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.analysis import Analysis, analyze
from scorpion_cli.solver.explain import find_knot, why_lost

# A move that keeps so much less than the best earns the mark.
_MARKS = {0.5: "??", 0.15: "?", 0.05: "?!"}
_MISTAKE = 0.15
_LARGER_SAMPLES = (160, 400, 1000)  # drawn in turn while a mark could be the sample's noise
_FEWEST_FOR_A_MARK = 25
_ROUNDING = 1e-9


class Cause(StrEnum):
    DEAL = "deal"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"


@dataclass(frozen=True)
class Judgement:
    """One move. A field is None where there is nothing to say."""

    move: Move
    keeps: float | None = None
    best: Move | None = None
    best_keeps: float | None = None
    mark: str | None = None
    winnable: bool | None = None  # the truth after the move, with every card seen
    guesses: int = 0  # how many winnable ones the shares rest on


@dataclass(frozen=True)
class Review:
    analysis: Analysis
    cause: Cause | None  # None if nothing was lost, or that is not known
    why: str | None  # what makes the game hopeless after the losing move, or from the start
    verdict: str
    moves: tuple[Judgement, ...] = ()


def review(game: Game, *, max_nodes: int = MAX_NODES) -> Review:
    """Judge every move. The budget is for each search with every card seen."""
    return reviewed(game, max_nodes)


def reviewed(game: Game, max_nodes: int, watch: Callable[[range], Iterable[int]] = iter) -> Review:
    require_type("game", game, Game)
    steps, moves = game.steps, game.moves
    analysis = _analysis(game, max_nodes)
    scales_of = lru_cache(maxsize=4)(MoveOdds)  # shifts may go to and fro
    judged = tuple(
        replace(_judge(steps[at].position, moves[at], scales_of), winnable=_truth(analysis, at + 1))
        for at in watch(range(len(moves)))
    )
    return replace(_diagnosis(game, analysis, judged.__getitem__), moves=judged)


@in_english()
def reworded_for_a_file(game: Game, found: Review, max_nodes: int) -> Review:
    return replace(
        _diagnosis(game, _analysis(game, max_nodes), found.moves.__getitem__), moves=found.moves
    )


def _analysis(game: Game, max_nodes: int) -> Analysis:
    if has_unknown_cards(game.steps[0].position):
        return Analysis(
            None, None, None, _("some cards are not known, so only the choices are judged")
        )
    return analyze(game, max_nodes=max_nodes)


def diagnose(game: Game, max_nodes: int = MAX_NODES) -> Review:
    """As `review`, but only the losing move is judged."""
    steps, moves = game.steps, game.moves
    analysis = analyze(game, max_nodes=max_nodes)
    return _diagnosis(game, analysis, lambda at: _judge(steps[at].position, moves[at], MoveOdds))


def _truth(analysis: Analysis, number: int) -> bool | None:
    if not analysis.winnable or not analysis.decided:
        return None if analysis.winnable else analysis.winnable
    return analysis.losing_move is None or number < analysis.losing_move


def _diagnosis(game: Game, analysis: Analysis, judge: Callable[[int], Judgement]) -> Review:
    if analysis.winnable is False:
        verdict = _("it was the deal: no play could have won it")
        return Review(analysis, Cause.DEAL, why_lost(game.steps[0].position), verdict)
    if analysis.losing_move is None:
        return Review(analysis, None, None, analysis.reason)
    number = analysis.losing_move
    judged = judge(number - 1)
    cause = Cause.MISTAKE if judged.mark in ("?", "??") else Cause.BAD_LUCK
    return Review(
        analysis, cause, why_lost(game.steps[number].position), _verdict(judged, number, cause)
    )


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


def _judge(position: Position, move: Move, scales_of: Callable[[Position], MoveOdds]) -> Judgement:
    view = position.masked()
    if find_knot(view) or not (scales := scales_of(view)).guesses:
        return Judgement(move)
    played = scales.choices.of(move)
    # Asked before the sample grows, as `hint` would be.
    is_hinted = played is scales.best()
    mark, is_clear = _mark(scales, played) if played else (None, True)
    for size in _LARGER_SAMPLES:
        if played and mark and not scales.is_whole and not (is_clear and size > _LARGER_SAMPLES[0]):
            scales.draw(size)
            mark, is_clear = _mark(scales, played)
    if (is_hinted and mark != "!") or (
        len(scales.guesses) < _FEWEST_FOR_A_MARK and not scales.is_whole
    ):
        mark = None
    keeps, best = scales.keeps(move), scales.best()
    is_best = played is not None and keeps >= scales.share(best)
    return Judgement(
        move,
        keeps,
        move if is_best else best.move,
        max(keeps, scales.share(best)),
        mark,
        None,
        len(scales.guesses),
    )


def _mark(scales: MoveOdds, played: Choice) -> tuple[str | None, bool]:
    """With whether the sample is large enough to be sure of it."""
    if None in scales.verdicts(played) and False not in scales.verdicts(played):
        return None, True  # a spent budget is no loss
    keeps, best = scales.share(played), scales.best()
    gap = scales.share(best) - keeps
    if gap > 0:
        mark = next((mark for least, mark in _MARKS.items() if gap >= least - _ROUNDING), None)
        return (mark if keeps else "??"), _is_clear(scales, played, best, gap, _MARKS)
    rivals = (c for c in scales.choices.all if c is not played and not c.delay)
    second = max(rivals, key=scales.share, default=None)
    if (
        second is None
        or keeps - scales.share(second) < _MISTAKE - _ROUNDING
        or False not in scales.verdicts(second)
    ):
        return None, True
    return "!", _is_clear(scales, played, second, keeps - scales.share(second), [_MISTAKE])


def _is_clear(
    scales: MoveOdds, one: Choice, other: Choice, gap: float, limits: Iterable[float]
) -> bool:
    """Whether a gap is three standard errors from each limit between marks."""
    count = len(scales.guesses)
    differing = sum(
        a != b for a, b in zip(scales.verdicts(one), scales.verdicts(other), strict=True)
    )
    error = sqrt(max(0, differing / count - gap * gap) / count)
    return all(abs(gap - limit) > 3 * error for limit in limits)
