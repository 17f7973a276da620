"""Text that may be larger than memory, held back until it is known to be wanted."""

from collections.abc import Iterator
from hashlib import sha256
from tempfile import SpooledTemporaryFile

_BLOCK = 1 << 16


class Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BLOCK, "w+", encoding="utf-8", newline="")  # noqa: SIM115
        self.hash = sha256()

    def add(self, text: str) -> None:
        self._file.write(text)
        self.hash.update(text.encode())

    def blocks(self) -> Iterator[str]:
        self._file.seek(0)
        return iter(lambda: self._file.read(_BLOCK), "")

    def lines(self) -> Iterator[str]:
        self._file.seek(0)
        return iter(self._file)

    def close(self) -> None:
        self._file.close()
