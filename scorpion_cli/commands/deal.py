from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from notation.deals import MAX_SEED
from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.writing import FileWriter
from scorpion_cli.advice.dealing import random_seed
from scorpion_cli.commands import options
from scorpion_cli.engine.game import Game, numbered_deal
from scorpion_cli.fronts.each_game import deliver
from scorpion_cli.fronts.output import warn
from scorpion_cli.fronts.sources import Source


@options.described(
    _("Write deal files with the cards spelled out. With no seed, a random one is taken."),
    example="scorpion deal --seed 1 --count 10 --winnable -o deals.yaml",
)
def deal(
    seed: options.Seed = None,
    count: Annotated[
        int, typer.Option(min=1, metavar="K", help=_("How many deals, numbered from the seed up."))
    ] = 1,
    winnable: Annotated[
        bool, typer.Option("--winnable", help=_("Skip the deals that cannot be won."))
    ] = False,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    first = random_seed() if seed is None else seed
    run_out = ScorpionError("bad-call", _("the deal numbers end at {last}", last=MAX_SEED))
    if first + count - 1 > MAX_SEED:
        raise run_out
    rules = Source(None, None, variant, stock_rule).rules

    def deals() -> Iterator[Record]:
        found = 0
        for number in range(first, MAX_SEED + 1):
            record = numbered_deal(number, *rules)
            if not winnable or _can_be_won(record):
                yield replace(record, spelled_out=True)
                found += 1
                if found == count:
                    return
        raise run_out

    deliver(map(FileWriter().add, deals()), output, force)


def _can_be_won(record: Record) -> bool:
    from scorpion_cli.solver.solution import Verdict, decide

    verdict = decide(Game(record).position)[0]
    if verdict is Verdict.UNKNOWN:
        warn(_("deal {seed} is skipped: it is undecided within the budget", seed=record.seed))
    return verdict is Verdict.WINNABLE
