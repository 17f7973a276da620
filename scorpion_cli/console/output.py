"""The one place that prints results and errors, and that turns errors into exit statuses."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from itertools import groupby
from operator import itemgetter
from typing import TextIO

from notation import ScorpionError
from notation.errors import bad_call
from notation.language import _
from notation.syntax.escapes import visible, visible_lines
from scorpion_cli.render.json_lines import Object, error_object, json_line
from scorpion_cli.render.text import error_text
from scorpion_cli.storage.files import system_error

_waiting: list[tuple[TextIO, str]] | None = None  # see `printed_after`


class Status(IntEnum):
    DONE = 0
    REFUSED = 1
    BAD_CALL = 2
    NO = 3
    UNDECIDED = 4
    OWN_FAULT = 70
    INTERRUPTED = 130
    READER_GONE = 141

    def then(self, other: "Status") -> "Status":
        """Over several games the lowest status other than 0 stands."""
        return min(self, other) if self and other else self or other


class ReaderGone(Exception):
    """Whoever read the output has closed the pipe. Not an OSError, which Typer would take."""


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and _has_console(stream)


def _has_console(stream: TextIO) -> bool:
    """On Windows `NUL` too says that it is a terminal."""
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return True


def is_interactive() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


class Styled(str):
    """Text with our own escape codes in it, and none of a user's text."""


def write(text: str, end: str = "\n") -> None:
    """A result, flushed at once: a program may be waiting for it.

    It may hold a file's text, which a terminal must not obey, unless it is `Styled`.
    """
    if not (isinstance(text, Styled) or text.isprintable()) and is_terminal(sys.stdout):
        text = visible_lines(text)
    _put(sys.stdout, text + end)


def write_wrapped(text: str) -> None:
    """As `write`, but on a terminal a long line is broken between its words."""
    if is_terminal(sys.stdout):
        import shutil
        import textwrap

        width = shutil.get_terminal_size().columns
        text = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
    write(text)


def write_object(value: Object) -> None:
    write(json_line(value), end="")


def aside(text: str) -> None:
    """Words that are no result, where the results take standard output."""
    _put(sys.stderr, text + "\n")


def notice(text: str) -> None:
    aside("scorpion: " + _("note: {message}", message=visible(text)))


def warn(text: str) -> None:
    aside("scorpion: " + _("warning: {message}", message=visible(text)))


def report(error: ScorpionError, as_json: bool = False, about: Object | None = None) -> Status:
    """`about` is further keys for the JSON line."""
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
        waiting, _waiting = _waiting, None
        save()
        for stream, texts in groupby(waiting, itemgetter(0)):
            _put(stream, "".join(map(itemgetter(1), texts)))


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
        if isinstance(error, BrokenPipeError) or error.errno == 22:
            raise ReaderGone from None
        if stream is not sys.stderr:
            message = _("cannot write the output: {cause}", cause=system_error(error))
            raise bad_call(message) from None


def abandon(stream: TextIO) -> None:
    """Send a failed stream nowhere: Python flushes it again at exit, and would print the fault."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
