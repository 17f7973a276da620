"""A place for the rows of a long list to wait, so that they need not be held in memory."""

import json
from collections.abc import Iterator
from typing import IO

from scorpion_cli.collection.keys import Row
from scorpion_cli.render.json_lines import json_line


class Spool:
    """Rows that wait in a file, since a table's columns are known only after its last row.

    Once all are added, they can be gone through any number of times.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.is_empty = True

    def add(self, row: Row) -> None:
        self._file.write(json_line(row).encode())
        self.is_empty = False

    def __iter__(self) -> Iterator[Row]:
        self._file.seek(0)
        return map(json.loads, self._file)
