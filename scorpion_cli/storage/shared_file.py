"""A file that is changed a few bytes at a time, and that other programs may write too."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from scorpion_cli.storage.errors import ChangedError, writing
from scorpion_cli.storage.files import Stamp, put_file, signals_held, stamp, unchanged, write_at

# A write of this much is not cut short by a kill, so it can be made in place.
PAGE_BYTES = 4096


class SharedFile:
    """If the file is found changed, it is left alone, and all of its content goes to a new one."""

    def __init__(self, path: str, seen: Stamp | None, name_beside: Callable[[], str]) -> None:
        """`seen` is the stamp of a file that may be replaced. `name_beside` names the new one."""
        self.path = path
        self.content = bytearray()
        self._seen = seen
        self._name_beside = name_beside

    def set_tail(self, offset: int, data: bytes) -> None:
        """Make `data` all that follows `offset`."""
        # A short file is taken over and changed in place, for a program that holds it open.
        seen = self._seen
        if not self.content and seen and seen[1] <= PAGE_BYTES and stamp(self.path) == seen:
            with writing(self.path), open(self.path, "rb") as file:
                self.content = bytearray(file.read(seen[1]))
        old = bytes(self.content[offset:])
        same = min(len(old), len(data))
        if old[:same] != data[:same]:
            same = next(at for at in range(same) if old[at] != data[at])
        offset, old, data = offset + same, old[same:], data[same:]
        if not self.content or (data and len(old) > PAGE_BYTES):
            self._put(bytes(self.content[:offset]) + data)
        elif old or data:
            self._change(offset, old, data)

    def patch(self, offset: int, data: bytes) -> None:
        """Overwrite as many bytes as there are in `data`."""
        self._change(offset, bytes(self.content[offset : offset + len(data)]), data)

    def close(self, insist: bool) -> None:
        """Flush the file. If another program has replaced the content, `insist` saves it beside."""
        try:
            with writing(self.path), unchanged(self.path, self._seen) as file:
                os.fsync(file.fileno())
        except ChangedError:
            if insist and not self._starts_with(bytes(self.content)):
                self._put_beside(bytes(self.content))

    def _change(self, offset: int, old: bytes, data: bytes) -> None:
        try:
            with (
                writing(self.path),
                unchanged(self.path, self._seen) as file,
                # Open as long as the other, since closing either would give up the lock.
                open(self.path, "ab", buffering=0) as end,
                signals_held(),
            ):
                file.seek(offset)
                if file.read(len(old)) != old:  # a stamp can miss a change within one clock tick
                    raise ChangedError(self.path)
                try:
                    self._write(file, end, offset, old, data)
                    self.content[offset : offset + len(old)] = data
                finally:
                    now = stamp(file.fileno())
                    # With the size that is expected, a write that slipped in is noticed next time.
                    self._seen = now and (now[0], len(self.content), now[2])
        except ChangedError:
            changed = self.content[:offset] + data + self.content[offset + len(old) :]
            self._put_beside(bytes(changed))

    def _write(self, file: BinaryIO, end: BinaryIO, offset: int, old: bytes, data: bytes) -> None:
        """Each step leaves a valid file, since blank lines may stand anywhere."""
        if len(data) > len(old):  # a full disk is met before anything is overwritten
            self._append(end, b"\n" * (len(data) - len(old)) if old else data)
        if old and data:
            write_at(file, offset, data.ljust(len(old), b"\n"))
        if len(data) < len(old):
            if file.seek(0, os.SEEK_END) != len(self.content):
                raise ChangedError(self.path)
            file.truncate(offset + len(data))

    def _append(self, end: BinaryIO, data: bytes) -> None:
        """The system itself puts the bytes after any that another program has just added."""
        written = end.write(data)
        if written == len(data) and end.tell() == len(self.content) + written:
            return
        if end.tell() == os.fstat(end.fileno()).st_size:
            end.truncate(end.tell() - written)
        if written == len(data):
            raise ChangedError(self.path)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _put(self, content: bytes) -> None:
        is_same_size = self._seen is not None and self._seen[1] == len(content)
        try:
            if not (is_same_size and self._starts_with(content)):
                self._seen = put_file(self.path, [content], self._seen)
            self.content = bytearray(content)
        except ChangedError:
            self._put_beside(content)

    def _put_beside(self, content: bytes) -> None:
        path = self._name_beside()
        try:
            self._seen = put_file(path, [content], None)
            self.path, self.content = path, bytearray(content)
        except ChangedError:  # another program has just taken that name
            self._put_beside(content)

    def _starts_with(self, content: bytes) -> bool:
        if os.path.isfile(self.path):
            with suppress(OSError), open(self.path, "rb") as file:
                return file.read(len(content)) == content
        return False
