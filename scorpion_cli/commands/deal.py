from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from notation.deals import MAX_MS_SEED, MAX_SEED, seeds_from
from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.writing import FileWriter
from scorpion_cli.advice.dealing import DealFilter, first_of_today, random_seed, wanted_deals
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import deliver, warn_undecided
from scorpion_cli.console.progress import deals_tried
from scorpion_cli.console.sources import Source
from scorpion_cli.solver import MAX_NODES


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
    level: options.LevelName = None,
    fair: options.Fair = False,
    daily: options.Daily = False,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    if daily and seed is not None:
        raise ScorpionError("bad-call", _("--daily and --seed do not go together"))
    wish = DealFilter(winnable, level, fair, daily)
    first = seed if seed is not None else first_of_today() if daily else random_seed()
    last = f"ms{MAX_MS_SEED}" if isinstance(first, str) else str(MAX_SEED)
    run_out = ScorpionError("bad-call", _("the deal numbers end at {last}", last=last))
    if int(str(first).removeprefix("ms")) + count - 1 > int(last.removeprefix("ms")):
        raise run_out
    rules = Source(None, None, variant, stock_rule).rules

    def deals() -> Iterator[Record]:
        yield from wanted_deals(
            deals_tried(seeds_from(first)), *rules, wish, MAX_NODES, warn_undecided
        )
        raise run_out

    # `islice` cannot count as far as the deal numbers go.
    chosen = (record for number, record in zip(range(count), deals(), strict=False))
    spelled_out = (replace(record, spelled_out=True) for record in chosen)
    deliver(map(FileWriter().add, spelled_out), output, force)
