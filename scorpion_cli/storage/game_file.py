"""The file that grows with a game: a move rewrites no more than that game's end."""

import os
from collections.abc import Callable
from contextlib import suppress

from scorpion_cli.storage.files import (
    ChangedError,
    Stamp,
    overwrite,
    replace_file,
    stamp,
    unchanged,
    writing,
)

_PAGE_BYTES = 4096


class GameFile:
    """A file of games whose last is still being played. Only that one is ever written again.

    If another program has changed the file, it is left alone, and all the games go to a new one.
    """

    def __init__(self, path: str, seen: Stamp | None, name_beside: Callable[[], str]) -> None:
        """`seen` is the stamp of a file that may be replaced. `name_beside` names the new one."""
        self.path = path
        self._seen = seen
        self._name_beside = name_beside
        self._earlier = bytearray()  # the games before the last
        self._last: bytes | None = None  # what follows them in the file; None before it is ours

    @property
    def is_written(self) -> bool:
        return self._last is not None

    @property
    def is_as_we_left_it(self) -> bool:
        return stamp(self.path) == self._seen

    def write(self, last: bytes) -> None:
        """Make this the file's last game."""
        try:
            if last != self._last:
                self._change(last)
            self._last = last
        except ChangedError:
            self._write_beside(last)

    def finish_game(self, last: bytes) -> None:
        """As `write`, and another game follows. If this one fails, the next write has it too."""
        try:
            self.write(last)
        finally:
            self._earlier += last
            self._last = b"" if self._last == last else None

    def close(self, insist: bool) -> None:
        """Flush the file. If another program has replaced the games, `insist` saves them beside."""
        if self._last is None:
            return
        try:
            with writing(self.path), unchanged(self.path, self._seen) as file:
                os.fsync(file.fileno())
        except ChangedError:
            if insist and not self._starts_with(self._earlier + self._last):
                self._write_beside(self._last)

    def _change(self, last: bytes) -> None:
        old, start = self._last or b"", len(self._earlier)
        same = min(len(old), len(last))
        if old[:same] != last[:same]:
            same = next(at for at in range(same) if old[at] != last[at])
        # A kill could cut a long write short. So the whole file is replaced instead, unless the
        # earlier games would make that cost more than this one does.
        is_long = same < len(last) and len(old) - same > max(_PAGE_BYTES, start)
        if self._last is None or is_long:
            self._seen = replace_file(self.path, [bytes(self._earlier), last], self._seen)
            return
        with writing(self.path), unchanged(self.path, self._seen) as file:
            file.seek(start)
            if file.read() != old:  # a stamp can miss a change within one tick of the clock
                raise ChangedError(self.path)
            try:
                overwrite(file, start + same, last[same:])
            finally:
                self._seen = stamp(file.fileno())

    def _write_beside(self, last: bytes) -> None:
        self.path, self._seen, self._last = self._name_beside(), None, None
        self.write(last)

    def _starts_with(self, content: bytearray) -> bool:
        if os.path.isfile(self.path):
            with suppress(OSError), open(self.path, "rb") as file:
                return file.read(len(content)) == content
        return False
