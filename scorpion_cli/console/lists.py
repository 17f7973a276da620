"""The games that were picked, or their standings: as one output, a file for each, or a site."""

import json
import os
import re
import shutil
import sys
from collections import deque
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from notation.language import ngettext
from notation.writing.records import FileWriter, game_text
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.query import Entry, Query, Row
from scorpion_cli.collection.standings import Standings
from scorpion_cli.console.flow import Destination
from scorpion_cli.console.output import is_terminal, notice
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import without_checksum
from scorpion_cli.render import game_list
from scorpion_cli.render.aligned import table_lines
from scorpion_cli.render.index import index_page, linked_pages
from scorpion_cli.render.json_lines import json_line
from scorpion_cli.storage.files import writing
from scorpion_cli.storage.folders import write_folder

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


def write_split(inputs: Inputs, path: str, force: bool, games: Iterable[Game]) -> None:
    texts = ([game_text(game.stated_record())] for game in games)
    files = ((f"{number:06}.sco", text) for number, text in enumerate(texts, 1))
    _write(inputs, path, force, files, "sco")


def write_site(
    inputs: Inputs,
    path: str,
    force: bool,
    pages: Iterable[tuple[Entry, Iterable[str]]],
    standings: Standings | None,
    marks_rows: bool,
) -> None:
    """`marks_rows` is whether the pages are of the very games that the standings have counted."""

    def files(listed: Spool) -> Iterator[tuple[str, Iterable[str]]]:
        for number, (entry, page) in enumerate(pages, 1):
            yield f"{number:06}.html", page
            header = without_checksum(entry.game.header)
            listed.add(entry.row() | {"header": header, "page": f"{number:06}.html"})
        if any(listed):
            yield "index.html", index_page(listed, standings, marks_rows)

    index = Path(path, "index.html")
    with writing(path), TemporaryFile() as file:
        old = index.read_bytes().decode(errors="replace") if index.is_file() else ""
        _write(inputs, path, force, files(Spool(file)), "html", linked_pages(old))


def _write(
    inputs: Inputs,
    path: str,
    force: bool,
    files: Iterable[tuple[str, Iterable[str]]],
    extension: str,
    withdrawn: Container[str] = (),
) -> None:
    if os.path.isdir(path):
        inputs.refuse_a_missing_path()
    older = write_folder(path, files, force, inputs.file_identities(), withdrawn)
    if numbered := [name for name in older if re.fullmatch(f"[0-9]{{6,}}[.]{extension}", name)]:
        shown = numbered if len(numbered) <= 10 else [*numbered[:3], "...", numbered[-1]]
        message = ngettext(
            "{count} older file is left in {folder}: {names}",
            "{count} older files are left in {folder}: {names}",
            len(numbered),
            folder=path,
            names=", ".join(shown),
        )
        notice(message)
