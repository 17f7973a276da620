"""Games written as a folder: a file for each, or a site of pages with an index."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import closing

from notation.language import ngettext
from notation.writing.records import game_text
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.query import Entry
from scorpion_cli.collection.standings import Standings
from scorpion_cli.console.output import notice
from scorpion_cli.engine.game import Game
from scorpion_cli.render.game_list import standings_cells
from scorpion_cli.render.json_lines import json_line
from scorpion_cli.render.pages.index import index_page, linked_pages
from scorpion_cli.storage.outputs import OutputFolder, Spool


def write_split(inputs: Inputs, path: str, force: bool, games: Iterable[Game]) -> None:
    with closing(_folder(inputs, path, force)) as folder:
        for number, game in enumerate(games, 1):
            folder.add(f"{number:06}.sco", [game_text(game.stated_record())])
        _name_older_files(folder.write(), "sco", folder)


def write_site(
    inputs: Inputs,
    path: str,
    force: bool,
    pages: Iterable[tuple[Entry, Iterable[str]]],
    standings: Standings | None = None,
) -> None:
    with closing(_folder(inputs, path, force)) as folder, closing(Spool()) as listed:
        folder.writes_at_once = not os.path.lexists(path)
        withdrawn = linked_pages(folder.old_text("index.html"))
        for number, (entry, page) in enumerate(pages, 1):
            folder.add(f"{number:06}.html", page)
            listed.add(json_line(entry.row() | {"page": f"{number:06}.html"}))
        if next(listed.lines(), None):
            cells = standings_cells(standings.rows(), standings.key) if standings else ()
            index = index_page(lambda: map(json.loads, listed.lines()), cells)
            folder.add("index.html", index)
            _name_older_files(folder.write(removing=withdrawn), "html", folder)


def _folder(inputs: Inputs, path: str, force: bool) -> OutputFolder:
    if os.path.isdir(path):
        inputs.refuse_a_missing_path()
    return OutputFolder(path, force, inputs.file_identities)


def _name_older_files(names: list[str], extension: str, folder: OutputFolder) -> None:
    numbered = [name for name in names if re.fullmatch(f"[0-9]{{6,}}[.]{extension}", name)]
    if numbered:
        shown = numbered if len(numbered) <= 10 else [*numbered[:3], "...", numbered[-1]]
        message = ngettext(
            "{count} older file is left in {folder}: {names}",
            "{count} older files are left in {folder}: {names}",
            len(numbered),
            folder=folder.path,
            names=", ".join(shown),
        )
        notice(message)
