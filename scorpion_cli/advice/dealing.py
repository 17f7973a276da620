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
_PATIENCE = 2000  # positions: another deal is tried sooner than keep a player waiting
_MOST_DEALS = 30_000  # in a row that cannot be won, before the search is given up
_MOST_HARD_DEALS = 500  # the same, for those that are passed over as undecided or not wanted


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
    variant: Variant, stock_rule: StockRule, wish: DealFilter, watch: Watch = iter
) -> Record:
    if wish.daily:  # with the whole budget, so that `deal` finds the same
        return next(wanted_deals(watch(count(first_of_today())), variant, stock_rule, wish))
    seeds = watch(iter(random_seed, None))
    return next(wanted_deals(seeds, variant, stock_rule, wish, _PATIENCE))


def is_fair(position: Position) -> bool:
    """Most deals are not, and a game on small samples shows that in a tenth of the time."""
    from scorpion_cli.advice.odds import FULL, GLANCE, MoveOdds

    def wins(sizes: tuple[int, int, int]) -> bool:
        now = position
        while now.status is Result.PLAYING:
            scales = MoveOdds(now.masked(), sizes)
            if not scales.guesses or scales.share(scales.best()) < 1:
                return False
            now = now.play(scales.best().move).position
        return now.status is Result.WON

    return wins(GLANCE) and wins(FULL)


def _suits(record: Record, wish: DealFilter) -> bool:
    position = Game(record).position
    return (not wish.level or Level.of(ease(position)) is wish.level) and (
        not wish.fair or is_fair(position)
    )


def wanted_deals(
    seeds: Iterable[Seed],
    variant: Variant,
    stock_rule: StockRule,
    wish: DealFilter,
    max_nodes: int = MAX_NODES,
    on_undecided: Callable[[Seed], None] | None = None,
) -> Iterator[Record]:
    if not (wish.winnable or wish.is_choosy):
        yield from (numbered_deal(seed, variant, stock_rule) for seed in seeds)
        return

    from scorpion_cli.solver.solution import Verdict, decide_deal

    misses: Counter[Verdict] = Counter()
    for seed in seeds:
        verdict = decide_deal(seed, variant, stock_rule, max_nodes)[0]
        misses[verdict] += 1
        if verdict is Verdict.WINNABLE and _suits(
            record := numbered_deal(seed, variant, stock_rule), wish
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
