import os
import shutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import scorpion_cli
from notation import Record
from notation.errors import bad_call, quoted
from notation.language import _
from notation.writing.records import FileWriter
from scorpion_cli.collection.query import Entry
from scorpion_cli.collection.standings import Standings
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Destination, OutputFlow, or_last_game
from scorpion_cli.console.output import Status, is_terminal, notice, warn, write
from scorpion_cli.console.progress import moves_judged
from scorpion_cli.engine.stripping import without_stale_review
from scorpion_cli.render.annotate import with_review
from scorpion_cli.render.json_lines import json_line, review_object
from scorpion_cli.solver import MAX_NODES

if TYPE_CHECKING:
    from scorpion_cli import Review

_Reviewed = tuple[Entry, "Review"]
_GROUP_BY = options.takes("KEY", _("Head a site with standings: a row for each value of the key."))


@options.command(
    _("Judge every move on what the player could see, and give each slip a lesson."),
    _(
        "On a terminal it shows a summary, or a row for each of several games. Otherwise it prints"
        " the record with marks and lessons. As html, several games make a folder of pages."
    ),
    _("With no path, it takes your last game."),
    example="scorpion review game.sco -o game.html",
)
def review(
    inputs: options.Games,
    output: Annotated[Destination, options.written_as("sco", "html", "json")],
    at: options.At = None,
    max_nodes: options.MaxNodes = MAX_NODES,
    reveal: options.Reveal = False,
    group_by: Annotated[str | None, _GROUP_BY] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> Status:
    from scorpion_cli.commands.many_deals import pool_of

    # There is no need to say that a game should be reviewed again.
    inputs = replace(inputs, reading=inputs.reading._replace(drops_stale_reviews=False))
    flow = OutputFlow(or_last_game(inputs), output, at)
    writer = FileWriter()
    is_several = flow.has_several_games()
    site = _site_of(output, is_several or group_by is not None, inputs.may_be_several_files)
    if group_by is not None and not site:
        advice = _("name one, as in --format html -o site")
        raise bad_call(_("here --group-by needs a folder for a site"), advice)
    standings = None if group_by is None else Standings(group_by)
    # One game is judged here, where its moves can be counted off.
    work = partial(_reviewed, at, max_nodes, reveal, iter if is_several else moves_judged)

    def counted(each: _Reviewed) -> _Reviewed:
        if not each[1].is_decided:
            flow.add_status(Status.UNDECIDED)
        return each

    def text(each: _Reviewed) -> str:
        (file, number, game), found = counted(each)
        if output.format == "json":
            return json_line({"file": file} | review_object(found, game, number))
        if output.format == "html":
            return "".join(_page(*each, reveal, has_index=False)[1])
        if output.is_for_a_person:
            from scorpion_cli.terminal.review_panel import summary

            return summary(file if inputs.may_be_several_files else "", game, found, reveal)
        return writer.add(with_review(game, found).to_record())

    with pool_of(jobs, scheduler) if is_several else pool_of(1, None) as pool:
        if site:
            from scorpion_cli.console.lists import write_site

            reviews = flow.results_in(pool, work, counted)
            pages = (_page(*each, reveal, has_index=True) for each in reviews)
            if standings:
                pages = ((standings.count(entry), page) for entry, page in pages)
            write_site(inputs, site, output.force, pages, standings, marks_rows=True)
            for doubt in standings.doubts() if standings else ():
                notice(doubt)
            if standings and [row["group"] for row in standings.rows()] == [""]:
                warn(_("no game has a value for the key {key}", key=quoted(standings.key)))
        elif is_several and output.is_for_a_person:
            from scorpion_cli.render.review_text import review_table

            reviews = flow.results_in(pool, work, counted, shows_progress=False)
            output.write(review_table(reviews, shutil.get_terminal_size().columns))
        else:
            flow.write(flow.results_in(pool, work, text), is_slow=True)
    if output.path and flow.games and is_terminal(sys.stdout):
        _tell_where(os.path.join(site, "index.html") if site else output.path, output.format)
    return flow.status


def _tell_where(path: str, format: str) -> None:
    if not os.path.isfile(path):
        return
    if format == "html":
        write(_("The review is in {file}. Open it in a browser.", file=path))
    else:
        write(_("The review is in {file}.", file=path))


def _reviewed(
    at: int | None,
    max_nodes: int,
    reveal: bool,
    watch: Callable[[range], Iterable[int]],
    record: Record,
) -> _Reviewed:
    from scorpion_cli.advice.review import for_the_player

    entry = Entry.of(without_stale_review(record), at)
    found = scorpion_cli.review(entry.game, max_nodes=max_nodes, watch=watch)
    return entry, for_the_player(entry.game, found, reveal)


def _page(
    entry: Entry, found: "Review", reveal: bool, has_index: bool
) -> tuple[Entry, Iterable[str]]:
    """With the reviewed game, for an index."""
    from scorpion_cli.render.page import page

    noted = with_review(entry.game, found)
    return entry._replace(game=noted), page(noted, 0, reveal, has_index)


def _site_of(output: Destination, needs_index: bool, may_be_several: bool) -> str | None:
    """The folder, if the games are to be a site and not one page."""
    path = None if output.named_format else output.path
    is_folder = needs_index or (path and (may_be_several or os.path.isdir(path)))
    return output.site_folder() if output.format == "html" and is_folder else None
