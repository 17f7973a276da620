"""A whole game judged: its slips and its accuracy, and a mistake told from bad luck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from math import prod
from typing import NamedTuple

from notation.errors import require_type
from notation.language import _, ngettext, sentences
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.advice.judging import Judgement, judge, with_lesson
from scorpion_cli.advice.lessons import Lesson, claim_of
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.sample import is_hard
from scorpion_cli.advice.wording import percent
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.analysis import Analysis, TurningPoint, find_turning_point
from scorpion_cli.solver.explain import DeadEnd, find_dead_end, find_knot
from scorpion_cli.solver.obstacles import Obstacle, find_obstacle
from scorpion_cli.solver.solution import search_for_win

_MAX_NODES_FOR_A_BETTER_MOVE = 20_000  # one win is known already, so this search may give up
_AS_GOOD = 0.005  # a gap in keeps that would be shown as 0%


class Cause(StrEnum):
    """Why a game was lost: the deal, a poor choice, or a sound choice that turned out badly."""

    DEAL = "deal"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"


@dataclass(frozen=True)
class Review:
    """What `review` finds: where and why a game was lost, and a `Judgement` of each move."""

    analysis: Analysis
    cause: Cause | None  # None if nothing was lost, or that is not known
    why: str | None  # what makes the game hopeless after the losing move, or from the start
    verdict: str
    moves: tuple[Judgement, ...] = ()
    chances: tuple[float | None, ...] = ()  # at the start, and after each move
    accuracy: float | None = None  # the share of its chances that the player's choices kept
    slips: int = 0
    proof: str | None = None  # `why` in full
    unweighed: int = 0  # the moves that the budget was too small for


class Findings(NamedTuple):
    """A `Review` before it is put into the words of some language."""

    turn: TurningPoint
    dead_end: DeadEnd | None = None
    losing: Judgement | None = None  # the move that threw the game away
    obstacle: tuple[Position, Obstacle] | None = None  # what it did, and where it was played
    moves: tuple[tuple[Judgement, Lesson | None], ...] = ()
    chances: tuple[float | None, ...] = ()
    is_cut_short: bool = False  # whether the game's budget ran out, so that moves were passed over

    @property
    def cause(self) -> Cause | None:
        if self.losing:
            return _cause_of(self.losing)
        return Cause.DEAL if self.turn.winnable is False else None

    @property
    def is_decided(self) -> bool:
        return self.turn.is_decided and not self.is_cut_short

    def worded(self) -> Review:
        moves = tuple(with_lesson(*each) for each in self.moves)
        kept = [
            each.keeps / each.best_keeps
            for each in moves
            if each.kind and each.keeps is not None and each.best_keeps
        ]
        unweighed = sum(map(_is_unweighed, moves))
        is_rated = self.chances and not (moves and unweighed == len(moves))
        analysis, proof = self.turn.worded(), self.dead_end and self.dead_end.proof
        verdict = sentences(self._verdict() or analysis.reason, _out_of_budget(unweighed))
        return Review(
            analysis,
            self.cause,
            self._why(),
            verdict,
            moves,
            self.chances,
            accuracy=float(prod(kept)) if is_rated else None,
            slips=len(kept),
            proof=proof,
            unweighed=unweighed,
        )

    def _why(self) -> str | None:
        if self.obstacle and self.losing:
            return claim_of(self.obstacle[1]).worded(self.obstacle[0], self.losing.move)
        return self.dead_end and self.dead_end.cause

    def _verdict(self) -> str | None:
        if self.losing is None:
            return self.cause and _("it was the deal: no play could have won it")
        move, best, better = self.losing.move, self.losing.best, self.turn.win[0]
        also = _(
            "as the cards lay {best} would have lost too, and {better} won",
            best=best,
            better=better,
        )
        said = _choice_in_words(self.losing, self.turn.number or 0)
        return sentences(said, also if best not in (None, move, better) else None)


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
    findings, odds, nodes_left = _diagnosis(game, turn), None, max(max_nodes, MAX_NODES)
    judged: list[tuple[Judgement, Lesson | None]] = []
    known: dict[tuple[Position, Move], tuple[Judgement, Lesson | None]] = {}  # shifts may repeat
    is_cut_short = False
    for at in watch(range(len(moves))):
        key = view, move = steps[at].position.masked(), moves[at]
        if key in known and turn.number != at + 1:
            pass
        elif find_knot(view):
            known[key] = Judgement(move, chance=0.0), None
        elif nodes_left <= 0 and is_hard(view) and turn.number != at + 1:
            known[key], is_cut_short = (Judgement(move), None), True
        else:
            known[key] = judge(odds := MoveOdds(view, odds), move)
            nodes_left -= odds.sample.nodes if odds.sample.is_hard else 0
        judgement, lesson = known[key]
        judged.append((replace(judgement, winnable=_truth(turn, at + 1)), lesson))
        if turn.number == at + 1:
            findings = _diagnosis(game, turn, judged[-1][0], odds)
    chances = (*(each.chance for each, _lesson in judged), _chance(game.position.masked(), odds))
    return findings._replace(moves=tuple(judged), chances=chances, is_cut_short=is_cut_short)


def diagnose(game: Game, max_nodes: int = MAX_NODES) -> Findings:
    """As `judge_every_move`, but only the losing move is judged."""
    turn = find_turning_point(game, max_nodes)
    if not (turn.number and turn.move):
        return _diagnosis(game, turn)
    odds = MoveOdds(game.steps[turn.number - 1].position.masked())
    return _diagnosis(game, turn, judge(odds, turn.move)[0], odds)


def _chance(view: Position, earlier: MoveOdds | None) -> float | None:
    if view.status is not Result.PLAYING or find_knot(view):
        return float(view.status is Result.WON)
    return MoveOdds(view, earlier).chance


def _truth(turn: TurningPoint, number: int) -> bool | None:
    """Whether the game could still be won after the move with this number."""
    if not turn.winnable or not turn.is_decided:
        return None if turn.winnable else turn.winnable
    return turn.number is None or number < turn.number


def _diagnosis(
    game: Game, turn: TurningPoint, losing: Judgement | None = None, odds: MoveOdds | None = None
) -> Findings:
    if not (losing and turn.number):
        return Findings(turn, find_dead_end(game.start) if turn.winnable is False else None)
    before, after = (step.position for step in game.steps[turn.number - 1 : turn.number + 1])
    if odds and losing.best and losing.guesses:
        turn = turn._replace(win=_best_win(before, losing, odds) or turn.win)
    obstacle = find_obstacle(before, losing.move, turn.win)
    return Findings(turn, find_dead_end(after), losing, obstacle and (before, obstacle))


def _best_win(before: Position, losing: Judgement, odds: MoveOdds) -> tuple[Move, ...] | None:
    """A win that starts with the move that keeps the most, of those that win."""

    def by_keeps() -> Iterable[Move]:
        yield losing.best or losing.move
        main = odds.choices.main
        yield from sorted(main, key=lambda move: -odds.share(main[move], losing.guesses))

    for move in (move for move in by_keeps() if move != losing.move):
        found = search_for_win(before.play(move).position, _MAX_NODES_FOR_A_BETTER_MOVE)
        if found.verdict == "winnable":
            return (move, *found.moves)
    return None


def _is_unweighed(judged: Judgement) -> bool:
    """With no chance there is nothing to weigh. Otherwise only a budget leaves keeps unknown."""
    return judged.keeps is None and judged.chance != 0


def _cause_of(losing: Judgement) -> Cause | None:
    if _is_unweighed(losing):
        return None
    is_mistake = losing.mark in ("?", "??") or (losing.keeps == 0 and losing.best_keeps)
    return Cause.MISTAKE if is_mistake else Cause.BAD_LUCK


def _out_of_budget(moves: int) -> str | None:
    said = ngettext(
        "the budget ran out, so {count} move was not weighed",
        "the budget ran out, so {count} moves were not weighed",
        moves,
    )
    return said if moves else None


def _choice_in_words(judged: Judgement, number: int) -> str:
    move, best, keeps, best_keeps = judged.move, judged.best, judged.keeps, judged.best_keeps
    played = _("move {number}, {move},", number=number, move=move)
    if _is_unweighed(judged):
        return _("{played} lost the game; the budget was too small to weigh it", played=played)
    if keeps is None or not best_keeps or best_keeps - keeps < _AS_GOOD:
        return _("it was bad luck: on the face-up cards {played} was as good as any", played=played)
    if not keeps:
        return _(
            "it was a mistake: {played} gave up every chance that {best} kept",
            played=played,
            best=best,
        )
    cost = _(
        "{played} gave up {share} of the chance to win that {best} kept",
        played=played,
        share=percent(1 - keeps / best_keeps),
        best=best,
    )
    if _cause_of(judged) is Cause.MISTAKE:
        return _("it was a mistake: {cost}", cost=cost)
    return _("it was mostly bad luck: {cost}", cost=cost)
