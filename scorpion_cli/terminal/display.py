"""The terminal itself: its size, its colours, and writing styled lines to it."""

import os
from contextlib import AbstractContextManager, suppress

from rich.console import Console, ConsoleDimensions
from rich.text import Text

from notation.language import with_suit_signs
from notation.layout import Cards
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.engine.position import Step
from scorpion_cli.terminal.board import draw_board
from scorpion_cli.terminal.look import MANY_COLOURS, SIXTEEN_COLOURS, Look

# This size is assumed for a dumb terminal, and for one that does not report its size.
_USUAL_SIZE = ConsoleDimensions(width=80, height=25)
_STANDARD_STREAMS = (0, 1, 2)
_WIDEST_PRINTED_BOARD = 80


class Display:
    def __init__(self, ascii: bool, reveal: bool) -> None:
        """With `ascii` suits are letters. With `reveal` the face-down cards are shown."""
        console = Console(highlight=False, markup=False, emoji=False)
        self._console = console
        self.is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
        """Whether the terminal has no colours, and cannot move its cursor."""
        has_colour = bool(console.color_system) and not (self.is_dumb or console.no_color)
        has_few_colours = has_colour and console.color_system in ("standard", "windows")
        palette = SIXTEEN_COLOURS if has_few_colours else MANY_COLOURS
        self.look = Look(ascii or lacks_suit_signs(), reveal, has_colour, palette)
        self._has_drawn = False

    @property
    def width(self) -> int:
        return self._sized_console().width

    @property
    def height(self) -> int:
        return self._sized_console().height

    def speaking(self) -> AbstractContextManager[None]:
        """In this block, a message writes a card as the board does: `9♥`, or `9h` in ASCII."""
        return with_suit_signs(not self.look.ascii)

    def wrap(self, text: Text, indent: str = "") -> list[Text]:
        """Break styled text into lines that fit the window, each after this indent."""
        console = self._sized_console()
        return [Text(indent) + line for line in text.wrap(console, console.width - len(indent))]

    def wrapped(self, message: str, style: str = "") -> list[Text]:
        """Break a message into lines that fit. Each part of a broken line keeps its indent."""
        if not message:
            return []
        lines = []
        for line in message.split("\n"):
            words = line.lstrip()
            lines += self.wrap(Text(words, style), indent=line.removesuffix(words))
        return lines

    def styled(self, lines: list[Text]) -> str:
        """Give the lines as one string, with the escape codes that this terminal takes."""
        console = self._sized_console()
        with console.capture() as capture:
            console.print(Text("\n").join(lines), end="", soft_wrap=True)
        return capture.get()

    def show(self, lines: list[Text]) -> None:
        """Print a frame in the place of the last one, or on a dumb terminal under it."""
        console = self._sized_console()
        # Rich makes one write of this block, so that nothing flickers.
        with console:
            if self.is_dumb:
                console.print()
            else:
                if not self._has_drawn:
                    # This pushes what the screen held into the scrollback, so it is not lost.
                    console.print("\n" * (console.height - 1))
                console.clear()
            for line in lines:
                console.print(line, soft_wrap=True)
        self._has_drawn = True

    def board_text(self, step: Step, reveal: bool, lit: Cards = ()) -> str:
        """Give a board to print among other text. It can scroll, so no column is shortened."""
        look = self.look._replace(reveal=reveal)
        width = min(_WIDEST_PRINTED_BOARD, self.width)
        return self.styled(draw_board(step, look, width, lit=lit).lines)

    def _sized_console(self) -> Console:
        """Give Rich's console, set to the size that the window has now.

        Left to itself, Rich would believe an exported `COLUMNS` or `LINES`, which may be stale.
        """
        console = self._console
        console.size = _USUAL_SIZE if console.is_dumb_terminal else _window_size()
        return console


def _window_size() -> ConsoleDimensions:
    for stream in _STANDARD_STREAMS:
        with suppress(OSError, ValueError):
            size = os.get_terminal_size(stream)
            # A pseudo-terminal may give zeros.
            width = size.columns or _USUAL_SIZE.width
            height = size.lines or _USUAL_SIZE.height
            return ConsoleDimensions(width, height)
    return _USUAL_SIZE
