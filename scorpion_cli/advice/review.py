"""Reviewing a whole game: each move is judged, and a lost game's losing move is explained.

The losing move is the one after which the game could no longer be won, as the cards really lay. A
view is a position as the player saw it, with its hidden cards unknown.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from notation import Move, Result
from notation.arguments import require_type
from notation.cards import PACK
from scorpion_cli.advice.budget import Budget, or_usual
from scorpion_cli.advice.findings import Cause, Review, cause_of
from scorpion_cli.advice.judging import Judgement, judge
from scorpion_cli.advice.losing_move import Analysis, find_losing_move
from scorpion_cli.advice.luck import find_unlucky_card
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.sample import losses_are_slow_to_prove
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.spoilers import seen_cards
from scorpion_cli.engine.unknown_cards import has_unknown_cards
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.dead_end import DeadEnd, find_dead_end
from scorpion_cli.solver.knots import find_knot
from scorpion_cli.solver.obstacles import find_obstacle
from scorpion_cli.solver.solution import Verdict, solve

# One win is known already, so the search for a better one may give up early.
_MAX_NODES_FOR_A_BETTER_WIN = 20_000


def review(
    game: Game,
    *,
    max_nodes: int = MAX_NODES,
    watch: Callable[[range], Iterable[int]] = iter,
    budget: Budget | None = None,
) -> Review:
    """Judge every move on what the player could see, and say why a lost game was lost.

    `max_nodes` limits each search with every card seen. If the game has unknown cards (`??`), the
    moves are judged but no losing move is sought. `watch` wraps the range of the moves' indexes, as
    a progress bar does.
    """
    require_type("game", game, Game)
    is_known = not has_unknown_cards(game.start)
    analysis = find_losing_move(game, max_nodes) if is_known else Analysis(None)
    found = _without_a_losing_move(game, analysis)
    judge_in_turn = _JudgeInTurn(or_usual(budget), max_nodes)
    steps = game.steps
    moves = game.moves
    judged: list[Judgement] = []
    for index in watch(range(len(moves))):
        is_losing = analysis.losing_move == index + 1
        judgement = judge_in_turn.judge(steps[index].position.masked(), moves[index], is_losing)
        judged.append(replace(judgement, winnable=analysis.is_winnable_after(index + 1)))
        if is_losing:
            found = _with_the_losing_move(game, analysis, judged[-1], judge_in_turn.odds)
    last_chance = judge_in_turn.chance_of(game.position.masked())
    return replace(
        found,
        moves=tuple(judged),
        chances=(*(each.chance for each in judged), last_chance),
        is_cut_short=judge_in_turn.is_cut_short,
        is_played_out=game.status is Result.WON or last_chance == 0,
    )


def diagnose(game: Game, max_nodes: int = MAX_NODES) -> Review:
    """As `review`, but only the losing move is judged, which is much quicker."""
    analysis = find_losing_move(game, max_nodes)
    if not (analysis.losing_move and analysis.move):
        return _without_a_losing_move(game, analysis)
    odds = MoveOdds(game.steps[analysis.losing_move - 1].position.masked())
    return _with_the_losing_move(game, analysis, judge(odds, analysis.move), odds)


def for_the_player(game: Game, found: Review, reveal: bool) -> Review:
    """Until the game is over, leave out of a review all that would give a hidden card away."""
    seen = seen_cards(game)
    if reveal or game.is_finished or len(seen) == len(PACK):
        return found
    lost_position = game.steps[found.analysis.losing_move or 0].position
    knot = find_knot(lost_position.masked()) if found.dead_end else None
    obstacle = found.obstacle
    if obstacle and not {obstacle.card, obstacle.card.builds_on} <= {*seen, None}:
        obstacle = None
    return replace(
        found,
        analysis=replace(found.analysis, is_veiled=True),
        dead_end=DeadEnd([], knot, has_no_move=False) if knot else None,
        obstacle=obstacle,
        unlucky_card=None,
    )


class _JudgeInTurn:
    """Judges the moves of one game in their order. The work on each saves some on the next."""

    def __init__(self, budget: Budget, max_nodes: int) -> None:
        self.odds: MoveOdds | None = None
        """The odds of the last view that was weighed."""
        self.is_cut_short = False
        self._budget = budget
        self._nodes_left = max(max_nodes, budget.nodes_for_a_slow_review)
        # Moving whole columns to and fro may bring the same move in the same view many times.
        self._judged: dict[tuple[Position, Move], Judgement] = {}

    def judge(self, view: Position, move: Move, is_losing: bool) -> Judgement:
        """Judge a move while the budget lasts. The losing move is judged even after that."""
        if is_losing or (view, move) not in self._judged:
            self._judged[view, move] = self._judge_anew(view, move, is_losing)
        return self._judged[view, move]

    def chance_of(self, view: Position) -> float | None:
        if view.status is not Result.PLAYING or find_knot(view):
            return float(view.status is Result.WON)
        return MoveOdds(view, self.odds, self._budget).sample.chance

    def _judge_anew(self, view: Position, move: Move, is_losing: bool) -> Judgement:
        if find_knot(view):
            return Judgement(move, chance=0.0)
        is_slow = losses_are_slow_to_prove(view)
        if is_slow and self._nodes_left <= 0 and not is_losing:
            self.is_cut_short = True
            return Judgement(move)
        self.odds = MoveOdds(view, self.odds, self._budget)
        judgement = judge(self.odds, move)
        if is_slow:
            self._nodes_left -= self.odds.sample.nodes
        return judgement


def _without_a_losing_move(game: Game, analysis: Analysis) -> Review:
    return Review(analysis, find_dead_end(game.start) if analysis.winnable is False else None)


def _with_the_losing_move(
    game: Game, analysis: Analysis, losing: Judgement, odds: MoveOdds | None
) -> Review:
    """Give a review that explains the losing move. `odds` are those on which it was judged."""
    assert analysis.losing_move
    before = game.steps[analysis.losing_move - 1].position
    dead_end = find_dead_end(game.steps[analysis.losing_move].position)
    if odds and losing.best and losing.guesses:
        analysis = replace(analysis, win=_best_win(before, losing, odds) or analysis.win)
    if cause_of(losing) is Cause.BAD_LUCK:
        unlucky_card = find_unlucky_card(before, losing.move)
        return Review(analysis, dead_end, losing, unlucky_card=unlucky_card)
    return Review(analysis, dead_end, losing, find_obstacle(before, losing.move, analysis.win))


def _best_win(before: Position, losing: Judgement, odds: MoveOdds) -> tuple[Move, ...] | None:
    """Of the moves that win as the cards lie, take the one that looked best, and give its win."""

    def by_keeps() -> Iterable[Move]:
        # The other moves are weighed only if the best one does not win.
        yield losing.best or losing.move
        yield from sorted(odds.moves, key=lambda move: -odds.plan(move, odds.budget.guesses).keeps)

    for move in by_keeps():
        if move == losing.move:
            continue
        found = solve(before.play(move).position, max_nodes=_MAX_NODES_FOR_A_BETTER_WIN)
        if found.verdict is Verdict.WINNABLE:
            return (move, *found.moves)
    return None
