"""Whether a deal is fair: following the hints wins it, and none of them is a risk.

To ask for every hint takes long, and most deals fail. So a deal must first pass two sieves, which
play it on few guesses. A sieve may pass a fair deal over, but the hints have the last word. To ask
first whether chains alone win the deal costs as much time as it saves.
"""

from collections.abc import Callable
from functools import partial

from notation import Result, StockRule
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.chains import Moves

# A view costs about as much time as a search of so many positions.
_WORK_OF_A_VIEW = 80
# A plan is sought on so many winnable guesses in turn, in the first and in the second sieve.
_QUICK_SAMPLES = (2, 6)
_LATER_SAMPLES = (20, 60)

# Such a function gives moves that risk nothing in a view, or none if there are no such moves.
_FindRiskless = Callable[[MoveOdds], Moves]


def is_fair(position: Position, spend: Callable[[int], None]) -> bool:
    """`spend` is told how much work each view has taken."""
    trial = _Trial(spend)
    quickly = partial(_riskless_plan, _QUICK_SAMPLES)
    # A deal that is fair with an early stock is seldom unfair with one that waits.
    is_early = position.stock_rule is StockRule.ANYTIME
    if is_early and not trial.win(position._replace(stock_rule=StockRule.WHEN_STUCK), quickly):
        return False
    views = trial.win(position, quickly)
    # Late in a game most guesses can be won, so a risk there is the cheapest to find.
    carefully = partial(_riskless_plan, _LATER_SAMPLES)
    if not (views and all(trial.ask(carefully, odds) for odds in reversed(views))):
        return False
    return bool(trial.win(position, _riskless_hint))


class _Trial:
    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        # An earlier sieve has met these views, so their guesses need no second search.
        self._met: dict[Position, MoveOdds] = {}

    def win(self, position: Position, find_riskless: _FindRiskless) -> list[MoveOdds]:
        """Play riskless moves to a win, and give the views on the way. With no win, give none.

        A move is riskless if it leaves winnable every guess that was winnable before it.
        """
        views: dict[Position, MoveOdds] = {}
        odds = None
        # A position comes again if no move is found, or if hints go round in a circle.
        while position.status is Result.PLAYING and position not in views:
            odds = MoveOdds(position.masked(), self._met.get(position, odds))
            views[position] = odds
            for move in self.ask(find_riskless, odds):
                position = position.play(move).position
        self._met.update(views)
        return list(views.values()) if position.status is Result.WON else []

    def ask(self, find_riskless: _FindRiskless, odds: MoveOdds) -> Moves:
        before = odds.sample.nodes + len(odds.sample.truths)
        moves = find_riskless(odds)
        self._spend(_WORK_OF_A_VIEW + odds.sample.nodes + len(odds.sample.truths) - before)
        return moves


def _riskless_plan(sizes: tuple[int, ...], odds: MoveOdds) -> Moves:
    moves: Moves = ()
    for size in sizes:
        guesses = odds.sample.winnable(size)
        if not guesses:
            return ()
        plan = odds.planner.best(None, guesses, slack=0)
        if plan.losses:
            return ()
        moves = plan.moves
    return moves


def _riskless_hint(odds: MoveOdds) -> Moves:
    # The hint has a figure only if some guess can be won. A safe chain then needs no search.
    if odds.safe_chain and odds.sample.winnable(1):
        return (odds.safe_chain[0].move,)
    plan = odds.best
    return plan.moves[:1] if plan.guesses and not plan.losses else ()
