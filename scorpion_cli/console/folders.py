"""Games written as a folder: a file for each, or a site of pages with an index."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile

from notation.language import ngettext
from notation.writing.records import game_text
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.query import Entry
from scorpion_cli.collection.standings import Standings
from scorpion_cli.console.lists import Spool
from scorpion_cli.console.output import notice
from scorpion_cli.engine.game import Game
from scorpion_cli.render.game_list import standings_cells
from scorpion_cli.render.pages.index import index_page, linked_pages
from scorpion_cli.storage.errors import writing
from scorpion_cli.storage.folders import write_folder


def write_split(inputs: Inputs, path: str, force: bool, games: Iterable[Game]) -> None:
    texts = ([game_text(game.stated_record())] for game in games)
    files = ((f"{number:06}.sco", text) for number, text in enumerate(texts, 1))
    _write(inputs, path, force, files, "sco")


def write_site(
    inputs: Inputs,
    path: str,
    force: bool,
    pages: Iterable[tuple[Entry, Iterable[str]]],
    standings: Standings | None = None,
) -> None:
    def files(listed: Spool) -> Iterator[tuple[str, Iterable[str]]]:
        for number, (entry, page) in enumerate(pages, 1):
            yield f"{number:06}.html", page
            listed.add(entry.row() | {"page": f"{number:06}.html"})
        if any(listed):
            cells = standings_cells(standings.rows(), standings.key) if standings else ()
            yield "index.html", index_page(listed, cells)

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
