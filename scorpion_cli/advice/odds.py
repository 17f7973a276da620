"""The chance to win a view, and how much of that chance each move keeps.

A view is a position with its hidden cards unknown, and a guess is one way that they could lie. A
plan is the moves up to the next card that turns up, and a chain is a shortest plan that turns one
up in a given column. A move keeps the winnable guesses that its best plan leaves winnable.
"""

from dataclasses import dataclass
from functools import cached_property

from notation import Move
from scorpion_cli.advice.budget import Budget, or_usual
from scorpion_cli.advice.plans import Plan, Planner
from scorpion_cli.advice.sample import Sample
from scorpion_cli.advice.spare_moves import without_spare_moves
from scorpion_cli.advice.ways import Way, moves_of
from scorpion_cli.engine.position import Position

# A plan gets no figure if more than this share of its guesses were left undecided.
_MOST_DOUBT = 0.1


@dataclass(frozen=True)
class Odds:
    """What `odds` finds. A guess is one way that the hidden cards could lie."""

    keeps: dict[Move, float]
    """For each move, the best first: the largest share of the winnable guesses that one plan
    starting with that move leaves winnable. It is empty if no winnable guess was found."""
    guesses: int
    """How many winnable guesses the best share rests on."""
    exact: bool
    """Whether every arrangement of the hidden cards was tried, and decided."""
    undecided: int = 0
    """How many searches ran out of budget. None of them counts as a win."""
    chance: float | None = None
    """The share of all guesses that someone who sees every card can win. None if the budget
    decided too few of them."""
    whole: bool = True
    """False if some moves were not weighed, or their figures are too unsure to be given."""


def is_sure(plan: Plan) -> bool:
    return plan.doubts <= _MOST_DOUBT * plan.guesses


class MoveOdds:
    """Weighs the moves of one view, and draws no more guesses than each question needs."""

    def __init__(
        self, view: Position, earlier: "MoveOdds | None" = None, budget: Budget | None = None
    ) -> None:
        """`earlier` holds the odds of an earlier view of the same game. It only saves time."""
        self.budget = or_usual(budget)
        self.sample: Sample = Sample(view, self.budget, earlier.sample if earlier else None)
        carried = earlier.planner if earlier and self.sample.carries_on else None
        self.planner: Planner = Planner(self.sample, carried)
        self._plans: dict[tuple[Move | None, int], Plan] = {}

    @property
    def moves(self) -> list[Move]:
        """The moves that are choices. One that can be taken back only puts the choice off."""
        return [way.move for way in self.planner.first_ways if len(way.moves) == 1]

    def plan(self, first: Move | None, count: int) -> Plan:
        """Give the best plan on `count` winnable guesses. It starts with `first`, if given.

        If no guess can be won, it is the plan of a player who goes by chains alone.
        """
        guesses = self.sample.winnable(count) if self.planner.first_ways else []
        if not guesses:
            return Plan(moves_of(self.planner.likeliest(first)), 0, frozenset())
        key = (first, len(guesses))
        if key not in self._plans:
            self._plans[key] = self.planner.best(first, guesses)
        return self._plans[key]

    def is_safe(self, move: Move, guesses: list[int]) -> bool:
        """Whether the move is a build that cannot lose any of these guesses."""
        ways = [way for way in self.planner.first_ways if way.move == move]
        return bool(self.planner.safe_way(ways, self.sample.table, guesses))

    @cached_property
    def safe_chain(self) -> list[Way] | None:
        """The shortest chain whose moves are all builds that can lose none of many guesses."""
        guesses = list(range(min(self.sample.size, self.budget.guesses_for_safety)))
        chains = self.planner.chain_ways
        return next((ways for ways in chains if self.planner.is_safe_line(ways, guesses)), None)

    @property
    def sure_move(self) -> Move | None:
        """The only choice, or the first move of a safe chain. It takes no search."""
        ways = self.planner.first_ways
        if len(ways) == 1:
            return ways[0].moves[0]
        return self.safe_chain[0].move if self.safe_chain else None

    @cached_property
    def best(self) -> Plan:
        """The plan that is hinted."""
        if self.safe_chain:
            guesses = self.sample.winnable(self.budget.guesses)
            for way in self.safe_chain:
                self.sample.note_wins(way.table, guesses)
            return Plan(moves_of(self.safe_chain), len(guesses), frozenset())
        is_forced = self.sure_move is not None
        plan = self.plan(None, self.budget.guesses)
        if plan.losses and not is_forced:
            plan = self.plan(None, self.budget.guesses_if_close)
        return without_spare_moves(self.planner, plan, keeps_first_move=is_forced)

    @property
    def hinted(self) -> Move | None:
        """The first move of `best`, without the search where none is needed."""
        return self.sure_move if self.sure_move is not None else next(iter(self.best.moves), None)

    def odds(self) -> Odds:
        sample = self.sample
        best = self.best
        chance = sample.chance
        plans = self._plan_for_each_move()
        undecided = sample.truths.count(None) + sum(plan.doubts for plan in plans.values())
        return Odds(
            keeps=self._keeps_of(plans),
            guesses=best.guesses,
            exact=sample.is_exact and not undecided,
            undecided=undecided,
            chance=chance,
            whole=all(map(is_sure, plans.values())) and self.planner.finder.is_whole,
        )

    def _plan_for_each_move(self) -> dict[Move, Plan]:
        best = self.best
        if not (best.guesses and best.moves):
            return {}
        # Where winnable guesses are scarce, the other moves are weighed on all that there are.
        are_scarce = best.guesses < self.budget.guesses
        count = self.budget.guesses if are_scarce else self.budget.guesses_at_first
        plans = {best.moves[0]: best}
        for move in self.moves:
            if move not in plans:
                plans[move] = self.plan(move, count)
        return plans

    def _keeps_of(self, plans: dict[Move, Plan]) -> dict[Move, float]:
        # A move that was weighed on fewer guesses is not put above the best.
        most = self.best.keeps if is_sure(self.best) else 1
        keeps = {move: min(plan.keeps, most) for move, plan in plans.items() if is_sure(plan)}
        if self.sample.view.variant.kings_only:
            for move in self.moves:
                if move in keeps:
                    keeps.update(dict.fromkeys(self._into_any_empty_column(move), keeps[move]))
        return dict(sorted(keeps.items(), key=lambda item: -item[1]))

    def _into_any_empty_column(self, move: Move) -> list[Move]:
        """Give a king's move once for each empty column, and any other move as it is.

        The empty columns are equally good, since the king can still move from one to another.
        """
        columns = self.sample.view.columns
        if move.column is None or columns[move.column - 1]:
            return [move]
        return [Move(move.card, number) for number, cards in enumerate(columns, 1) if not cards]
