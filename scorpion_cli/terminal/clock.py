"""The clock of a game, which stands while the program does, as after Ctrl-Z."""

import time

from scorpion_cli.storage.files import in_the_background

_TICK_SECONDS = 0.25


class Clock:
    """It counts its own ticks, since a program is not told of every way that it can be stopped."""

    def __init__(self) -> None:
        self._seconds = 0.0
        in_the_background(self._tick)

    def seconds(self) -> float:
        return self._seconds

    def _tick(self) -> None:
        while True:
            before = time.monotonic()
            time.sleep(_TICK_SECONDS)
            self._seconds += min(time.monotonic() - before, 2 * _TICK_SECONDS)
