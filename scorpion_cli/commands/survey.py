import os
from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from notation.deals import read_seed
from notation.errors import ScorpionError, quoted
from notation.language import _, ngettext
from scorpion_cli.commands import options
from scorpion_cli.fronts.output import Status, write, write_object
from scorpion_cli.fronts.progress import with_progress
from scorpion_cli.fronts.sources import Source
from scorpion_cli.solver import MAX_NODES


def _read_range(text: str) -> range:
    first, dots, last = text.partition("..")
    low, high = (read_seed(first), read_seed(last)) if dots else (None, None)
    if isinstance(low, int) and isinstance(high, int) and low <= high:
        return range(low, high + 1)
    raise ScorpionError(
        "bad-call", _("{text} is not a range of deals, such as 1..1000", text=quoted(text))
    )


@options.described(
    _("Measure the share of deals that can be won."),
    _("The share comes with its 95% interval."),
    example="scorpion survey --seeds 1..20000 --variant hard",
)
def survey(
    seeds: Annotated[
        range,
        typer.Option(
            parser=options.parsed_by(_read_range),
            metavar="A..B",
            help=_("The deals, both ends included."),
        ),
    ] = "1..1000",  # type: ignore[assignment]
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, metavar="N", help=_("How many processes. Default: one a core.")
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=_("Run on this Dask cluster instead."))
    ] = None,
    max_nodes: options.MaxNodes = MAX_NODES,
    as_json: options.AsJson = False,
) -> Status:
    from scorpion_cli.batch.survey import Survey, in_processes, interval, on_cluster
    from scorpion_cli.solver.solution import Verdict

    plan = Survey(seeds, *Source(None, None, variant, stock_rule).rules, max_nodes)
    # Windows takes no more than 61 workers.
    cores = min(61, os.cpu_count() or 1)
    findings = on_cluster(plan, scheduler) if scheduler else in_processes(plan, jobs or cores)
    counts: Counter[Verdict] = Counter()

    def describe(done: int) -> str:
        return ngettext(
            "{done} of {count} deal", "{done} of {count} deals", plan.size, done=f"{done:,}"
        )

    with closing(findings):
        for seed, verdict, nodes in with_progress(findings, describe, plan.size):
            counts[verdict] += 1
            if as_json:
                write_object({"seed": str(seed), "verdict": verdict, "nodes": nodes})
    winnable, unknown = counts[Verdict.WINNABLE], counts[Verdict.UNKNOWN]
    low, high = interval(winnable, unknown, plan.size)
    if as_json:
        tally = {str(verdict): counts[verdict] for verdict in Verdict}
        write_object({"summary": {"deals": plan.size, **tally, "low": low, "high": high}})
    else:
        write(
            ngettext(
                "{count} deal, {first} to {last} ({variant}, stock rule {stock_rule})",
                "{count} deals, {first} to {last} ({variant}, stock rule {stock_rule})",
                plan.size,
                first=seeds.start,
                last=seeds.stop - 1,
                variant=plan.variant,
                stock_rule=plan.stock_rule,
            )
        )
        write(
            _(
                "{winnable:,} winnable, {unwinnable:,} unwinnable, {unknown:,} unknown",
                winnable=winnable,
                unwinnable=counts[Verdict.UNWINNABLE],
                unknown=unknown,
            )
        )
        write(
            _(
                "{share:.2%} can be won (95% interval: {low:.2%} to {high:.2%})",
                share=winnable / plan.size,
                low=low,
                high=high,
            )
        )
    return Status.UNDECIDED if unknown else Status.DONE
