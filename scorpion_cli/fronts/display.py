"""A terminal's screen: a board and a message, always within its rows."""

import os

from rich.console import Console
from rich.text import Text

from scorpion_cli.engine.position import Step
from scorpion_cli.render import screen

_AROUND_THE_BOARD = 7  # heading, numbers, a blank line, status, legend; the prompt and its menu
_LONGEST_MESSAGE = 5


class Display:
    def __init__(self, ascii: bool, reveal: bool) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
        self.look = screen.Look(ascii or self.is_dumb, reveal)
        self._has_drawn = False

    def wrapped(self, message: str, style: str = "") -> list[Text]:
        return list(Text(message, style).wrap(self.console, self.console.width)) if message else []

    def fits_under_board(self, lines: list[Text]) -> bool:
        return len(lines) <= max(_LONGEST_MESSAGE, self.console.height - 19)

    def pages(self, lines: list[Text]) -> list[list[Text]]:
        """Screenfuls, broken at a blank line where one is near."""
        room = max(5, self.console.height - 3)
        pages = []
        while lines:
            blanks = [i for i, line in enumerate(lines[: room + 1]) if not line.plain.strip()]
            cut = blanks[-1] if len(lines) > room and blanks and blanks[-1] > room // 2 else room
            pages.append(lines[:cut])
            lines = lines[cut + (cut in blanks) :]
        return pages

    def frame(self, heading: str, step: Step, message: list[Text]) -> None:
        title = self.wrapped(heading, "bold")
        height = self.console.height - len(title) + 1
        spare = height - _AROUND_THE_BOARD + 1
        rows = max(4, spare - max(len(message), 2))
        status = screen.status(step.position, self.look)
        legend = Text(screen.legend(), "dim")
        gap = self.console.width - 1 - len(status) - len(legend)
        footer = status + " " * min(gap, 8) + legend if gap >= 2 else status
        board = screen.board(step, self.look, rows, self.console.width)
        room = max(2, height - len(board) - _AROUND_THE_BOARD + 2)
        if len(message) > room:  # the words give way to the cards
            message = [*message[: room - 1], Text("...")]
        self.show([*title, *board, Text(), footer, *message])

    def show(self, lines: list[Text]) -> None:
        with self.console:  # one write, so that nothing flickers
            if self.is_dumb:
                self.console.print()
            else:
                if not self._has_drawn:  # what was on the screen goes to the scrollback
                    self.console.print("\n" * (self.console.height - 1))
                self.console.clear()
            for line in lines:
                self.console.print(line, soft_wrap=True)
        self._has_drawn = True

    def board_text(self, step: Step, reveal: bool) -> str:
        """A board for a transcript, which scrolls and so is never folded."""
        lines = screen.board(step, self.look._replace(reveal=reveal), 52, self.console.width)
        lines += [Text(), screen.status(step.position, self.look)]
        with self.console.capture() as capture:
            self.console.print(Text("\n").join(lines), end="", soft_wrap=True)
        return capture.get()
