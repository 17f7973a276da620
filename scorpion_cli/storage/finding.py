"""Finding the files of games under a folder."""

import os
from collections.abc import Iterator

from notation import ScorpionError
from notation.language import _, ngettext
from scorpion_cli.storage.failures import Tell, cannot_read
from scorpion_cli.storage.streams import is_stream

YAML_EXTENSIONS = (".yaml", ".yml")
_GAME_EXTENSIONS = (".sco", *YAML_EXTENSIONS)


def files_under(top: str, tell: Tell) -> Iterator[str | ScorpionError]:
    """Yield the files with the extension of a game, at any depth and in a stable order.

    Before them comes an error for each folder that cannot be read.
    """
    faults: list[OSError] = []
    paths: list[str] = []
    for folder, _folders, names in os.walk(top, onerror=faults.append):
        paths += [os.path.join(folder, name) for name in names]
    _tell_of_pysolfc_saves(paths, top, tell)
    for fault in faults:
        yield cannot_read(fault.filename, fault)
    game_paths = [path for path in paths if path.lower().endswith(_GAME_EXTENSIONS)]
    game_paths.sort(key=lambda path: path.split(os.sep))
    for path in game_paths:
        if not is_passed_over(path, tell):
            yield path


def _tell_of_pysolfc_saves(paths: list[str], top: str, tell: Tell) -> None:
    # PySolFC is another solitaire program, and `.pso` is the extension of its saved games.
    saves = [path for path in paths if path.lower().endswith(".pso")]
    if saves:
        message = ngettext(
            "{count} PySolFC save under {folder} is passed over; name it to read it",
            "{count} PySolFC saves under {folder} are passed over; name them to read them",
            len(saves),
            folder=top,
        )
        tell(message)


def is_passed_over(path: str, tell: Tell) -> bool:
    """Whether a path that was found in a folder is a pipe or a device. If so, the user is told.

    Reading one could block for ever, so it is read only if the user names it.
    """
    if not is_stream(path):
        return False
    tell(_("{file} is passed over: it is a pipe or a device", file=path))
    return True
