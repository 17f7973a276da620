"""Writing a folder with a file for each game, as for `--split` or a site of HTML pages."""

import os
from collections.abc import Container, Iterable
from pathlib import Path

from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli.storage.failures import writing
from scorpion_cli.storage.files import claim, encoded, make_folder
from scorpion_cli.storage.replacing import replace_file
from scorpion_cli.storage.signals import signals_held
from scorpion_cli.storage.stamps import Stamp, identity


def write_folder(
    path: str,
    files: Iterable[tuple[str, Iterable[str]]],
    force: bool,
    inputs: Container[object],
    withdrawn: Container[str] = (),
) -> list[str]:
    """Write files into a folder, and give the names of the older files that are left beside them.

    `files` gives each file's name and texts. `inputs` holds the `identity` of each file that is
    being read, and none of those is overwritten or removed. Any other older file is removed if
    its name is among the `withdrawn`.

    The new files wait in a temporary folder until the last is made, so a command that is stopped or
    refused leaves the folder as it was.
    """
    from tempfile import TemporaryDirectory

    stamps: dict[str, Stamp | None] = {}
    with writing(path), TemporaryDirectory() as temporary:
        for name, texts in files:
            target = os.path.join(path, name)
            _refuse_an_input(target, inputs)
            stamps[name] = claim(target, force)
            with open(os.path.join(temporary, name), "wb") as file:
                file.writelines(map(encoded, texts))
        if not stamps:
            return []
        with signals_held():
            make_folder(path)
            for name, seen in stamps.items():
                content = Path(temporary, name).read_bytes()
                replace_file(os.path.join(path, name), [content], seen)
            older = sorted(set(os.listdir(path)) - set(stamps))
            for name in older:
                target = os.path.join(path, name)
                if name in withdrawn and identity(target) not in inputs:
                    os.remove(target)
    return [name for name in older if name not in withdrawn]


def _refuse_an_input(target: str, inputs: Container[object]) -> None:
    if identity(target) in inputs:
        message = _("{file} would be written over, and it is being read", file=target)
        raise bad_call(message, _("name another folder"))
