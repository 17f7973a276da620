import sys
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.console.output import Status, is_terminal, write, write_object
from scorpion_cli.console.progress import with_progress
from scorpion_cli.console.sources import Source
from scorpion_cli.solver import MAX_NODES


@options.described(
    _("Measure the share of deals that can be won."),
    _("The share comes with its 95% interval."),
    example="scorpion survey --seeds 1..20000 --variant hard -o hard.csv",
)
def survey(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help=_("Files, folders, or - for standard input.")),
    ] = None,
    seeds: options.Seeds = None,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    grade: Annotated[
        bool, typer.Option("--grade", help=_("Add the ease and level of each winnable deal."))
    ] = False,
    output: options.Output = None,
    resume: Annotated[
        bool, typer.Option("--resume", help=_("Go on from what the file of -o holds."))
    ] = False,
    force: options.Force = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    max_nodes: options.MaxNodes = MAX_NODES,
    as_json: options.AsJson = False,
) -> Status:
    from scorpion_cli.batch.survey import Survey, Totals
    from scorpion_cli.batch.workers import spread
    from scorpion_cli.console.many_deals import Deals, pool_of
    from scorpion_cli.console.survey_file import SurveyFile
    from scorpion_cli.render.summaries import survey_lines

    if resume and not output:
        raise ScorpionError("bad-call", _("name the file of the rows with -o"))
    deals = Deals(seeds, paths, Source(None, None, variant, stock_rule), as_json)
    deals.guard(output)
    plan, totals, remaining = Survey(max_nodes, grade), Totals(), iter(deals)
    status = Status.DONE
    with ExitStack() as stack:
        file = stack.enter_context(closing(SurveyFile(output, force, resume))) if output else None
        try:
            for row in file.kept_rows(plan, remaining) if file and resume else ():
                totals.add(row)
            kept = totals.verdicts.total()
            rows = spread(
                plan.rows, remaining, stack.enter_context(pool_of(jobs, scheduler, deals.size))
            )
            for row in with_progress(
                rows, lambda done: deals.describe(kept + done), deals.size and deals.size - kept
            ):
                if file:
                    file.add(row)
                if as_json:
                    write_object(row)
                totals.add(row)
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
    if as_json:
        write_object({"summary": totals.summary()})
    else:
        write(
            "\n".join(survey_lines(totals, deals.seeds, deals.rules.rules, is_terminal(sys.stdout)))
        )
    return status or deals.status.then(
        Status.UNDECIDED if totals.verdicts["unknown"] else Status.DONE
    )
