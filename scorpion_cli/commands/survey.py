"""The command `survey`, which measures the share of deals that can be won."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.no_path import notice_unread_pipe
from scorpion_cli.console.output import Status, aside, is_terminal, write, write_object
from scorpion_cli.console.progress import with_progress
from scorpion_cli.solver import MAX_NODES

if TYPE_CHECKING:
    from scorpion_cli.batch.survey import Row, Totals
    from scorpion_cli.batch.survey_file import RowWriter
    from scorpion_cli.commands.many_deals import Deals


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
    # These load slowly, and tab completion imports every command only to read its options.
    from scorpion_cli.batch.survey import Survey, Totals
    from scorpion_cli.batch.survey_file import RowWriter, resume_from
    from scorpion_cli.batch.workers import spread
    from scorpion_cli.commands.many_deals import Deals, claim_beside, pool_of, write_or_drop

    if resume and not output.path:
        raise bad_call(_("name the file of the rows with -o"))
    if not (inputs.paths or seeds):
        notice_unread_pipe(_("no path is given, so these are deals 1 to 1,000"))
    deals = Deals(seeds, replace(inputs, output=output.path), output.as_json)
    seen = claim_beside(inputs, output.path, output.force or resume) if output.path else None
    surveyor = Survey(max_nodes, grade)
    to_file = RowWriter(is_csv="csv" in (output.format_option, output.named_format))
    totals = Totals()
    remaining = iter(deals)
    try:
        bytes_kept = 0
        if resume and output.path and os.path.isfile(output.path):
            bytes_kept = resume_from(output.path, to_file, surveyor, remaining, totals)
        with pool_of(jobs, scheduler, deals.size) as pool:
            rows = spread(surveyor.rows, remaining, pool)
            rows = _with_progress_from(totals.verdicts.total(), rows, deals)
            write_or_drop(output.path, _texts(rows, output, to_file, totals), seen, bytes_kept)
    except KeyboardInterrupt:
        _sum_up(totals, deals, output)
        return Status.INTERRUPTED
    _sum_up(totals, deals, output)
    if totals.verdicts["unknown"]:
        deals.flow.add_status(Status.UNDECIDED)
    return deals.flow.status


def _with_progress_from(kept: int, rows: Iterable["Row"], deals: "Deals") -> Iterator["Row"]:
    """Show progress that counts on from the rows that a resumed file held."""
    left = deals.size - kept if deals.size else None
    return with_progress(rows, lambda done: deals.describe(kept + done), left)


def _prints_rows(output: Destination) -> bool:
    """Whether the rows go to standard output. With `--json` they do, even if a file gets them."""
    if output.as_json:
        return True
    return not output.path and (output.is_named or output.format_option == "csv")


def _texts(
    rows: Iterable["Row"], output: Destination, to_file: "RowWriter", totals: "Totals"
) -> Iterator[str]:
    """Yield each row's text for the file. A row is printed and counted after it is written."""
    from scorpion_cli.batch.survey_file import RowWriter

    to_print = RowWriter(is_csv=output.format_option == "csv") if _prints_rows(output) else None
    for row in rows:
        if output.path:
            yield to_file.text(row)
        if to_print:
            write(to_print.text(row), end="")
        totals.add(row)


def _sum_up(totals: "Totals", deals: "Deals", output: Destination) -> None:
    from scorpion_cli.render.survey_text import survey_lines

    if output.as_json:
        write_object({"summary": totals.summary()})
        return
    seeds = deals.seeds.spans[0] if deals.seeds and len(deals.seeds.spans) == 1 else None
    rules = deals.flow.inputs.reading.rules
    summary = "\n".join(survey_lines(totals, seeds, rules, draws_bars=is_terminal(sys.stdout)))
    if _prints_rows(output):
        aside(summary)
    else:
        write(summary)
