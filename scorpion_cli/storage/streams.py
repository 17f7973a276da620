"""Pipes and devices: they are written to, never replaced."""

import errno
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, TextIO

from notation.language import _
from notation.syntax.escapes import visible_lines

_WAIT_SECONDS = 3.0  # for the other end of a named pipe
_MAX_LINKS = 40


def is_stream(path: str) -> bool:
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or _descriptor(path) is not None


def open_stream(path: str, patiently: bool = False) -> TextIO:
    """A named pipe with no reader is waited for: a moment, or `patiently` as a shell would."""
    if (own := _descriptor(path)) is not None:
        descriptor = os.dup(own)  # opening it anew would lose its place in a file such as a log
    elif patiently or not _is_named_pipe(path):
        descriptor = os.open(path, os.O_WRONLY | os.O_APPEND)
    else:
        descriptor = _open_once_read(path)
    return open(descriptor, "w", encoding="utf-8", errors="backslashreplace", newline="")


def write_stream(stream: TextIO, texts: Iterable[str]) -> None:
    stream.writelines(map(visible_lines, texts) if stream.isatty() else texts)
    stream.flush()


def open_to_read(path: str, patiently: bool) -> tuple[BinaryIO, bytes]:
    """A file to read, and any bytes taken from it while waiting for a named pipe's writer."""
    if patiently or not _is_named_pipe(path) or _descriptor(path) is not None:
        return open(path, "rb"), b""
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    first = b""
    with suppress(BlockingIOError):  # a writer is there, and has not written yet
        for _waited in _waits():
            if first := os.read(descriptor, 1):
                break
        else:
            os.close(descriptor)
            raise OSError(errno.ENXIO, _("no program writes to this pipe"))
    os.set_blocking(descriptor, True)
    return open(descriptor, "rb"), first


def _open_once_read(path: str) -> int:
    for _waited in _waits():
        try:
            descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
            os.set_blocking(descriptor, True)
            return descriptor
        except OSError as error:
            if error.errno != errno.ENXIO:  # which means that no reader is there yet
                raise
    raise OSError(errno.ENXIO, _("no program reads from this pipe"))


def _waits() -> Iterator[None]:
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(0.02)


def _is_named_pipe(path: str) -> bool:
    return os.name == "posix" and stat.S_ISFIFO(os.stat(path).st_mode)


def _descriptor(path: str) -> int | None:
    """Which open file of this program a name such as `/dev/stdout` stands for."""
    own = "/dev/fd", f"/proc/{os.getpid()}/fd"
    for _link in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        if re.fullmatch("[0-9]{1,9}", name) and os.path.realpath(folder) in own:
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
