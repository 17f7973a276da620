"""The chance to win a view, and how much of it each move keeps."""

from dataclasses import dataclass
from functools import cached_property

from notation import Move
from scorpion_cli.advice.plans import Plan, Planner
from scorpion_cli.advice.sample import Sample
from scorpion_cli.advice.spare_moves import without_spare_moves
from scorpion_cli.advice.ways import Way, moves_of
from scorpion_cli.engine.position import Position

# How many winnable guesses the best plan is sought on: the last only if every plan loses some.
ROUNDS = (160, 400)
# These need not be winnable, since it takes no search to see that a build is safe.
_GUESSES_FOR_A_SURE_BUILD = 200
_GUESSES_FOR_A_RIVAL = 64  # whose keeps is only shown
NOISE = 0.1  # a smaller gap between two sampled keeps is not told as a figure
_MOST_DOUBT = 0.1  # of a move's keeps, where searches run out


@dataclass(frozen=True)
class Odds:
    """What `odds` finds. A guess is one way that the hidden cards could lie.

    The `chance` is the share of all guesses that can be won, by someone who sees every card. A
    move's `keeps` is the largest share of the winnable guesses that one plan starting with it
    leaves winnable.
    """

    keeps: dict[Move, float]  # the best first; empty if no winnable guess was found
    guesses: int  # how many winnable ones the best share rests on
    exact: bool  # whether every arrangement of the hidden cards was tried, and decided
    undecided: int = 0  # searches that ran out of budget: none of them counts as a win
    chance: float | None = None  # None if the budget decided too little
    whole: bool = True  # False if some moves were not weighed, or their keeps is too unsure


def is_sure(plan: Plan) -> bool:
    return plan.doubts <= _MOST_DOUBT * plan.guesses


class MoveOdds:
    """Weighs the moves of one view, and draws no more guesses than each question needs."""

    def __init__(self, view: Position, earlier: "MoveOdds | None" = None) -> None:
        """`earlier` saves time, and changes no answer: see `Sample`."""
        self.sample: Sample = Sample(view, earlier.sample if earlier else None)
        carried = earlier.planner if earlier and self.sample.carries_on else None
        self.planner: Planner = Planner(self.sample, carried)
        self._plans: dict[tuple[Move | None, int], Plan] = {}

    @property
    def moves(self) -> list[Move]:
        """Those that are choices: a move that can be taken back only puts the choice off."""
        return [way.move for way in self.planner.first_ways if len(way.moves) == 1]

    def _twins(self, move: Move) -> list[Move]:
        """A move into an empty column, into each of them. A plan can still shift it."""
        columns = self.sample.view.columns
        if move.column is None or columns[move.column - 1]:
            return [move]
        return [Move(move.card, at) for at, cards in enumerate(columns, 1) if not cards]

    def plan(self, first: Move | None, count: int) -> Plan:
        """The best of all, or with this first move, on so many winnable guesses if there are.

        With none, it is a plan by rule of thumb.
        """
        if not (self.planner.first_ways and (guesses := self.sample.winnable(count))):
            return Plan(moves_of(self.planner.likeliest(first)), 0, frozenset())
        if (first, len(guesses)) not in self._plans:
            self._plans[first, len(guesses)] = self.planner.best(first, guesses)
        return self._plans[first, len(guesses)]

    def is_safe(self, move: Move, guesses: list[int]) -> bool:
        """Whether it is a build that cannot lose any of these guesses."""
        ways = [way for way in self.planner.first_ways if way.move == move]
        return bool(self.planner.safe_way(ways, self.sample.table, guesses))

    @cached_property
    def safe_chain(self) -> list[Way] | None:
        """The shortest chain whose moves are all builds that are safe in many guesses."""
        guesses = [*range(min(self.sample.size, _GUESSES_FOR_A_SURE_BUILD))]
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
            guesses = self.sample.winnable(ROUNDS[0])
            for way in self.safe_chain:
                self.sample.note_wins(way.table, guesses)
            return Plan(moves_of(self.safe_chain), len(guesses), frozenset())
        plan = self.plan(None, ROUNDS[0])
        if plan.losses and self.sure_move is None:
            plan = self.plan(None, ROUNDS[1])
        return without_spare_moves(self.planner, plan, keeps_first_move=self.sure_move is not None)

    @property
    def hinted(self) -> Move | None:
        """The first move of `best`, without the search where none is needed."""
        return self.sure_move if self.sure_move is not None else next(iter(self.best.moves), None)

    def odds(self) -> Odds:
        sample, best, chance = self.sample, self.best, self.sample.chance
        plans = {best.moves[0]: best} if best.guesses and best.moves else {}
        count = _GUESSES_FOR_A_RIVAL if best.guesses >= ROUNDS[0] else ROUNDS[0]
        for move in self.moves if plans else ():
            plans[move] = plans.get(move) or self.plan(move, count)
        sure = {move: plan for move, plan in plans.items() if is_sure(plan)}
        # A move that was weighed on fewer guesses is not put above the best.
        most = best.keeps if plans and is_sure(best) else 1
        keeps = {move: min(plan.keeps, most) for move, plan in sure.items()}
        if sample.view.variant.kings_only:
            keeps |= {twin: keeps[m] for m in self.moves if m in keeps for twin in self._twins(m)}
        keeps = dict(sorted(keeps.items(), key=lambda item: -item[1]))
        undecided = sample.truths.count(None) + sum(plan.doubts for plan in plans.values())
        is_exact, is_whole = sample.is_exact and not undecided, len(sure) == len(plans)
        return Odds(
            keeps,
            best.guesses,
            is_exact,
            undecided,
            chance,
            is_whole and self.planner.finder.is_whole,
        )
