"""Picking a deal for someone who named none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import SystemRandom

from notation.deals import Seed
from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.record import Record
from notation.rules import StockRule
from notation.variants import Variant
from scorpion_cli.engine.game import Game, numbered_deal

Watch = Callable[[Iterable[Seed]], Iterable[Seed]]  # sees the numbers tried, to show progress

_SEEDS = range(1, 1_000_000)  # short enough to remember and pass on
_PATIENCE = 600  # positions: another deal is tried sooner than keep a player waiting
_MOST_DEALS = 30_000  # in a row that cannot be won, before the search is given up
_MOST_HARD_DEALS = 500  # the same, for those that are passed over undecided


def random_seed() -> int:
    return SystemRandom().choice(_SEEDS)


def random_deal(
    variant: Variant, stock_rule: StockRule, winnable: bool, watch: Watch = iter
) -> Record:
    if not winnable:
        return numbered_deal(random_seed(), variant, stock_rule)
    seeds = watch(iter(random_seed, None))
    return next(winnable_deals(seeds, variant, stock_rule, _PATIENCE))


def winnable_deals(
    seeds: Iterable[Seed],
    variant: Variant,
    stock_rule: StockRule,
    max_nodes: int,
    on_undecided: Callable[[Seed], None] | None = None,
) -> Iterator[Record]:
    from scorpion_cli.solver.solution import Verdict, decide

    misses: Counter[Verdict] = Counter()
    for seed in seeds:
        record = numbered_deal(seed, variant, stock_rule)
        verdict = decide(Game(record).position, max_nodes)[0]
        misses[verdict] += 1
        if verdict is Verdict.WINNABLE:
            misses.clear()
            yield record
        elif verdict is Verdict.UNKNOWN and on_undecided:
            on_undecided(seed)
        if misses.total() >= _MOST_DEALS or misses[Verdict.UNKNOWN] >= _MOST_HARD_DEALS:
            message = ngettext(
                "no winnable deal was found in {count} try: {variant} can hardly be won",
                "no winnable deal was found in {count} tries: {variant} can hardly be won",
                misses.total(),
                variant=variant,
            )
            advice = _(
                "choose kinder rules, or take any deal: play --any, or deal without --winnable"
            )
            raise ScorpionError("none-found", message, advice)
