"""A file that grows while some work goes on, and keeps what it has if that is cut short."""

import errno
import os
from collections.abc import Iterator
from typing import BinaryIO

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.storage.errors import writing
from scorpion_cli.storage.files import lock, refuse_to_overwrite
from scorpion_cli.storage.streams import is_stream, open_stream

_LONGEST_LINE = 1 << 16


class LogFile:
    def __init__(self, path: str, force: bool, resume: bool = False) -> None:
        self.path = path
        self.torn_line = ""
        self._end = 0
        self._must_cut = False
        if is_stream(path):
            with writing(path):
                self._file: BinaryIO = open_stream(path, patiently=True).detach()  # type: ignore[attr-defined]
            return
        if not (force or resume):
            refuse_to_overwrite(path)
        with writing(path):
            self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
            if not lock(self._file):
                self._file.close()
                raise ScorpionError("bad-call", _("another program is writing {file}", file=path))
        self._must_cut = True  # not before there is something to write

    def whole_lines(self) -> Iterator[str]:
        """What it holds. A last line with no end is the work of a kill, and will be cut off."""
        rest, self._end = b"", 0
        self._file.seek(0)
        while data := self._file.read(1 << 16):
            *lines, rest = (rest + data).split(b"\n")
            for line in [*lines, *([rest] if len(rest) > _LONGEST_LINE else [])]:
                self._end += len(line) + 1
                yield line.decode(errors="replace") + "\n"
        self.torn_line = rest.decode(errors="replace")

    def add(self, text: str) -> None:
        with writing(self.path):
            if self._must_cut:
                self._file.truncate(self._end)
                self._must_cut = False
            data = text.encode()
            if (written := self._file.write(data)) != len(data):
                self._file.truncate(self._file.tell() - written)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            self._file.flush()

    def close(self) -> None:
        with writing(self.path):
            self._file.close()
