"""Picking a deal for someone who named none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import count
from random import SystemRandom
from typing import NamedTuple

from notation.deals import Seed
from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.record import Record
from notation.rules import StockRule
from notation.variants import Result, Variant
from scorpion_cli.advice.ease import Level, ease
from scorpion_cli.engine.game import Game, numbered_deal
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES

Watch = Callable[[Iterable[Seed]], Iterable[Seed]]  # sees the numbers tried, to show progress

_SEEDS = range(1, 1_000_000)  # short enough to remember and pass on
_MAX_NODES_FOR_A_PLAYER = 2000  # trying another deal is quicker than deciding a hard one
_MOST_DEALS = 30_000  # in a row that cannot be won, before the search is given up
_MOST_HARD_DEALS = 500  # in a row that are undecided, or winnable but not wanted


class DealFilter(NamedTuple):
    """Which deals will do. Any but the first field implies a winnable one."""

    winnable: bool = True
    level: Level | None = None
    fair: bool = False  # following the hints wins it, and none of them is a risk
    daily: bool = False

    @property
    def is_choosy(self) -> bool:
        return bool(self.level or self.fair or self.daily)


def first_of_today() -> int:
    return int(f"{date.today():%Y%m%d}000")


def random_seed() -> int:
    return SystemRandom().choice(_SEEDS)


def pick_deal(
    variant: Variant, stock_rule: StockRule, wanted: DealFilter, watch: Watch = iter
) -> Record:
    if wanted.daily:  # with the whole budget, so that `deal` finds the same
        return next(wanted_deals(watch(count(first_of_today())), variant, stock_rule, wanted))
    seeds = watch(iter(random_seed, None))
    return next(wanted_deals(seeds, variant, stock_rule, wanted, _MAX_NODES_FOR_A_PLAYER))


def is_fair(position: Position) -> bool:
    """Whether following the hints wins with no risk.

    Small samples go first: they reject most deals ten times sooner.
    """
    from scorpion_cli.advice.odds import FULL_SAMPLE, SMALL_SAMPLE, MoveOdds, SampleSizes

    def wins(sizes: SampleSizes) -> bool:
        now = position
        while now.status is Result.PLAYING:
            odds = MoveOdds(now.masked(), sizes)
            if not odds.guesses or odds.share(odds.best()) < 1:
                return False
            now = now.play(odds.best().move).position
        return now.status is Result.WON

    return wins(SMALL_SAMPLE) and wins(FULL_SAMPLE)


def _is_wanted(record: Record, wanted: DealFilter) -> bool:
    position = Game(record).position
    has_level = not wanted.level or Level.of(ease(position)) is wanted.level
    return has_level and (not wanted.fair or is_fair(position))


def wanted_deals(
    seeds: Iterable[Seed],
    variant: Variant,
    stock_rule: StockRule,
    wanted: DealFilter,
    max_nodes: int = MAX_NODES,
    on_undecided: Callable[[Seed], None] | None = None,
) -> Iterator[Record]:
    if not (wanted.winnable or wanted.is_choosy):
        yield from (numbered_deal(seed, variant, stock_rule) for seed in seeds)
        return

    from scorpion_cli.solver.solution import Verdict, decide_deal

    misses: Counter[Verdict] = Counter()
    for seed in seeds:
        verdict = decide_deal(seed, variant, stock_rule, max_nodes)[0]
        misses[verdict] += 1
        if verdict is Verdict.WINNABLE and _is_wanted(
            record := numbered_deal(seed, variant, stock_rule), wanted
        ):
            misses.clear()
            yield record
        elif verdict is Verdict.UNKNOWN and on_undecided:
            on_undecided(seed)
        if (
            misses.total() >= _MOST_DEALS
            or misses.total() - misses[Verdict.UNWINNABLE] >= _MOST_HARD_DEALS
        ):
            message = ngettext(
                "no such deal was found in {count} try: under {variant} there are hardly any",
                "no such deal was found in {count} tries: under {variant} there are hardly any",
                misses.total(),
                variant=variant,
            )
            advice = _(
                "choose kinder rules, or take any deal: play --any, or deal without --winnable"
            )
            raise ScorpionError("none-found", message, advice)
