"""Games written into a folder, with a numbered file for each: as records, or as a site's pages."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile

from notation.language import ngettext
from notation.writing.records import game_text
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.keys import Entry
from scorpion_cli.collection.standings import Standings
from scorpion_cli.console.output import notice
from scorpion_cli.console.spool import Spool
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.reviews import without_checksum
from scorpion_cli.render.index import index_page, linked_pages
from scorpion_cli.storage.failures import writing
from scorpion_cli.storage.folders import write_folder

# A file to be written is its name, and its text in pieces.
_File = tuple[str, Iterable[str]]

_MOST_OLDER_FILES_NAMED = 10


def write_split(inputs: Inputs, path: str, force: bool, games: Iterable[Game]) -> None:
    def files() -> Iterator[_File]:
        for number, game in enumerate(games, 1):
            yield f"{number:06}.sco", [game_text(game.stated_record())]

    _write(inputs, path, force, files(), "sco")


def write_site(
    inputs: Inputs,
    path: str,
    force: bool,
    pages: Iterable[tuple[Entry, Iterable[str]]],
    standings: Standings | None,
    marks_rows: bool,
) -> None:
    """Write each game's page and an index, and remove the other pages of an earlier index.

    The standings are the table of `--group-by`, in which one game counts for each player and deal.
    With `marks_rows`, the index marks the games that did not count. That is right only if the
    pages are of the very games that the standings were given, and not of merged ones.
    """

    def files(rows: Spool) -> Iterator[_File]:
        for number, (entry, page) in enumerate(pages, 1):
            name = f"{number:06}.html"
            yield name, page
            rows.add(entry.row() | {"header": without_checksum(entry.game.header), "page": name})
        if not rows.is_empty:
            yield "index.html", index_page(rows, standings, marks_rows)

    index = Path(path, "index.html")
    with writing(path), TemporaryFile() as file:
        old_index = index.read_bytes().decode(errors="replace") if index.is_file() else ""
        _write(inputs, path, force, files(Spool(file)), "html", withdrawn=linked_pages(old_index))


def _write(
    inputs: Inputs,
    path: str,
    force: bool,
    files: Iterable[_File],
    extension: str,
    withdrawn: Container[str] = (),
) -> None:
    if os.path.isdir(path):
        inputs.refuse_a_missing_path()
    older = write_folder(path, files, force, inputs.file_identities(), withdrawn)
    # An older file with a numbered name could be taken for one of this run.
    numbered = [name for name in older if re.fullmatch(f"[0-9]{{6,}}[.]{extension}", name)]
    if numbered:
        _tell_of_older_files(path, numbered)


def _tell_of_older_files(folder: str, names: list[str]) -> None:
    named = names if len(names) <= _MOST_OLDER_FILES_NAMED else [*names[:3], "...", names[-1]]
    message = ngettext(
        "{count} older file is left in {folder}: {names}",
        "{count} older files are left in {folder}: {names}",
        len(names),
        folder=folder,
        names=", ".join(named),
    )
    notice(message)
