"""Writing a command's output to the file that the user has named.

A command first calls `claim`, which refuses a file that may not be written. Otherwise it gives the
file's stamp: its inode, size and time of last change. The writers take that stamp as `seen`, and
refuse a file that has changed since. A pipe or a device is written to, and never replaced.
"""

import os
from collections.abc import Iterable, Iterator

from notation.exceptions import bad_call
from notation.language import _
from notation.reading.reader import SAVE_START_BYTES, is_pysolfc_save
from scorpion_cli.storage.failures import ChangedError, writing
from scorpion_cli.storage.replacing import overwrite, replace_file
from scorpion_cli.storage.stamps import Stamp, stamp, unchanged
from scorpion_cli.storage.streams import is_stream, send, text_stream


def claim(path: str, force: bool) -> Stamp | None:
    """Refuse a file that may not be written, or else give its stamp."""
    if os.path.isfile(path) and not is_stream(path):
        # Even `--force` spares a game saved by the solitaire program PySolFC, since that program
        # could not open the record that replaced it.
        if _holds_a_pysolfc_save(path):
            message = _("{file} is a PySolFC save, and is left as it is", file=path)
            raise bad_call(message, _("export -o game.sco makes a record of it"))
        if not force:
            raise bad_call(_("{file} exists already", file=path), _("--force overwrites it"))
    return stamp(path)


def _holds_a_pysolfc_save(path: str) -> bool:
    try:
        with open(path, "rb") as file:
            return is_pysolfc_save(file.read(SAVE_START_BYTES))
    except OSError:
        return False


def encoded(text: str) -> bytes:
    """Give a text as UTF-8.

    A file's name in the text may hold bytes that are not valid UTF-8. They are written as backslash
    escapes, as they are on a terminal.
    """
    return text.encode(errors="backslashreplace")


def write_texts(path: str, texts: Iterable[str], seen: Stamp | None) -> None:
    """Write all of the texts to a file or, if producing one raises an error, none of them."""
    if is_stream(path):
        with writing(path), text_stream(path, patiently=True) as stream:
            send(stream, texts)
    else:
        replace_file(path, map(encoded, texts), seen)


def write_each(path: str, texts: Iterator[str], seen: Stamp | None, keep: int = 0) -> None:
    """Add each text to a file as soon as it comes, after the file's first `keep` bytes.

    A text for which the disk has no room is not written even in part.
    """
    if is_stream(path):
        write_texts(path, texts, seen)
        return
    if not keep:
        # An earlier output stays as it is until there is a first text to replace it.
        first_text = next(texts, None)
        if first_text is None:
            return
        first_bytes = encoded(first_text)
        seen = replace_file(path, [first_bytes], seen)
        keep = len(first_bytes)
    with writing(path), unchanged(path, seen) as file:
        file.truncate(keep)
        seen = stamp(file.fileno())
        for text in texts:
            if stamp(path) != seen:
                raise ChangedError(path)
            end = file.seek(0, os.SEEK_END)
            overwrite(file, end, encoded(text))
            seen = stamp(file.fileno())


def make_folder(path: str, mode: int = 0o777) -> None:
    with writing(path):
        os.makedirs(path, mode, exist_ok=True)
