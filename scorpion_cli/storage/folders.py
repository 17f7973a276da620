"""The game files in a folder."""

import os
from collections.abc import Callable, Iterator

from notation.errors import ScorpionError
from notation.language import _, ngettext
from scorpion_cli.storage.errors import cannot_read
from scorpion_cli.storage.streams import is_stream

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
