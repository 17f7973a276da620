"""The text that `games` writes: a list of games, or standings, with a row for each group."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile

from notation.writing.records import FileWriter
from scorpion_cli.collection.keys import Entry, Row
from scorpion_cli.collection.query import Query
from scorpion_cli.collection.standings import Standings
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.output import is_terminal
from scorpion_cli.console.spool import Spool
from scorpion_cli.render import game_list
from scorpion_cli.render.json_lines import json_line
from scorpion_cli.render.standings_text import standings_csv, standings_table

# Without this mark at its start, Excel reads a CSV file in a legacy code page.
_BYTE_ORDER_MARK = "\ufeff"


def game_texts(entries: Iterable[Entry], query: Query, output: Destination) -> Iterator[str]:
    rows = map(Entry.row, entries)
    if output.format == "table":
        yield from game_list.table(rows, query.columns(), _table_width(output))
    elif output.format == "json":
        yield from map(json_line, rows)
    elif output.format == "sco":
        writer = FileWriter()
        for entry in entries:
            yield writer.add(entry.game.stated_record())
    else:
        yield from _games_as_csv(rows, output)


def _games_as_csv(rows: Iterable[Row], output: Destination) -> Iterator[str]:
    with TemporaryFile() as file:
        spool = Spool(file)
        for row in rows:
            spool.add(row)
        if not spool.is_empty:
            yield _start_of_csv(output)
            yield from game_list.csv_lines(spool)


def standings_texts(
    entries: Iterable[Entry], standings: Standings, output: Destination
) -> Iterator[str]:
    """Give the text of the standings, in the output's format."""
    # Iterating over `entries` is what adds each game to the standings.
    for _entry in entries:
        pass
    rows = standings.rows()
    if not rows:
        return
    if output.format == "table":
        yield from standings_table(rows, standings.key, _table_width(output))
    elif output.format == "json":
        yield from map(json_line, rows)
    else:
        yield _start_of_csv(output)
        yield from standings_csv(rows)


def _start_of_csv(output: Destination) -> str:
    return _BYTE_ORDER_MARK if output.path else ""


def _table_width(output: Destination) -> int | None:
    """Give the width that a table must fit, or None if it goes to a file or a pipe."""
    is_shown = output.path is None and is_terminal(sys.stdout)
    return shutil.get_terminal_size().columns if is_shown else None
