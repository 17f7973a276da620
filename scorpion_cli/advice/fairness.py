"""Whether a deal is fair: following the hints wins it, and none of them is a risk.

To ask for every hint takes long, and most deals fail. So a deal must first pass two quick filters,
which play it on only a few guesses at the hidden cards. A filter may reject a fair deal, but only
the hints can accept one. A further filter, of whether the `chain` bot wins the deal, would cost as
much time as it saves.

A view is a position with its hidden cards unknown. A plan is the moves up to the next card that
turns up.
"""

from collections.abc import Callable
from functools import partial

from notation import Result, StockRule
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.chains import Moves

# Setting up a view costs about as much time as a search of this many positions.
_WORK_OF_A_VIEW = 80
# The numbers of winnable guesses on which a plan is sought in turn, in each of the two filters.
_QUICK_SAMPLES = (2, 6)
_LATER_SAMPLES = (20, 60)

# Such a function gives moves that risk nothing in a view, or none if there are no such moves.
_FindRiskless = Callable[[MoveOdds], Moves]


def is_fair(position: Position, spend: Callable[[int], None]) -> bool:
    """Whether the deal is fair. `spend` is called with the work that each view has taken."""
    trial = _Trial(spend)
    quickly = partial(_riskless_plan, _QUICK_SAMPLES)
    # A deal that is fair if the stock may be dealt at any time is seldom unfair under `when-stuck`.
    # So that rule, which is quicker to search, is tried first.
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
        # An earlier filter has met these views, so their guesses need no second search.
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
    # A hint counts only if some guess can be won. A line of builds that can lose no guess
    # (`safe_chain`) then needs no further search.
    if odds.safe_chain and odds.sample.winnable(1):
        return (odds.safe_chain[0].move,)
    plan = odds.best
    return plan.moves[:1] if plan.guesses and not plan.losses else ()
