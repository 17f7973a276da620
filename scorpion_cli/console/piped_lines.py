"""The lines of standard input, which may come one by one from a program or all at once."""

from collections import deque
from typing import NamedTuple

from notation import ScorpionError
from notation.reading.decoding import read_chunks, read_lines
from scorpion_cli.collection.source import STDIN_NAME, standard_input


class PipedLine(NamedTuple):
    number: int
    text: str


class PipedLines:
    def __init__(self, encoding: str | None = None) -> None:
        self._batches = read_lines(read_chunks(standard_input()), encoding)
        self._waiting: deque[str] = deque()
        self._taken = 0

    def take(self, most: int) -> list[PipedLine]:
        """Wait for a line, and give it with any that have already arrived, up to `most` in all.

        At the end of the input the list is empty.
        """
        self._wait_for_a_line()
        lines: list[PipedLine] = []
        while self._waiting and len(lines) < most:
            self._taken += 1
            lines.append(PipedLine(self._taken, self._waiting.popleft()))
        return lines

    def _wait_for_a_line(self) -> None:
        try:
            while not self._waiting:
                batch = next(self._batches, None)
                if batch is None:
                    return
                self._waiting += batch
        except ScorpionError as error:
            raise error.at(file=STDIN_NAME) from None
