import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from notation.errors import bad_call
from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Destination, notice_unread_pipe
from scorpion_cli.console.output import Status, aside, is_terminal, write, write_object
from scorpion_cli.console.progress import with_progress
from scorpion_cli.solver import MAX_NODES


@options.command(
    _("Measure the share of deals that can be won."),
    _(
        "The share comes with its 95% interval. The file of -o holds a row for each deal, as csv or"
        " json."
    ),
    example="scorpion survey --seeds 1..20000 --variant hard -o hard.csv",
)
def survey(
    inputs: options.Games,
    output: Annotated[Destination, options.written_as("json", "csv")],
    seeds: options.Seeds = None,
    grade: bool = options.flag(_("Add the ease and level of each winnable deal."), "--grade"),
    resume: bool = options.flag(_("Go on from what the file of -o holds."), "--resume"),
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    max_nodes: options.MaxNodes = MAX_NODES,
) -> Status:
    from scorpion_cli.batch.survey import RowWriter, Survey, Totals, kept_rows
    from scorpion_cli.batch.workers import Pool, spread
    from scorpion_cli.commands.many_deals import Deals, claim_beside, pool_of, write_or_drop
    from scorpion_cli.render.summaries import survey_lines

    if resume and not output.path:
        raise bad_call(_("name the file of the rows with -o"))
    if not (inputs.paths or seeds):
        notice_unread_pipe(_("no path is given, so these are deals 1 to 1,000"))
    deals = Deals(seeds, replace(inputs, output=output.path), output.as_json)
    seen = claim_beside(inputs, output.path, output.force or resume) if output.path else None
    # With `--json`, the rows are printed too, whatever a file of them holds.
    to_file = RowWriter(is_csv="csv" in (output.asked, output.named_format))
    to_print = RowWriter(is_csv=output.asked == "csv")
    prints_rows = output.as_json or (not output.path and (output.is_named or to_print.is_csv))
    plan, totals, remaining, status = Survey(max_nodes, grade), Totals(), iter(deals), Status.DONE

    def texts(pool: Pool, kept: int) -> Iterator[str]:
        rows, left = spread(plan.rows, remaining, pool), deals.size and deals.size - kept
        for row in with_progress(rows, lambda done: deals.describe(kept + done), left):
            yield to_file.text(row) if output.path else ""
            if prints_rows:
                write(to_print.text(row), end="")
            totals.add(row)

    try:
        size = 0
        if resume and output.path and os.path.isfile(output.path):
            for row, row_size in kept_rows(output.path, to_file, plan, remaining):
                size += row_size
                if row:
                    totals.add(row)
        with pool_of(jobs, scheduler, deals.size) as pool:
            write_or_drop(output.path, texts(pool, totals.verdicts.total()), seen, size)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    if output.as_json:
        write_object({"summary": totals.summary()})
    else:
        span = deals.seeds.spans[0] if deals.seeds and len(deals.seeds.spans) == 1 else None
        lines = survey_lines(totals, span, inputs.reading.rules, is_terminal(sys.stdout))
        (aside if prints_rows else write)("\n".join(lines))
    deals.flow.add_status(Status.UNDECIDED if totals.verdicts["unknown"] else Status.DONE)
    return status or deals.flow.status
