from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from notation import Record, Variant
from notation.deals import MAX_MS_SEED, MAX_SEED, seeds_from
from notation.errors import bad_call
from notation.language import _
from notation.variants import read_rules
from notation.writing.records import FileWriter
from scorpion_cli.advice.dealing import DealFilter, first_of_today, random_seed, wanted_deals
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Destination
from scorpion_cli.console.progress import deals_tried, warn_undecided
from scorpion_cli.engine.game import Game
from scorpion_cli.render.json_lines import json_line, state_object
from scorpion_cli.solver import MAX_NODES


@options.command(
    _("Write deal files with the cards spelled out. With no seed, a random one is taken."),
    example="scorpion deal --seed 1 --count 10 --winnable -o deals.yaml",
)
def deal(
    output: Annotated[Destination, options.written_as("sco", "yaml", "json")],
    seed: options.Seed = None,
    count: Annotated[
        int, options.takes("K", _("How many deals, numbered from the seed up."), min=1)
    ] = 1,
    winnable: options.Winnable = False,
    level: options.LevelName = None,
    fair: options.Fair = False,
    daily: options.Daily = False,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
) -> None:
    if daily and seed is not None:
        raise bad_call(_("--daily and --seed do not go together"))
    wanted = DealFilter(winnable, level, fair, daily)
    first = seed if seed is not None else first_of_today() if daily else random_seed()
    last = f"ms{MAX_MS_SEED}" if isinstance(first, str) else str(MAX_SEED)
    run_out = bad_call(_("the deal numbers end at {last}", last=last))
    if int(str(first).removeprefix("ms")) + count - 1 > int(last.removeprefix("ms")):
        raise run_out
    rules = read_rules(variant or Variant.CLASSIC, stock_rule)

    def deals() -> Iterator[Record]:
        seeds = deals_tried(seeds_from(first))
        yield from wanted_deals(seeds, *rules, wanted, MAX_NODES, warn_undecided)
        raise run_out

    writer = FileWriter()

    def written(number: int, record: Record) -> str:
        if output.format == "json":
            return json_line(state_object(Game(record), number, reveal=True))
        return writer.add(replace(record, spelled_out=True))

    output.write(map(written, range(1, count + 1), deals()))
