"""Picking a deal for someone who named none."""

from random import SystemRandom

from notation.record import Record
from notation.variants import StockRule, Variant
from scorpion_cli.engine.game import Game, numbered_deal

_SEEDS = range(1, 1_000_000)  # short enough to remember and pass on
_PATIENCE = 1_000  # positions: another deal is tried sooner than keep a player waiting


def random_seed() -> int:
    return SystemRandom().choice(_SEEDS)


def random_deal(variant: Variant, stock_rule: StockRule, winnable: bool) -> Record:
    from scorpion_cli.solver.solution import Verdict, decide

    while True:
        record = numbered_deal(random_seed(), variant, stock_rule)
        if not winnable or decide(Game(record).position, _PATIENCE)[0] is Verdict.WINNABLE:
            return record
