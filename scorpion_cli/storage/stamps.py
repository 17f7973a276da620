"""Telling whether another program has written a file, so that its work is never overwritten.

A file's stamp is its inode, size and time of last change, so a write changes it. Code that reads a
file takes its stamp, and passes that in when it writes. Such a stamp is always called `seen`, and
it is None if there was no file.

    seen = stamp("game.sco")
    ...
    with unchanged("game.sco", seen) as file:    # This raises if the stamp is another by now.
        ...
"""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from scorpion_cli.storage.failures import ChangedError


class Stamp(NamedTuple):
    inode: int
    size: int
    modified_ns: int


def stamp(file: str | int) -> Stamp | None:
    """Give the stamp of a path or of an open descriptor, or None if there is no such file."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def identity(file: str | int) -> tuple[int, int] | None:
    """Give a value that all names of one file share, or None for anything but an ordinary file."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return status.st_dev, status.st_ino


@contextmanager
def unchanged(path: str, seen: Stamp | None) -> Iterator[BinaryIO]:
    """Open a file for changes, and lock other Scorpion processes out of it.

    Raises `ChangedError` if the file no longer has the stamp `seen`, or is locked already.
    """
    if stamp(path) != seen:
        raise ChangedError(path)
    with open(path, "r+b", buffering=0) as file:
        if not _try_to_lock(file):
            raise ChangedError(path)
        # Another program may have written or replaced the file just before it was locked.
        if stamp(path) != seen or stamp(file.fileno()) != seen:
            raise ChangedError(path)
        yield file


def _try_to_lock(file: BinaryIO) -> bool:
    """Give False if another program has the lock. A system with no locks relies on the stamps."""
    try:
        if sys.platform != "win32":
            os.lockf(file.fileno(), os.F_TLOCK, 0)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
