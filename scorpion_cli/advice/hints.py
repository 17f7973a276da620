"""Advice from the player's view alone: a move with its odds and its reason, or a certain win."""

import threading
from collections import defaultdict
from dataclasses import dataclass

from notation import Move, Result
from notation.language import _, sentences
from notation.layout import Cards
from notation.moves import DEAL
from scorpion_cli.advice.odds import NOISE, MoveOdds, Odds
from scorpion_cli.advice.tracing import Trace, trace_plan
from scorpion_cli.advice.ways import first_plan
from scorpion_cli.advice.wording import chance_in_words, purpose, rough_share
from scorpion_cli.engine.hidden import guesses, has_unknown_cards, unseen_cards
from scorpion_cli.engine.position import Position, check_position, pressing_moves
from scorpion_cli.solver.chains import Chain, chains_of
from scorpion_cli.solver.explain import Knot, find_knot
from scorpion_cli.solver.packing import GuessSearch, PackedView
from scorpion_cli.solver.solution import Solution, Verdict, solve

_NO_ODDS = Odds({}, 0, False)
_latest = threading.local()
_MOST_HIDDEN_TO_FINISH = 4
# These are small, since `sure_win` runs unasked after each move.
_MOST_MOVES_TRIED = 400
_MAX_NODES_TO_FINISH = 2000


@dataclass(frozen=True)
class Hint:
    """What `hint` finds: a move and why. The move is None if the game is over or proved lost."""

    move: Move | None
    view: Position
    odds: Odds = _NO_ODDS
    knot: Knot | None = None
    """What proves the game lost, if something does."""
    peeked: Solution | None = None
    """The search that the move is from, if every card was seen."""
    plan: tuple[Move, ...] | None = None
    """The moves from this one up to the first that turns a card up, deals the stock or wins."""

    def __repr__(self) -> str:
        return f"Hint(move={self.move!r}, reason={self.reason!r})"

    @property
    def chains(self) -> list[Chain]:
        """The chain of each column that has one, the shortest first."""
        return chains_of(self.view)

    @property
    def trace(self) -> Trace | None:
        """The plan, traced backwards. None unless it ends by turning up a face-down card."""
        return trace_plan(self.view, self.plan or ())

    @property
    def reason(self) -> str:
        return self.explained(tells_chance=True)

    def explained(self, tells_chance: bool) -> str:
        """The chance may be left out for a deal that is known to be winnable."""
        odds = self.odds
        if self.move is None or self.plan is None:
            return self._why_no_move()
        aim = purpose(self.view, self.plan, self.chains)
        if self.peeked:
            return sentences(aim, self.peeked.reason)
        said = [aim]
        if len(self.view.legal_moves) == 1:
            said.append(_("it is the only move"))
        if tells_chance or not odds.keeps:
            said.append(chance_in_words(odds.chance, odds.exact))
        risk = 1 - odds.keeps.get(self.move, 1)
        if not odds.whole:
            said.append(_("not every move was weighed"))
        elif risk >= (0.001 if odds.exact else NOISE):
            said.append(_("even the best plan risks {share}", share=rough_share(risk)))
        return sentences(*said)

    def _why_no_move(self) -> str:
        if self.peeked and self.peeked.verdict is Verdict.UNWINNABLE:
            return _("no win is left: {reason}", reason=self.peeked.reason)
        if self.peeked:
            return self.peeked.reason
        if self.knot:
            return _("the face-up cards prove the game lost: {reason}", reason=self.knot.cause)
        if self.view.status is Result.PLAYING:
            return _("no move is known, since a card of the reserve is given as ??")
        return _("the game is won") if self.view.status is Result.WON else _("the game is lost")


def odds_after(earlier: MoveOdds | None, view: Position) -> MoveOdds:
    """If one move leads from the earlier view to this one, what was settled there spares work."""
    start = earlier and earlier.sample.start
    follows = start and any(
        start.play(move).position.masked() == view for move in start.legal_moves
    )
    return MoveOdds(view, earlier if follows else None)


def _odds_of(view: Position) -> MoveOdds:
    """Hints are asked for move after move."""
    _latest.odds = weighed = odds_after(getattr(_latest, "odds", None), view)
    return weighed


def hint(position: Position) -> Hint:
    """The best move on what the player can see. The hidden cards are masked first, or are `??`.

    >>> from scorpion_cli import Game
    >>> hint(Game.from_seed(42).position).move
    <Move 3h-6>
    """
    check_position(position)
    view = position.masked()  # so that nothing further on can peek
    knot = find_knot(view) if view.status is Result.PLAYING else None
    if knot or view.status is not Result.PLAYING:
        return Hint(None, view, Odds({}, 0, False, chance=float(view.status is Result.WON)), knot)
    weighed = _odds_of(view)
    if not (plan := weighed.best.moves):
        return Hint(None, view)
    return Hint(plan[0], view, weighed.odds(), plan=plan)


def odds(position: Position) -> Odds:
    """The chance to win, and how much of it each move keeps, on what the player can see."""
    return hint(position).odds


def hinted_move(view: Position) -> Move | None:
    """The move of `hint` in a game that is not over, without the odds of the others."""
    return None if find_knot(view) else _odds_of(view).hinted


def sure_move(view: Position) -> Move | None:
    """A move that is known to be a best one without any search, if there is one."""
    return None if find_knot(view) else MoveOdds(view).sure_move


def peek(position: Position) -> Hint:
    """The first move of a win, with every card seen."""
    solution = solve(position)
    plan = first_plan(position, solution.moves) or None
    return Hint(plan[0] if plan else None, position.masked(), peeked=solution, plan=plan)


def sure_win(position: Position) -> list[Move] | None:
    """The moves, if the player could be sure of the win from the face-up cards alone."""
    view = position.masked()
    is_near_the_end = (
        position.status is Result.PLAYING and len(unseen_cards(view)) <= _MOST_HIDDEN_TO_FINISH
    )
    if not is_near_the_end or has_unknown_cards(position):
        return None
    tries = iter(range(_MOST_MOVES_TRIED))
    plan: dict[Position, Move] = {}

    def is_sure(group: list[Position]) -> bool:
        """Whether positions that look alike to the player are all won by the same play."""
        if len(group) == 1:
            return True
        first = group[0]
        for move in [*pressing_moves(first), *([DEAL] if DEAL in first.legal_moves else [])]:
            if next(tries, None) is None:
                return False
            steps = [each.play(move) for each in group]
            parts: dict[Cards, list[Position]] = defaultdict(list)
            for step in steps:
                parts[step.turned_up].append(step.position)
            is_safe = all(_can_be_won(step.position) for step in steps)
            if is_safe and all(map(is_sure, parts.values())):
                plan.update(dict.fromkeys(group, move))
                return True
        return False

    group = list(guesses(view))
    if not (all(map(_can_be_won, group)) and is_sure(group)):
        return None
    moves = []
    while position in plan and len(unseen_cards(position.masked())) > 1:
        moves.append(plan[position])
        position = position.play(moves[-1]).position
    return moves + list(solve(position).moves)


def _can_be_won(position: Position) -> bool:
    return bool(
        GuessSearch(position.rules, []).can_win(PackedView(position), 0, _MAX_NODES_TO_FINISH)
    )
