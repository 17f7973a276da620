"""Pipes and devices: they are written to, never replaced."""

import errno
import os
import re
import threading
from queue import Empty, SimpleQueue

from notation.language import _

_WAIT_SECONDS = 3.0  # for the other end of a named pipe
_MAX_LINKS = 40


def is_stream(path: str) -> bool:
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or _own_descriptor(path) is not None


def open_stream(path: str, flags: int, patiently: bool) -> int:
    """The other end of a named pipe is waited for: a moment, or `patiently` as a shell would."""
    if (own := _own_descriptor(path)) is not None:
        return os.dup(own)  # opening it anew would lose its place in a file such as a log
    opened: SimpleQueue[int | OSError] = SimpleQueue()

    def wait() -> None:
        try:
            opened.put(os.open(path, flags))
        except OSError as error:
            opened.put(error)

    threading.Thread(target=wait, daemon=True).start()
    try:
        outcome = opened.get(timeout=None if patiently else _WAIT_SECONDS)
    except Empty:
        outcome = OSError(errno.ENXIO, _("no program is at the other end of this pipe"))
    if isinstance(outcome, OSError):
        raise outcome
    return outcome


def _own_descriptor(path: str) -> int | None:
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
