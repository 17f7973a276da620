"""Folders: the files of games under one, and writing one with a file for each game."""

import os
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path

from notation import ScorpionError
from notation.errors import bad_call
from notation.language import _, ngettext
from scorpion_cli.storage.files import (
    cannot_read,
    claim,
    encoded,
    identity,
    is_stream,
    make_folder,
    replace_file,
    signals_held,
    writing,
)

YAML_EXTENSIONS = (".yaml", ".yml")


def files_under(top: str, tell: Callable[[str], None]) -> Iterator[str | ScorpionError]:
    """The files with the extension of a game, at any depth and in a stable order."""
    faults: list[OSError] = []
    walk = os.walk(top, onerror=faults.append)
    files = [os.path.join(folder, name) for folder, _folders, names in walk for name in names]
    paths = [path for path in files if path.lower().endswith((".sco", *YAML_EXTENSIONS))]
    if saves := sum(path.lower().endswith(".pso") for path in files):
        message = ngettext(
            "{count} PySolFC save under {folder} is passed over; name it to read it",
            "{count} PySolFC saves under {folder} are passed over; name them to read them",
            saves,
            folder=top,
        )
        tell(message)
    yield from (cannot_read(fault.filename, fault) for fault in faults)
    paths.sort(key=lambda path: path.split(os.sep))
    yield from (path for path in paths if not is_passed_over(path, tell))


def is_passed_over(path: str, tell: Callable[[str], None]) -> bool:
    """Whether it is a pipe or a device: reading one that nobody named could wait for ever."""
    if is_special := is_stream(path):
        tell(_("{file} is passed over: it is a pipe or a device", file=path))
    return is_special


def write_folder(
    path: str,
    files: Iterable[tuple[str, Iterable[str]]],
    force: bool,
    inputs: Container[object],
    withdrawn: Container[str] = (),
) -> list[str]:
    """Write each name's texts, remove the `withdrawn` names, and give the older names left.

    `inputs` holds the `identity` of each file that is being read. The files wait elsewhere until
    the last is made, so a run that is stopped or refused leaves the folder as it was.
    """
    from tempfile import TemporaryDirectory

    seen = {}
    with writing(path), TemporaryDirectory() as waiting:
        for name, texts in files:
            if identity(target := os.path.join(path, name)) in inputs:
                message = _("{file} would be written over, and it is being read", file=target)
                raise bad_call(message, _("name another folder"))
            seen[name] = claim(target, force)
            with open(os.path.join(waiting, name), "wb") as file:
                file.writelines(map(encoded, texts))
        if not seen:
            return []
        with signals_held():
            make_folder(path)
            for name, stamp in seen.items():
                replace_file(os.path.join(path, name), [Path(waiting, name).read_bytes()], stamp)
            older = sorted(set(os.listdir(path)) - set(seen))
            for target in (os.path.join(path, name) for name in older if name in withdrawn):
                if identity(target) not in inputs:
                    os.remove(target)
    return [name for name in older if name not in withdrawn]
