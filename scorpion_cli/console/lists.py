"""The games that were picked, or their standings, in the format that was asked for."""

import json
import shutil
import sys
from collections import deque
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO

from notation.writing.records import FileWriter
from scorpion_cli.collection.query import Entry, Query, Row
from scorpion_cli.collection.standings import Standings
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.output import is_terminal
from scorpion_cli.render import game_list
from scorpion_cli.render.json_lines import json_line
from scorpion_cli.render.table import table_lines

_EXCEL_MARK = "\ufeff"  # without it, Excel takes a CSV file for a legacy code page


class Spool:
    """Rows that wait in a file, since the last game may bring another column."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, row: Row) -> None:
        self._file.write(json_line(row).encode())

    def __iter__(self) -> Iterator[Row]:
        self._file.seek(0)
        return map(json.loads, self._file)


def game_texts(entries: Iterator[Entry], query: Query, output: Destination) -> Iterator[str]:
    rows = map(Entry.row, entries)
    if output.format == "table":
        yield from game_list.table(rows, query.columns(), _window(output))
    elif output.format == "json":
        yield from map(json_line, rows)
    elif output.format == "sco":
        yield from map(FileWriter().add, (entry.game.stated_record() for entry in entries))
    else:
        with TemporaryFile() as file:
            spool = Spool(file)
            for row in rows:
                spool.add(row)
            if any(spool):
                yield _EXCEL_MARK if output.path else ""
                yield from game_list.csv_lines(spool)


def standings_texts(
    games: Iterator[Entry], standings: Standings, output: Destination
) -> Iterator[str]:
    """Reading the games is what counts them."""
    deque(games, maxlen=0)
    if not (rows := standings.rows()):
        return
    if output.format == "table":
        cells = game_list.standings_cells(rows, standings.key)
        yield from (
            f"{line}\n" for line in table_lines(cells, range(1, len(rows[0])), _window(output))
        )
    elif output.format == "json":
        yield from map(json_line, rows)
    else:
        yield _EXCEL_MARK if output.path else ""
        yield from game_list.standings_csv(rows)


def _window(output: Destination) -> int | None:
    is_shown = output.path is None and is_terminal(sys.stdout)
    return shutil.get_terminal_size().columns if is_shown else None
