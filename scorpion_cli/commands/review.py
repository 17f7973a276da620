"""The command `review`, which judges every move of some games.

The output takes one of three forms: a site, which is a folder of html pages with an index; a table,
if several games are shown on a terminal; or else one text for each game.
"""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import scorpion_cli
from notation import Record
from notation.exceptions import bad_call
from notation.language import _, quoted
from notation.writing.records import FileWriter
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.keys import Entry
from scorpion_cli.collection.standings import Standings
from scorpion_cli.commands import options
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.no_path import or_last_game
from scorpion_cli.console.output import Status, is_terminal, notice, warn, write
from scorpion_cli.console.output_flow import OutputFlow
from scorpion_cli.console.progress import moves_judged
from scorpion_cli.engine.stripping import without_stale_review
from scorpion_cli.render.annotate import with_review
from scorpion_cli.render.json_lines import json_line, review_object
from scorpion_cli.solver import MAX_NODES

if TYPE_CHECKING:
    from scorpion_cli import Review

_GROUP_BY = options.takes("KEY", _("Head a site with standings: a row for each value of the key."))


class _Reviewed(NamedTuple):
    entry: Entry
    """This is the game, with its file and its number there."""
    review: "Review"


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

    # An outdated review is about to be replaced, so the reader need not drop it with a notice.
    inputs = replace(inputs, reading=inputs.reading._replace(drops_stale_reviews=False))
    flow = OutputFlow(or_last_game(inputs), output, at)
    is_several = flow.has_several_games()
    site = _site_of(output, is_several or group_by is not None, inputs.may_be_several_files)
    if group_by is not None and not site:
        advice = _("name one, as in --format html -o site")
        raise bad_call(_("here --group-by needs a folder for a site"), advice)
    standings = None if group_by is None else Standings(group_by)
    # One game is judged in this process, where its moves can be counted off on a progress bar.
    watch = iter if is_several else moves_judged
    work = partial(_reviewed, at, max_nodes, reveal, watch)
    finish = partial(_add_status, flow)
    workers = pool_of(jobs, scheduler) if is_several else pool_of(1, None)
    with workers as pool:
        if site:
            _write_site(
                flow.results_in(pool, work, finish), inputs, site, output, standings, reveal
            )
        elif is_several and output.is_for_a_person:
            from scorpion_cli.render.review_table import review_table

            reviews = flow.results_in(pool, work, finish, shows_progress=False)
            output.write(review_table(reviews, shutil.get_terminal_size().columns))
        else:
            text = partial(_text, flow, FileWriter(), reveal)
            flow.write(flow.results_in(pool, work, text), is_slow=True)
    if output.path and flow.games and is_terminal(sys.stdout):
        _tell_where(os.path.join(site, "index.html") if site else output.path, output.format)
    return flow.status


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
    return _Reviewed(entry, for_the_player(entry.game, found, reveal))


def _add_status(flow: OutputFlow, reviewed: _Reviewed) -> _Reviewed:
    """Note in the exit status if a search was given up, and hand the review on."""
    if not reviewed.review.is_decided:
        flow.add_status(Status.UNDECIDED)
    return reviewed


def _text(flow: OutputFlow, writer: FileWriter, reveal: bool, reviewed: _Reviewed) -> str:
    _add_status(flow, reviewed)
    file, number, game = reviewed.entry
    found = reviewed.review
    if flow.output.format == "json":
        return json_line({"file": file} | review_object(found, game, number))
    if flow.output.format == "html":
        from scorpion_cli.render.page import page

        return "".join(page(with_review(game, found), 0, reveal, has_index=False))
    if flow.output.is_for_a_person:
        from scorpion_cli.terminal.review_summary import summary

        return summary(file if flow.inputs.may_be_several_files else "", game, found, reveal)
    return writer.add(with_review(game, found).to_record())


def _write_site(
    reviews: Iterable[_Reviewed],
    inputs: Inputs,
    folder: str,
    output: Destination,
    standings: Standings | None,
    reveal: bool,
) -> None:
    from scorpion_cli.console.game_folders import write_site
    from scorpion_cli.render.page import page

    def pages() -> Iterator[tuple[Entry, Iterable[str]]]:
        for entry, found in reviews:
            # The index shows what the review found, so it too is given the game with the notes.
            noted = entry._replace(game=with_review(entry.game, found))
            texts = page(noted.game, 0, reveal, has_index=True)
            yield standings.count(noted) if standings else noted, texts

    write_site(inputs, folder, output.force, pages(), standings, marks_rows=True)
    if standings:
        for doubt in standings.doubts():
            notice(doubt)
        if [row["group"] for row in standings.rows()] == [""]:
            warn(_("no game has a value for the key {key}", key=quoted(standings.key)))


def _site_of(output: Destination, needs_index: bool, may_be_several: bool) -> str | None:
    """Give the folder if the games are to be a site, and None for one page or another format."""
    if output.format != "html":
        return None
    if needs_index:
        return output.site_folder()
    if not output.path or output.named_format:
        return None
    return output.site_folder() if may_be_several or os.path.isdir(output.path) else None


def _tell_where(path: str, format: str) -> None:
    if not os.path.isfile(path):
        return
    if format == "html":
        write(_("The review is in {file}. Open it in a browser.", file=path))
    else:
        write(_("The review is in {file}.", file=path))
