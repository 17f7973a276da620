"""The window, which shows a screen and hands it what the player types.

Most terminals get a full screen that is redrawn in place. A dumb terminal cannot move its cursor,
so it gets one frame after another, with a plain prompt under each.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TypeVar

from rich.text import Text

from notation.language import grouped
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.full_screen import FullScreen
from scorpion_cli.terminal.keys import GAP
from scorpion_cli.terminal.screen import PROMPT, Screen, ScreenStack

Item = TypeVar("Item")

_SECONDS_BETWEEN_REPORTS = 0.25


class Window:
    # This is set by `run`.
    _screens: ScreenStack

    def __init__(self, display: Display) -> None:
        self.display = display
        self._full_screen: FullScreen | None = None

    def run(self, screen: Screen) -> None:
        """Show a screen until it is over, or the input ends. Ctrl-C raises `KeyboardInterrupt`."""
        self._screens = ScreenStack(screen)
        with suppress(EOFError), self.display.speaking():
            if self.display.is_dumb:
                self._run_frame_by_frame()
            else:
                self._full_screen = FullScreen(self.display, self._screens)
                self._full_screen.run()

    def open(self, screen: Screen) -> None:
        """Show a screen above the present one, which comes back once the new one is over."""
        self._screens.open(screen)

    def busy(self) -> AbstractContextManager[None]:
        """Run long work in this block. Keys wait unseen until it is done, but Ctrl-C stops it."""
        return self._full_screen.busy() if self._full_screen else nullcontext()

    def watch(self, words: str, items: Iterable[Item]) -> Iterator[Item]:
        """Yield the items. Inside `busy`, show these words with the count of those done so far."""
        last_report = time.monotonic()
        for done, item in enumerate(items):
            is_due = time.monotonic() > last_report + _SECONDS_BETWEEN_REPORTS
            if is_due and self._full_screen and self._full_screen.is_busy:
                self._full_screen.show_progress(f"{words} {grouped(done)}")
                last_report = time.monotonic()
            yield item

    def drop_waiting_lines(self) -> list[str]:
        """Drop and give the lines typed during long work, whose answers would hide its result."""
        return self._full_screen.drop_waiting_lines() if self._full_screen else []

    def _run_frame_by_frame(self) -> None:
        while not self._screens.is_over:
            screen = self._screens.top
            lines = screen.draw().lines
            keys = screen.key_help()
            lines = [*lines, Text(keys.above_prompt)]
            if keys.in_prompt is not None:
                lines.append(Text(GAP.join(keys.in_prompt.values())))
            self.display.show(lines)
            screen.enter(input(PROMPT))
            self._screens.close_finished()
