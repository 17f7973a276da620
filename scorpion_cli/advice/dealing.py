"""Picking a deal for someone who named none: one that can be won, of some level, or fair.

A level says how often random moves win the deal. A deal is fair if following the hints wins it,
with no risk in any of them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count
from random import SystemRandom
from typing import NamedTuple

from notation import Record, ScorpionError, StockRule, Variant
from notation.deals import Seed
from notation.language import _, ngettext
from scorpion_cli.advice.budget import Budget, or_usual
from scorpion_cli.advice.levels import Level, has_level
from scorpion_cli.engine.game import Game, numbered_deal
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES

# A watch wraps the iterable of deal numbers, as a progress bar does.
Watch = Callable[[Iterable[Seed]], Iterable[Seed]]

# A random deal's number is short enough to remember and pass on.
_SEEDS = range(1, 1_000_000)
_DEALS_OF_A_DAY = 1000
# To try another deal is quicker than to decide a hard one.
_MAX_NODES_FOR_A_PLAYER = 2000
_MAX_NODES_IF_CHOOSY = 20_000
_MOST_UNDECIDED_DEALS = 500
# The budget counts the positions that are searched. These are the costs of other steps, in that
# unit. A careless move is one of the random moves that measure a level, and it costs more with
# parking, that is, where an empty column takes any card.
_WORK_OF_A_DEAL = 15
_WORK_OF_A_CARELESS_MOVE = 2
_WORK_OF_A_CARELESS_MOVE_WITH_PARKING = 6


class DealFilter(NamedTuple):
    """Which deals will do. A level, a fair deal and the daily deal are all winnable ones."""

    winnable: bool = True
    level: Level | None = None
    fair: bool = False
    """Whether following the hints must win the deal, with no risk in any of them."""
    daily: bool = False

    @property
    def is_choosy(self) -> bool:
        return bool(self.level or self.fair or self.daily)


def first_of_today() -> int:
    """Give the number from which today's deal is sought, such as 20270101000."""
    return int(f"{date.today():%Y%m%d}") * _DEALS_OF_A_DAY


def is_todays_deal(game: Game) -> bool:
    """Whether `--daily`, with no level, picks this game's deal."""
    first = first_of_today()
    if game.seed not in range(first, first + _DEALS_OF_A_DAY):
        return False
    start = game.start
    return pick_deal(start.variant, start.stock_rule, DealFilter(daily=True)).seed == game.seed


def random_seed() -> int:
    return SystemRandom().choice(_SEEDS)


def pick_deal(
    variant: Variant, stock_rule: StockRule, wanted: DealFilter, watch: Watch = iter
) -> Record:
    if wanted.daily:
        # Each deal is decided with the default limit of positions, so that `scorpion deal` finds
        # the same one.
        return next(wanted_deals(watch(count(first_of_today())), variant, stock_rule, wanted))
    seeds = watch(iter(random_seed, None))
    return next(wanted_deals(seeds, variant, stock_rule, wanted, _MAX_NODES_FOR_A_PLAYER))


@dataclass
class _Work:
    """What the search for one deal has cost."""

    budget: Budget
    deals: int = 0
    undecided: int = 0
    spent: int = 0

    def spend(self, work: int) -> None:
        self.spent += work

    def check(self) -> None:
        """Raise once the budget is spent. A deal that is being tried is always finished first."""
        has_tried_enough = self.deals >= self.budget.unwinnable_deals
        is_too_often_undecided = self.undecided >= _MOST_UNDECIDED_DEALS
        if has_tried_enough or is_too_often_undecided or self.spent > self.budget.nodes_for_a_deal:
            message = ngettext(
                "no such deal was found in {count} try: under these rules they are too rare",
                "no such deal was found in {count} tries: under these rules they are too rare",
                self.deals,
            )
            advice = _("ask for less: choose kinder rules or another level, or take any deal")
            raise ScorpionError("none-found", message, advice)


def wanted_deals(
    seeds: Iterable[Seed],
    variant: Variant,
    stock_rule: StockRule,
    wanted: DealFilter,
    max_nodes: int = MAX_NODES,
    on_undecided: Callable[[Seed], None] | None = None,
    budget: Budget | None = None,
) -> Iterator[Record]:
    """Yield each of these deals that will do. Raises `ScorpionError` if they are too rare."""
    if not (wanted.winnable or wanted.is_choosy):
        yield from (numbered_deal(seed, variant, stock_rule) for seed in seeds)
        return
    # The search is loaded only now, since every command imports this module for its options.
    from scorpion_cli.solver.solution import Verdict, decide_deal

    work = _Work(or_usual(budget))
    is_played_through = bool(wanted.level or wanted.fair)
    if is_played_through:
        max_nodes = min(max_nodes, _MAX_NODES_IF_CHOOSY)
    for seed in seeds:
        verdict, nodes = decide_deal(seed, variant, stock_rule, max_nodes)
        work.deals += 1
        if verdict is Verdict.WINNABLE:
            record = numbered_deal(seed, variant, stock_rule)
            if _meets_level_and_fairness(Game(record).position, wanted, work):
                work = _Work(work.budget)
                yield record
        elif verdict is Verdict.UNKNOWN:
            work.undecided += 1
            if on_undecided and not is_played_through:
                on_undecided(seed)
        if is_played_through:
            work.spend(_WORK_OF_A_DEAL + nodes)
        work.check()


def _meets_level_and_fairness(position: Position, wanted: DealFilter, work: _Work) -> bool:
    from scorpion_cli.advice.fairness import is_fair

    def spend_moves(count: int) -> None:
        if position.variant.kings_only:
            work.spend(count * _WORK_OF_A_CARELESS_MOVE)
        else:
            work.spend(count * _WORK_OF_A_CARELESS_MOVE_WITH_PARKING)

    if wanted.level and not has_level(position, wanted.level, spend_moves, work.budget):
        return False
    return not wanted.fair or is_fair(position, work.spend)
