"""The command `deal`, which writes deals with every card listed, and not just by number."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from notation import Record, ScorpionError, Variant
from notation.deals import MAX_MS_SEED, MAX_SEED, Seed, seeds_from
from notation.exceptions import bad_call
from notation.language import _
from notation.variants import read_rules
from notation.writing.records import FileWriter
from scorpion_cli.advice.dealing import DealFilter, first_of_today, random_seed, wanted_deals
from scorpion_cli.commands import options
from scorpion_cli.console.destination import Destination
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
    first = _first_seed(seed, daily)
    if _number_of(first) + count - 1 > _number_of(_last_seed(first)):
        raise _seeds_run_out(first)
    rules = read_rules(variant or Variant.CLASSIC, stock_rule)

    def deals() -> Iterator[Record]:
        seeds = deals_tried(seeds_from(first))
        yield from wanted_deals(seeds, *rules, wanted, MAX_NODES, warn_undecided)
        raise _seeds_run_out(first)

    writer = FileWriter()

    def written(number: int, record: Record) -> str:
        if output.format == "json":
            return json_line(state_object(Game(record), number, reveal=True))
        return writer.add(replace(record, spelled_out=True))

    output.write(map(written, range(1, count + 1), deals()))


def _first_seed(seed: Seed | None, daily: bool) -> Seed:
    if seed is not None:
        return seed
    return first_of_today() if daily else random_seed()


def _last_seed(first: Seed) -> Seed:
    """Give the last seed of `first`'s series. Seeds such as `ms32000` form a shorter one."""
    return f"ms{MAX_MS_SEED}" if isinstance(first, str) else MAX_SEED


def _number_of(seed: Seed) -> int:
    return int(str(seed).removeprefix("ms"))


def _seeds_run_out(first: Seed) -> ScorpionError:
    return bad_call(_("the deal numbers end at {last}", last=str(_last_seed(first))))
