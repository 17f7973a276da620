"""The one place that prints results and errors, and that turns errors into exit statuses."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from itertools import groupby
from operator import itemgetter
from typing import TextIO

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _
from notation.syntax.escapes import visible, visible_lines
from scorpion_cli.render.error_text import error_text
from scorpion_cli.render.json_lines import Object, error_object, json_line
from scorpion_cli.storage.failures import system_error

# Inside `printed_after`, each text waits here with its stream. At any other time this is None.
_waiting: list[tuple[TextIO, str]] | None = None


class Status(IntEnum):
    """The program's exit status."""

    DONE = 0
    REFUSED = 1
    """A file or a move was refused."""
    BAD_CALL = 2
    """The command line is wrong, or a file cannot be opened or written."""
    NO = 3
    """The answer is no: for example, there is no win, or no game was found."""
    UNDECIDED = 4
    """A search was given up."""
    OWN_FAULT = 70
    """Scorpion itself has a fault."""
    INTERRUPTED = 130
    READER_GONE = 141
    """Whoever read the output has closed the pipe."""

    def then(self, other: "Status") -> "Status":
        """Combine two statuses: give the lowest one other than 0, or 0 if both are 0."""
        if self is Status.DONE:
            return other
        if other is Status.DONE:
            return self
        return min(self, other)


class ReaderGone(Exception):
    """The output's reader has closed the pipe. This is not an OSError, as Typer catches those."""


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and _has_console(stream)


def _has_console(stream: TextIO) -> bool:
    """Whether the stream is a real console. On Windows `isatty` is true for `NUL` too."""
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return True


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


class Styled(str):
    """Text that holds our own escape codes and nothing from a user, so a terminal may obey it."""


def write(text: str, end: str = "\n") -> None:
    """Print a result, and flush it at once, since a program may be waiting for it.

    The text may come from a file. So on a terminal its control characters are escaped, unless
    it is `Styled`.
    """
    if not (isinstance(text, Styled) or text.isprintable()) and is_terminal(sys.stdout):
        text = visible_lines(text)
    _put(sys.stdout, text + end)


def write_wrapped(text: str) -> None:
    """Print a result. On a terminal, a long line is broken between its words."""
    if is_terminal(sys.stdout):
        import shutil
        import textwrap

        width = shutil.get_terminal_size().columns
        text = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
    write(text)


def write_object(value: Object) -> None:
    write(json_line(value), end="")


def aside(text: str) -> None:
    """Print a line to standard error."""
    _put(sys.stderr, text + "\n")


def notice(text: str) -> None:
    aside("scorpion: " + _("note: {message}", message=visible(text)))


def warn(text: str) -> None:
    aside("scorpion: " + _("warning: {message}", message=visible(text)))


def report(error: ScorpionError, as_json: bool = False, about: Object | None = None) -> Status:
    """Print the error, and give its exit status. `about` holds further keys for the JSON line."""
    if as_json:
        write_object((about or {}) | error_object(error))
    else:
        aside("\n".join(map(error_text, [error, *error.others])))
    statuses = {"bad-call": Status.BAD_CALL, "none-found": Status.UNDECIDED}
    return statuses.get(error.code, Status.REFUSED)


@contextmanager
def printed_after(save: Callable[[], None]) -> Iterator[None]:
    """What the block prints waits until `save` has run, and is dropped if that fails."""
    global _waiting
    _waiting = []
    try:
        yield
    finally:
        waiting = _waiting
        _waiting = None
        save()
        for stream, entries in groupby(waiting, key=itemgetter(0)):
            _put(stream, "".join(text for _stream, text in entries))


def _put(stream: TextIO, text: str) -> None:
    if _waiting is not None:
        _waiting.append((stream, text))
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        abandon(stream)
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
            raise ReaderGone from None
        if stream is not sys.stderr:
            message = _("cannot write the output: {cause}", cause=system_error(error))
            raise bad_call(message) from None


def abandon(stream: TextIO) -> None:
    """Redirect a failed stream to the null device, or Python's flush at exit would fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
