import json
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Annotated

from notation.errors import bad_call, quoted
from notation.language import _, ngettext
from notation.record import Record
from notation.syntax.spelling import as_name
from notation.writing.records import FileWriter
from scorpion_cli.collection.query import Entry, Query
from scorpion_cli.collection.source import STDIN
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import Flow, notice_unread_pipe
from scorpion_cli.console.folders import write_site, write_split
from scorpion_cli.console.output import Status, is_terminal, notice, warn
from scorpion_cli.engine.game import Game
from scorpion_cli.render import game_list
from scorpion_cli.render.json_lines import json_line
from scorpion_cli.storage.outputs import Spool

_FORMATS = ("table", "json", "csv", "sco", "html")


@command(
    _("List, pick and sort games. With no path, your own, the latest first."),
    _(
        "The keys are the headings of the table, those of --json, and any free key of a header."
        " sco is the games themselves, and html a folder of pages. Ends with 3 if no game is found."
    ),
    example="scorpion games all/ --where result=won --sort moves --limit 10",
)
def games(
    inputs: options.PickedGames,
    output: Annotated[Destination, options.written_as(*_FORMATS, also={".txt": "table"})],
    where: Annotated[
        list[str] | None,
        options.takes("KEY=VALUE", _("Also != < <= > >= and ~ (holds). All must hold.")),
    ] = None,
    unique: bool = options.flag(_("Drop a game that repeats an earlier one."), "--unique"),
    sort: Annotated[
        str | None,
        options.takes("KEY,-KEY", _("Sort by these keys; with -, from the highest.")),
    ] = None,
    reverse: bool = options.flag(_("Turn the order round."), "--reverse"),
    limit: Annotated[
        int | None, options.takes("N", _("Stop after N games."), min=0, max=10**18)
    ] = None,
    split: Annotated[
        str | None, options.takes("FOLDER", _("Write one file for each game."))
    ] = None,
) -> Status:
    if split and (split == STDIN or output.is_named or output.asked not in (None, "sco")):
        raise bad_call(_("--split takes a folder, and goes with none of -o, --json and --format"))
    if output.format == "table" and not output.asked and inputs.named_source(output.path or ""):
        message = _("{file} is left as it is, since a table would replace it", file=output.path)
        raise bad_call(message, _("--format sco writes the games themselves"))
    site = output.site_folder() if output.format == "html" else None
    query = Query(where or (), sort, reverse, unique, limit)
    names = {} if inputs.paths else _history()
    if not (inputs.paths or names):
        notice(_("you have no saved game yet: scorpion play"))
        return Status.NO
    flow, count = Flow(replace(inputs, paths=inputs.paths or list(names)), output.as_json), 0

    def entry_of(record: Record) -> Entry:
        file = record.origin.file or ""
        return Entry(names.get(file, file), record.origin.game, Game.from_record(record))

    def picked() -> Iterator[Entry]:
        nonlocal count
        for entry in query.pick(flow.results(entry_of)):
            count += 1
            yield entry

    if split:
        write_split(flow.inputs, split, output.force, (each.game for each in picked()))
    elif site:
        from scorpion_cli.render.pages.game_page import page

        pages = ((each.row(), page(each.game, 0, reveal=False)) for each in picked())
        write_site(flow.inputs, site, output.force, pages, query.columns())
    else:
        flow.write(output, _texts(picked(), query, output))
    for key, guess in query.unknown_keys().items():
        warn(_("no game has the key {key}; the nearest is {guess}", key=quoted(key), guess=guess))
    if not count:
        notice(_("no game was found"))
        flow.add_status(Status.NO)
    elif place := split or output.path:
        message = ngettext(
            "{count} game is written to {place}",
            "{count} games are written to {place}",
            count,
            place=place,
        )
        notice(message)
    return flow.status


def _history() -> dict[str, str]:
    """Each saved game's file, and the `@N` that stands for it."""
    from scorpion_cli.storage.saved import saved_games

    notice_unread_pipe(_("no path is given, so these are your saved games"))
    paths = dict.fromkeys(saved.path for saved in saved_games(warn))
    return {path: f"@{number}" for number, path in enumerate(paths, 1)}


def _texts(entries: Iterator[Entry], query: Query, output: Destination) -> Iterator[str]:
    rows = map(Entry.row, entries)
    if output.format == "table":
        is_shown = output.path is None and is_terminal(sys.stdout)
        window = shutil.get_terminal_size().columns if is_shown else None
        yield from game_list.table(rows, query.columns(), window)
    elif output.format == "json":
        yield from map(json_line, rows)
    elif output.format == "sco":
        yield from map(FileWriter().add, (entry.game.stated_record() for entry in entries))
    else:
        free_keys: dict[str, str] = {}
        # The rows wait on the disk, since the last game may bring another column.
        with closing(Spool()) as spool:
            for row in rows:
                spool.add(json_line(row))
                for key in row["header"]:
                    free_keys.setdefault(as_name(key), key)
            if next(spool.lines(), None):
                # Without a byte-order mark, Excel takes a file for a legacy code page.
                yield "\ufeff" if output.path else ""
                yield from game_list.csv_lines(map(json.loads, spool.lines()), free_keys)
