"""A file that grows while some work goes on, and keeps what it has if that is cut short."""

import errno
import os
from collections.abc import Iterator
from typing import BinaryIO

from notation.errors import bad_call
from notation.language import _
from scorpion_cli.storage.errors import writing
from scorpion_cli.storage.files import lock, refuse_a_pysolfc_save, refuse_to_overwrite
from scorpion_cli.storage.outputs import encoded
from scorpion_cli.storage.streams import is_stream, open_stream

_MAX_ROW_BYTES = 1 << 16


class LogFile:
    def __init__(self, path: str, force: bool, resume: bool = False) -> None:
        self.path = path
        self.torn_row = b""
        self._end = 0
        is_file = not is_stream(path)
        self._must_cut = is_file  # what it holds is cut off only once there is something to write
        refuse_a_pysolfc_save(path)
        if not (force or resume):
            refuse_to_overwrite(path)
        with writing(path):
            if not is_file:
                self._file: BinaryIO = open_stream(path, patiently=True).detach()  # type: ignore[attr-defined]
                return
            self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
            if not lock(self._file):
                self._file.close()
                raise bad_call(_("another program is writing {file}", file=path))

    def whole_rows(self, is_csv: bool) -> Iterator[bytes]:
        """The file's rows. A last one that a kill cut short is left in `torn_row`."""
        self._file.seek(0)
        lines = open(self._file.fileno(), "rb", closefd=False)  # noqa: SIM115
        while line := lines.readline(_MAX_ROW_BYTES):
            row = self.torn_row = self.torn_row + line
            is_in_quotes = is_csv and row.count(b'"') % 2  # a cell may hold a line end
            if (row.endswith(b"\n") and not is_in_quotes) or len(row) >= _MAX_ROW_BYTES:
                self._end, self.torn_row = self._end + len(row), b""
                yield row

    def add(self, text: str) -> None:
        with writing(self.path):
            if self._must_cut:
                self._file.truncate(self._end)
                self._must_cut = False
            data = encoded(text)
            if (written := self._file.write(data)) != len(data):
                self._file.truncate(self._file.tell() - written)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            self._file.flush()

    def close(self) -> None:
        with writing(self.path):
            self._file.close()
