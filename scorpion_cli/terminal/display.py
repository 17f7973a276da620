"""A terminal's screen: a heading, a board and a message, always within its rows."""

import os
from contextlib import AbstractContextManager

from rich.console import Console, OverflowMethod
from rich.text import Text

from notation import Card
from notation.language import with_suit_signs
from scorpion_cli.console.language import lacks_suit_signs
from scorpion_cli.engine.position import Step
from scorpion_cli.terminal import felt

_OTHER_ROWS = 5  # the heading, the stock, the numbers, the keys and the prompt
_MIN_CARD_ROWS = 7
_MESSAGE_ROWS = 5  # a message of so many changes the shape of no column


class Display:
    def __init__(self, ascii: bool, reveal: bool) -> None:
        for name in ("COLUMNS", "LINES"):  # Rich would believe these before the window itself
            os.environ.pop(name, None)
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
        has_colour = not (self.is_dumb or self.console.no_color) and bool(self.console.color_system)
        self.look = felt.Look(ascii or lacks_suit_signs(), reveal, has_colour)
        self._has_drawn = False

    def speaking(self) -> AbstractContextManager[None]:
        """In this block, a card in a sentence is written as it is on the board."""
        return with_suit_signs(not self.look.ascii)

    def wrapped(self, message: str, style: str = "") -> list[Text]:
        """A line that is indented stays so where it is broken."""
        lines = []
        for line in message.split("\n") if message else ():
            indent = line[: len(line) - len(line.lstrip())]
            parts = Text(line.lstrip(), style).wrap(self.console, self.console.width - len(indent))
            lines += [Text(indent) + part for part in parts]
        return lines

    def fits_under_board(self, lines: list[Text]) -> bool:
        return len(lines) <= self.console.height - _OTHER_ROWS - _MIN_CARD_ROWS - 2

    def pages(self, text: str) -> list[list[Text]]:
        """Screenfuls, broken at a blank line where one is near."""
        lines, room = self.wrapped(text), max(5, self.console.height - 2)
        pages = []
        while lines:
            blanks = [i for i, line in enumerate(lines[: room + 1]) if not line.plain.strip()]
            cut = blanks[-1] if len(lines) > room and blanks and blanks[-1] > room // 2 else room
            pages.append(lines[:cut])
            lines = lines[cut + (cut in blanks) :]
        return pages

    def frame(
        self, heading: list[str], step: Step, message: list[Text], lit: tuple[Card, ...] = ()
    ) -> felt.Frame:
        """The heading's first part is cut if need be. Two rows are left, for keys and a prompt."""
        width, spare = self.console.size
        spare -= _OTHER_ROWS
        rows = max(_MIN_CARD_ROWS, spare - max(len(message), 3 if spare < 25 else _MESSAGE_ROWS))
        rest = "".join(f"   {part}" for part in heading[1:] if part)
        title = Text(heading[0], "bold")
        overflow: OverflowMethod = "crop" if self.look.ascii else "ellipsis"
        title.truncate(max(8, width - len(rest)), overflow=overflow)
        lent = 0 if self.is_dumb else max(0, rows - max(_MIN_CARD_ROWS, spare - _MESSAGE_ROWS))
        board = felt.board(step, self.look, width, None if self.is_dumb else rows, lit, lent)
        lines = [title + Text(rest), *board.lines, *message[: max(1, spare - rows)]]
        return felt.Frame(lines, [(y + 1, span, spot) for y, span, spot in board.spots])

    def styled(self, lines: list[Text]) -> str:
        """The lines as one string, with the escape codes that this terminal takes."""
        with self.console.capture() as capture:
            self.console.print(Text("\n").join(lines), end="", soft_wrap=True)
        return capture.get()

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

    def board_text(self, step: Step, reveal: bool, lit: tuple[Card, ...] = ()) -> str:
        """A board for a transcript, which scrolls and so is never folded."""
        look = self.look._replace(reveal=reveal)
        return self.styled(felt.board(step, look, min(80, self.console.width), None, lit).lines)
