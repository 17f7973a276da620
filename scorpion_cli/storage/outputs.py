"""Where a user has told a command to put its results: a file, or a folder of files."""

import os
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from notation.errors import bad_call
from notation.language import _
from scorpion_cli.storage.errors import writing
from scorpion_cli.storage.files import (
    identity,
    make_folder,
    put_file,
    refuse_a_pysolfc_save,
    refuse_to_overwrite,
    signals_held,
    stamp,
    unchanged,
    write_at,
)
from scorpion_cli.storage.streams import is_stream, open_stream, write_stream

_BLOCK_SIZE = 1 << 16


def encoded(text: str) -> bytes:
    """A file's name may hold bytes that are no UTF-8. They are spelled out, as on a terminal."""
    return text.encode(errors="backslashreplace")


class OutputFile:
    """Made before the work starts: only the bytes that are there by then may be replaced."""

    def __init__(self, path: str, force: bool) -> None:
        refuse_a_pysolfc_save(path)
        if not force:
            refuse_to_overwrite(path)
        self.path, self._seen = path, stamp(path)

    def write(self, texts: Iterable[str], patiently: bool = True) -> None:
        """A file gets all of the texts or, if they end in an error, none."""
        if is_stream(self.path):
            with writing(self.path), open_stream(self.path, patiently) as stream:
                write_stream(stream, texts)
        else:
            put_file(self.path, map(encoded, texts), self._seen)

    def write_each(self, texts: Iterator[str]) -> None:
        """As `write` for the first text. Each later one is added as it comes, if it fits whole."""
        if is_stream(self.path):
            self.write(texts)
            return
        seen = put_file(self.path, map(encoded, islice(texts, 1)), self._seen)
        for text in texts:
            with writing(self.path), unchanged(self.path, seen) as file, signals_held():
                end = file.seek(0, os.SEEK_END)
                try:
                    write_at(file, end, encoded(text))
                except OSError:
                    file.truncate(end)
                    raise
                seen = stamp(file.fileno())


class OutputFolder:
    """Its files wait in a temporary folder, so that none is written unless all may be."""

    def __init__(self, path: str, force: bool, inputs: Callable[[], Container[object]]) -> None:
        """`inputs` gives the `identity` of each file that is being read."""
        from tempfile import TemporaryDirectory

        self.path, self._force, self._inputs = path, force, cache(inputs)
        self._files: dict[str, OutputFile] = {}
        self.writes_at_once = False  # for a new folder, in which nothing can be in the way
        with writing(path):
            self._waiting = TemporaryDirectory()

    def add(self, name: str, texts: Iterable[str]) -> None:
        path = os.path.join(self.path, name)
        if self._is_input(path):
            message = _("{file} would be written over, and it is being read", file=path)
            raise bad_call(message, _("name another folder"))
        if self.writes_at_once:
            make_folder(self.path)
            OutputFile(path, self._force).write(texts)
            return
        self._files[name] = OutputFile(path, self._force)
        with writing(self.path), Path(self._waiting.name, name).open("wb") as file:
            file.writelines(map(encoded, texts))

    def old_text(self, name: str) -> str:
        with writing(self.path):
            path = Path(self.path, name)
            return path.read_bytes().decode(errors="replace") if path.is_file() else ""

    def write(self, removing: Container[str] = ()) -> list[str]:
        """Write all that was added, and give the names of the older files that are left."""
        if not self._files:
            return []
        make_folder(self.path)
        with writing(self.path):
            for name, file in self._files.items():
                file.write([Path(self._waiting.name, name).read_bytes().decode()])
            older = sorted(set(os.listdir(self.path)) - set(self._files))
            for path in (Path(self.path, name) for name in older if name in removing):
                if not self._is_input(str(path)):
                    path.unlink()
        return [name for name in older if name not in removing]

    def _is_input(self, path: str) -> bool:
        return os.path.exists(path) and identity(path) in self._inputs()

    def close(self) -> None:
        self._waiting.cleanup()


class Spool:
    """Text that may be larger than memory, held back until it is known to be wanted."""

    def __init__(self) -> None:
        from hashlib import sha256
        from tempfile import SpooledTemporaryFile

        self._file = SpooledTemporaryFile(_BLOCK_SIZE, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self.hash = sha256()

    def add(self, text: str) -> None:
        self._file.write(text)
        self.hash.update(text.encode())

    def blocks(self) -> Iterator[str]:
        self._file.seek(0)
        return iter(lambda: self._file.read(_BLOCK_SIZE), "")

    def lines(self) -> Iterator[str]:
        self._file.seek(0)
        return iter(self._file)

    def close(self) -> None:
        self._file.close()
