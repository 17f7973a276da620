"""The game files in a folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.storage.errors import cannot_read
from scorpion_cli.storage.streams import is_stream

_EXTENSIONS = (".sco", ".yaml", ".yml")


def game_files(paths: Iterable[str], tell: Callable[[str], None]) -> Iterator[str | ScorpionError]:
    """The files named, and the game files under the folders named, in a stable order."""
    for path in paths:
        if path == "-" or not os.path.isdir(path):
            yield path
            continue
        is_empty = True
        for found in _files_under(path, tell):
            is_empty = False
            yield found
        if is_empty:
            yield ScorpionError(
                "bad-call", _("{folder} holds no .sco, .yaml or .yml file", folder=path)
            )


def is_among(file: str, paths: list[str]) -> bool:
    """Whether reading these files and folders would meet this file, now or once it is made."""
    for found in game_files(paths, lambda notice: None) if os.path.isfile(file) else ():
        with suppress(OSError, ValueError):
            if isinstance(found, str) and os.path.samefile(found, file):
                return True
    folders = (os.path.join(os.path.realpath(path), "") for path in paths if os.path.isdir(path))
    return file.lower().endswith(_EXTENSIONS) and os.path.realpath(file).startswith(tuple(folders))


def is_passed_over(path: str, tell: Callable[[str], None]) -> bool:
    """Reading a pipe that nobody named could wait for ever."""
    if is_stream(path):
        tell(_("{file} is passed over: it is a pipe or a device", file=path))
        return True
    return False


def _files_under(top: str, tell: Callable[[str], None]) -> Iterator[str | ScorpionError]:
    pending = [(top, True)]  # not recursive: folders may be deeper than Python's stack
    while pending:
        path, is_folder = pending.pop()
        if not is_folder:
            if path.lower().endswith(_EXTENSIONS) and not is_passed_over(path, tell):
                yield path
            continue
        try:
            with os.scandir(path) as listing:
                entries = [(entry.path, entry.is_dir(follow_symlinks=False)) for entry in listing]
        except OSError as error:
            yield cannot_read(path, error)
        else:
            pending += sorted(entries, reverse=True)
