"""A terminal's screen: a heading, a board and a message, always within its rows."""

import os
from contextlib import AbstractContextManager

from rich.console import Console
from rich.text import Text

from notation import Card, Move
from notation.language import _, with_suit_signs
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.engine.position import Position, Step
from scorpion_cli.terminal import felt
from scorpion_cli.terminal.frame import Frame
from scorpion_cli.terminal.look import MANY_COLOURS, SIXTEEN_COLOURS, Look

# These are the heading, the stock, the columns' numbers, the keys and the prompt.
_OTHER_ROWS = 5
_MIN_CARD_ROWS = 7
# A message of up to so many rows changes the shape of a column only if it has to.
_MESSAGE_ROWS = 5
# So many rows are kept free for a message in a low window.
_FEWEST_MESSAGE_ROWS = 3
_LOW_WINDOW = 30
# A title that is cut keeps its end, which may be the number of a move.
_END_OF_A_TITLE = 10


class Display:
    def __init__(self, ascii: bool, reveal: bool) -> None:
        for name in ("COLUMNS", "LINES"):  # Rich would believe these before the window itself
            os.environ.pop(name, None)
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
        has_colour = not (self.is_dumb or self.console.no_color) and bool(self.console.color_system)
        has_few_colours = has_colour and self.console.color_system in ("standard", "windows")
        palette = SIXTEEN_COLOURS if has_few_colours else MANY_COLOURS
        self.look = Look(ascii or lacks_suit_signs(), reveal, has_colour, palette)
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
        return len(lines) <= max(1, self.console.height - _OTHER_ROWS - _MIN_CARD_ROWS - 2)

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

    def why_too_small(self, position: Position) -> str | None:
        """A part of the board would be cut off in such a window, and it would look whole."""
        width, height = self.console.size
        least_width = felt.NARROWEST_SLOT * len(position.columns)
        least_height = _OTHER_ROWS + _MIN_CARD_ROWS + 1
        if self.is_dumb or (width >= least_width and height >= least_height):
            return None
        size = f"{width}x{height}"
        least = f"{least_width}x{least_height}"
        return _("This window is {size}. The board needs at least {least}.", size=size, least=least)

    def rows_under(self, column_length: int) -> int:
        """Give how many rows a message may have, if a column of this length is to stay straight."""
        return self.console.height - _OTHER_ROWS - column_length

    def frame(
        self,
        heading: list[str],
        step: Step,
        message: list[Text],
        lit: tuple[Card, ...] = (),
        chosen: Move | None = None,
    ) -> Frame:
        """The frame leaves two rows of the window free, for the keys and the prompt."""
        too_small = self.why_too_small(step.position)
        if too_small:
            return Frame(self.wrapped(too_small, "bold"), [])
        width, height = self.console.size
        shared_rows = height - _OTHER_ROWS
        kept_free = _FEWEST_MESSAGE_ROWS if height < _LOW_WINDOW else _MESSAGE_ROWS
        rows = max(_MIN_CARD_ROWS, shared_rows - max(len(message), kept_free))
        if self.is_dumb:
            board = felt.board(step, self.look, width, lit=lit)
        else:
            spare = max(0, rows - max(_MIN_CARD_ROWS, shared_rows - _MESSAGE_ROWS))
            board = felt.board(step, self.look, width, rows, lit, spare, chosen)
        lines = [self._heading(heading), *board.lines, *message[: max(1, shared_rows - rows)]]
        return Frame(lines, [region._replace(line=region.line + 1) for region in board.regions])

    def _heading(self, parts: list[str]) -> Text:
        """The first part is the title, which loses its middle if the whole would not fit."""
        title = parts[0]
        rest = "".join(f"   {part}" for part in parts[1:] if part)
        room = max(_END_OF_A_TITLE + 2, self.console.width - len(rest))
        if len(title) > room:
            start = title[: room - _END_OF_A_TITLE - 1]
            title = start + self.look.signs("…") + title[-_END_OF_A_TITLE:]
        return Text.assemble((title, "bold"), rest)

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
