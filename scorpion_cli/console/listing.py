"""Writes the games that were picked: as rows, as games, or as a folder of files or pages."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing

from notation.syntax.spelling import as_name
from notation.writing import FileWriter
from scorpion_cli.collection.query import OWN_KEYS, Entry
from scorpion_cli.console.output import is_terminal
from scorpion_cli.render import game_list
from scorpion_cli.storage.files import make_folder, write_file
from scorpion_cli.storage.spool import Spool


def as_table(entries: Iterable[Entry], asked: list[str], is_shown: bool) -> Iterator[str]:
    window = shutil.get_terminal_size().columns if is_shown and is_terminal(sys.stdout) else None
    return game_list.table(map(Entry.row, entries), asked, window)


def as_json(entries: Iterable[Entry]) -> Iterator[str]:
    return (json.dumps(entry.row()) + "\n" for entry in entries)


def as_csv(entries: Iterable[Entry]) -> Iterator[str]:
    """The rows wait on the disk, since the last game may bring another column."""
    free_keys: dict[str, str] = {}
    with closing(Spool()) as spool:
        for entry in entries:
            spool.add(json.dumps(entry.row()) + "\n")
            for key in entry.game.header:
                free_keys.setdefault(as_name(key), key)
        yield from game_list.csv_lines(map(json.loads, spool.lines()), OWN_KEYS, free_keys)


def as_games(entries: Iterable[Entry]) -> Iterator[str]:
    return map(FileWriter().add, (entry.game.stated_record() for entry in entries))


def split(entries: Iterable[Entry], folder: str, force: bool) -> None:
    make_folder(folder)
    for number, entry in enumerate(entries, 1):
        write_file(os.path.join(folder, f"{number:06}.sco"), as_games([entry]), force)


def as_site(entries: Iterable[Entry], asked: list[str], folder: str, force: bool) -> None:
    from scorpion_cli.render.pages.game_page import page

    def rows() -> Iterator[game_list.Row]:
        for number, entry in enumerate(entries, 1):
            name = f"{number:06}.html"
            write_file(os.path.join(folder, name), page(entry.game, 0, reveal=False), force)
            yield entry.row() | {"page": name}

    make_folder(folder)
    write_file(os.path.join(folder, "index.html"), game_list.index_page(rows(), asked), force)
