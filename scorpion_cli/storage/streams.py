"""Streams: named pipes, devices, and names such as `/dev/stdout`.

A stream is written to and never replaced, and what it was sent cannot be taken back.
"""

import errno
import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from notation.language import _
from notation.syntax.escapes import visible_lines
from scorpion_cli.storage.signals import in_the_background

_SECONDS_FOR_THE_OTHER_END = 3.0
# Symbolic links may lead round in a circle, so no more than these are followed.
_MAX_LINKS = 40


def is_stream(path: str) -> bool:
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or _own_descriptor(path) is not None


def open_stream(path: str, flags: int, patiently: bool) -> int:
    """Open a stream with these flags of `os.open`, and give its descriptor.

    A named pipe opens only once a program is at its other end. This waits a few seconds for one
    or, with `patiently`, for ever, as a shell would.
    """
    own = _own_descriptor(path)
    if own is not None:
        # If it leads to a file, such as a log, opening it anew would lose the file offset.
        return os.dup(own)
    return _open_within(path, flags, None if patiently else _SECONDS_FOR_THE_OTHER_END)


def text_stream(path: str, patiently: bool) -> TextIO:
    """Open a stream for `send`. It waits as `open_stream` does."""
    descriptor = open_stream(path, os.O_WRONLY | os.O_APPEND, patiently)
    return open(descriptor, "w", encoding="utf-8", errors="backslashreplace", newline="")


def send(stream: TextIO, texts: Iterable[str]) -> None:
    """Write each text as soon as it comes. On a terminal, control characters are escaped."""
    if stream.isatty():
        texts = map(visible_lines, texts)
    for text in texts:
        stream.write(text)
        stream.flush()


def _open_within(path: str, flags: int, seconds: float | None) -> int:
    """Call `os.open` with a timeout. It has none of its own, so it runs on a thread."""
    from queue import Empty, SimpleQueue

    outcomes: SimpleQueue[int | OSError] = SimpleQueue()

    def open_the_path() -> None:
        try:
            outcomes.put(os.open(path, flags))
        except OSError as error:
            outcomes.put(error)

    in_the_background(open_the_path)
    try:
        outcome = outcomes.get(timeout=seconds)
    except Empty:
        # The thread would go on waiting, and then hold the pipe open for ever. Opening both of the
        # pipe's ends lets the thread finish now.
        with suppress(OSError):
            if stat.S_ISFIFO(os.stat(path).st_mode):
                with open(path, "r+b", buffering=0):
                    too_late = outcomes.get()
                if isinstance(too_late, int):
                    os.close(too_late)
        raise OSError(errno.ENXIO, _("no program is at the other end of this pipe")) from None
    if isinstance(outcome, OSError):
        raise outcome
    return outcome


def _own_descriptor(path: str) -> int | None:
    """Give the open descriptor of this program that a name such as `/dev/stdout` stands for."""
    descriptor_folders = ("/dev/fd", f"/proc/{os.getpid()}/fd")
    for _link in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        if re.fullmatch("[0-9]{1,9}", name) and os.path.realpath(folder) in descriptor_folders:
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
