"""A whole game judged: its slips and its accuracy, and a mistake told from bad luck."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import prod

from notation import Move, Result
from notation.cards import PACK
from notation.errors import require_type
from notation.language import _, ngettext, sentences
from notation.moves import BAD_MARKS
from scorpion_cli.advice.judging import Judgement, judge
from scorpion_cli.advice.luck import UnluckyCard, find_unlucky_card
from scorpion_cli.advice.odds import ROUNDS, MoveOdds
from scorpion_cli.advice.sample import is_hard
from scorpion_cli.advice.wording import rough_share
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards, seen_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.explain import DeadEnd, find_dead_end, find_knot
from scorpion_cli.solver.obstacles import Obstacle, find_obstacle
from scorpion_cli.solver.solution import Solution, Verdict, decide, solve

_MAX_NODES_FOR_A_BETTER_MOVE = 20_000  # one win is known already, so this search may give up


@dataclass(frozen=True)
class Analysis:
    """Whether a reviewed game could be won, and which was the losing move."""

    start: Solution | None  # None if some cards are not known
    losing_move: int | None = None  # its number, from 1
    move: Move | None = None  # the losing move itself
    win: tuple[Move, ...] = ()  # the moves that would have won in its place
    undecided_after: int | None = None  # so many moves, where the budget ran out
    is_won: bool = False
    is_veiled: bool = False  # whether its words, and those of its review, name no hidden card

    @property
    def winnable(self) -> bool | None:
        """At the start. None if that is not known."""
        is_known = self.start and self.start.verdict is not Verdict.UNKNOWN
        return self.start.verdict is Verdict.WINNABLE if self.start and is_known else None

    @property
    def better(self) -> Move | None:
        return self.win[0] if self.win else None

    @property
    def decided(self) -> bool:
        return self.undecided_after is None

    @property
    def reason(self) -> str:
        if self.start is None:
            return _("some cards are not known, so only the choices are judged")
        if self.winnable is None:
            return _("undecided at the start: {reason}", reason=self.start.reason)
        if not self.winnable and self.is_veiled:
            return _("this could not be won from the start")
        if not self.winnable:
            return _("this could not be won from the start: {reason}", reason=self.start.reason)
        if not self.decided:
            return _(
                "this could be won at the start, but after move {number}"
                " it is undecided within the budget",
                number=self.undecided_after,
            )
        if self.losing_move:
            return _(
                "move {number}, {move}, was the losing move; {better} would have won",
                number=self.losing_move,
                move=self.move,
                better=self.win[0],
            )
        if self.is_won:
            return _("the game was won")
        return _("the game can still be won")


def find_losing_move(game: Game, max_nodes: int) -> Analysis:
    positions = [step.position for step in game.steps]
    start = solve(positions[0], max_nodes=max_nodes)
    if start.verdict is not Verdict.WINNABLE:
        return Analysis(start, undecided_after=0 if start.verdict is Verdict.UNKNOWN else None)
    # No move leads from a lost position to a winnable one, so the turn can be found by halving.
    winnable, lost = 0, len(positions)
    probe = lost - 1
    while lost - winnable > 1:
        verdict = decide(positions[probe], max_nodes)[0]
        if verdict is Verdict.UNKNOWN:
            return Analysis(start, undecided_after=probe)
        winnable, lost = (probe, lost) if verdict is Verdict.WINNABLE else (winnable, probe)
        probe = (winnable + lost) // 2
    if lost == len(positions):
        return Analysis(start, is_won=game.status is Result.WON)
    win = solve(positions[winnable], max_nodes=max_nodes).moves
    return Analysis(start, lost, game.moves[winnable], win)


class Cause(StrEnum):
    """Why a game was lost: the deal, a poor choice, or a sound choice that turned out badly."""

    DEAL = "deal"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"


@dataclass(frozen=True)
class Review:
    """What `review` finds: where and why a game was lost, and a `Judgement` of each move."""

    analysis: Analysis
    dead_end: DeadEnd | None = field(default=None, repr=False)
    losing: Judgement | None = None  # of the losing move
    # What that move put in the way of the win, and the position in which it was played.
    obstacle: tuple[Obstacle, Position] | None = field(default=None, repr=False)
    unlucky_card: UnluckyCard | None = field(default=None, repr=False)
    moves: tuple[Judgement, ...] = ()
    chances: tuple[float | None, ...] = ()  # at the start, and after each move
    is_cut_short: bool = False  # whether the game's budget ran out, so that moves were passed over
    is_played_out: bool = False  # whether the game is won, or has no chance left

    @property
    def cause(self) -> Cause | None:
        """None if nothing was lost, or that is not known."""
        if self.losing:
            return _cause_of(self.losing)
        return Cause.DEAL if self.analysis.winnable is False else None

    @property
    def is_decided(self) -> bool:
        return self.analysis.decided and not self.is_cut_short

    @property
    def slips(self) -> int:
        return sum(bool(each.kind) for each in self.moves)

    @property
    def unweighed(self) -> int:
        """How many moves the budget was too small for."""
        return sum(map(_is_unweighed, self.moves))

    @property
    def accuracy(self) -> float | None:
        """The share of its chances that the player's choices kept."""
        if self.moves and self.unweighed == len(self.moves):
            return None
        return float(prod(each.share_kept for each in self.moves if each.kind))

    @property
    def final_accuracy(self) -> float | None:
        """None while there is still something to play for: to stop early must not pay."""
        return self.accuracy if self.moves and self.is_played_out else None

    @property
    def why(self) -> str | None:
        """What makes the game hopeless after the losing move, or from the start."""
        if self.losing and self.cause is Cause.BAD_LUCK:
            return self._why_it_was_luck(self.losing.move)
        if self.obstacle:
            return self.obstacle[0].worded(self.obstacle[1])
        if self.analysis.is_veiled and not self.dead_end and (self.losing or self.cause):
            return _("that depends on cards which are still hidden")
        return self.dead_end and self.dead_end.cause

    def _why_it_was_luck(self, move: Move) -> str:
        if self.analysis.is_veiled:
            return _("that depends on cards which are still hidden")
        if self.unlucky_card is None:
            return _("{move} wins where the hidden cards lie in other ways", move=move)
        card, column, other = self.unlucky_card
        if column is None:
            return _(
                "you could not see that the {card} was in the stock; had it changed places with"
                " the hidden {other}, {move} would have won",
                card=card,
                other=other,
                move=move,
            )
        return _(
            "you could not see that the {card} lay face down in column {column}; had it changed"
            " places with the hidden {other}, {move} would have won",
            card=card,
            column=column,
            other=other,
            move=move,
        )

    @property
    def losing_move_in_words(self) -> str:
        """As `Analysis.reason`, but a move that lost by bad luck is not blamed."""
        if self.cause is not Cause.BAD_LUCK:
            return self.analysis.reason
        return _(
            "as the hidden cards lay, move {number}, {move}, lost and {better} would have won",
            number=self.analysis.losing_move,
            move=self.analysis.move,
            better=self.analysis.better,
        )

    @property
    def proof(self) -> str | None:
        """`why` in full."""
        return self.dead_end and self.dead_end.proof

    @property
    def why_not_the_best(self) -> str | None:
        """Why the win starts with another move than the best one, if it does."""
        best, better = self.losing and self.losing.best, self.analysis.better
        if best in (None, self.analysis.move, better):
            return None
        return _(
            "as the cards lay {best} would have lost too, and {better} won",
            best=best,
            better=better,
        )

    @property
    def verdict(self) -> str:
        said = self.analysis.reason
        if self.losing:
            said = _choice_in_words(self.losing, self.analysis.losing_move or 0)
        elif self.cause:
            said = _("it was the deal: no play could have won it")
        return sentences(said, self.why_not_the_best, _out_of_budget(self.unweighed))


def review(
    game: Game, *, max_nodes: int = MAX_NODES, watch: Callable[[range], Iterable[int]] = iter
) -> Review:
    """Judge every move on what the player could see, and say why a lost game was lost.

    The budget is for each search with every card seen. With `??` only the moves are judged.
    `watch` is handed the moves' indexes to give back one by one, as a progress bar does.
    """
    require_type("game", game, Game)
    steps, moves = game.steps, game.moves
    is_known = not has_unknown_cards(game.start)
    analysis = find_losing_move(game, max_nodes) if is_known else Analysis(None)
    found, odds, nodes_left = _diagnosis(game, analysis), None, max(max_nodes, MAX_NODES)
    judged: list[Judgement] = []
    known: dict[tuple[Position, Move], Judgement] = {}  # shifts may repeat
    is_cut_short = False
    for at in watch(range(len(moves))):
        key = view, move = steps[at].position.masked(), moves[at]
        is_losing = analysis.losing_move == at + 1
        if key in known and not is_losing:
            pass
        elif find_knot(view):
            known[key] = Judgement(move, chance=0.0)
        elif nodes_left <= 0 and is_hard(view) and not is_losing:
            known[key], is_cut_short = Judgement(move), True
        else:
            known[key] = judge(odds := MoveOdds(view, odds), move)
            nodes_left -= odds.sample.nodes if odds.sample.is_hard else 0
        judged.append(replace(known[key], winnable=_truth(analysis, at + 1)))
        if is_losing:
            found = _diagnosis(game, analysis, judged[-1], odds)
    chances = (*(each.chance for each in judged), _chance(game.position.masked(), odds))
    return replace(
        found,
        moves=tuple(judged),
        chances=chances,
        is_cut_short=is_cut_short,
        is_played_out=game.status is Result.WON or chances[-1] == 0,
    )


def for_the_player(game: Game, found: Review, reveal: bool) -> Review:
    """Until the game is over, without what would give a hidden card away."""
    seen = seen_cards(game)
    if reveal or game.is_finished or len(seen) == len(PACK):
        return found
    number, obstacle = found.analysis.losing_move or 0, found.obstacle
    knot = found.dead_end and find_knot(game.steps[number].position.masked())
    if obstacle and not {obstacle[0].card, obstacle[0].card.builds_on} <= {*seen, None}:
        obstacle = None
    analysis = replace(found.analysis, is_veiled=True)
    dead_end = DeadEnd([], knot, False) if knot else None
    return replace(
        found, analysis=analysis, dead_end=dead_end, obstacle=obstacle, unlucky_card=None
    )


def diagnose(game: Game, max_nodes: int = MAX_NODES) -> Review:
    """As `review`, but only the losing move is judged, which is much quicker."""
    analysis = find_losing_move(game, max_nodes)
    if not (analysis.losing_move and analysis.move):
        return _diagnosis(game, analysis)
    odds = MoveOdds(game.steps[analysis.losing_move - 1].position.masked())
    return _diagnosis(game, analysis, judge(odds, analysis.move), odds)


def _chance(view: Position, earlier: MoveOdds | None) -> float | None:
    if view.status is not Result.PLAYING or find_knot(view):
        return float(view.status is Result.WON)
    return MoveOdds(view, earlier).sample.chance


def _truth(analysis: Analysis, number: int) -> bool | None:
    """Whether the game could still be won after the move with this number."""
    if not analysis.winnable or not analysis.decided:
        return None if analysis.winnable else analysis.winnable
    return analysis.losing_move is None or number < analysis.losing_move


def _diagnosis(
    game: Game, analysis: Analysis, losing: Judgement | None = None, odds: MoveOdds | None = None
) -> Review:
    if not (losing and (number := analysis.losing_move)):
        return Review(analysis, find_dead_end(game.start) if analysis.winnable is False else None)
    before, after = (step.position for step in game.steps[number - 1 : number + 1])
    if odds and losing.best and losing.guesses:
        analysis = replace(analysis, win=_best_win(before, losing, odds) or analysis.win)
    if _cause_of(losing) is Cause.BAD_LUCK:
        unlucky_card = find_unlucky_card(before, losing.move)
        return Review(analysis, find_dead_end(after), losing, unlucky_card=unlucky_card)
    obstacle = find_obstacle(before, losing.move, analysis.win)
    return Review(analysis, find_dead_end(after), losing, obstacle and (obstacle, before))


def _best_win(before: Position, losing: Judgement, odds: MoveOdds) -> tuple[Move, ...] | None:
    """A win that starts with the move that keeps the most, of those that win."""

    def by_keeps() -> Iterable[Move]:
        yield losing.best or losing.move
        yield from sorted(odds.moves, key=lambda move: -odds.plan(move, ROUNDS[0]).keeps)

    for move in (move for move in by_keeps() if move != losing.move):
        found = solve(before.play(move).position, max_nodes=_MAX_NODES_FOR_A_BETTER_MOVE)
        if found.verdict == "winnable":
            return (move, *found.moves)
    return None


def _is_unweighed(judged: Judgement) -> bool:
    """With no chance there is nothing to weigh. Otherwise only a budget leaves keeps unknown."""
    return judged.keeps is None and judged.chance != 0


def _cause_of(losing: Judgement) -> Cause | None:
    if _is_unweighed(losing):
        return None
    return Cause.MISTAKE if losing.mark in BAD_MARKS else Cause.BAD_LUCK


def _out_of_budget(moves: int) -> str | None:
    said = ngettext(
        "the budget ran out, so {count} move was not weighed",
        "the budget ran out, so {count} moves were not weighed",
        moves,
    )
    return said if moves else None


def _choice_in_words(judged: Judgement, number: int) -> str:
    move = judged.move
    if _is_unweighed(judged):
        return _(
            "move {number}, {move}, lost the game; the budget was too small to weigh it",
            number=number,
            move=move,
        )
    if judged.share_kept >= 1:
        return _(
            "it was bad luck: on the face-up cards move {number}, {move}, was as good as any",
            number=number,
            move=move,
        )
    if not judged.kind:
        return _(
            "it was bad luck: on the face-up cards move {number}, {move}, was no slip",
            number=number,
            move=move,
        )
    share = rough_share(1 - judged.share_kept)
    if _cause_of(judged) is Cause.MISTAKE:
        return _(
            "it was a mistake: move {number}, {move}, gave up {share}",
            number=number,
            move=move,
            share=share,
        )
    return _(
        "it was mostly bad luck: move {number}, {move}, gave up {share}",
        number=number,
        move=move,
        share=share,
    )
