"""Sharing a window's rows among a heading, a board and a message, so that nothing scrolls.

    Deal 42   move 3        the heading
    stock: ▒▒ ▒▒ ▒▒         the stock
      1    2    3           the columns' numbers
     ▒▒   9♣   K♥           the cards: at least seven rows
    5d-2 played.            the message: at least one row
    Tab shows moves         the keys
    >                       the prompt

The cards and the message share what the other five rows leave. A message that is too long even
then is shown without the board, a page at a time.
"""

from rich.text import Text

from notation import Move
from notation.language import _
from notation.layout import Cards
from scorpion_cli.engine.position import Position, Step
from scorpion_cli.terminal.board import NARROWEST_SLOT, draw_board
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.frame import Frame

_ROWS_OF_KEYS_AND_PROMPT = 2
# These are the heading, the stock, the columns' numbers, the keys and the prompt.
_FIXED_ROWS = 5
_FEWEST_CARD_ROWS = 7
# A message of up to this many rows is left room, so that columns seldom change shape for it.
_MESSAGE_ROWS = 5
# In a window of fewer than 30 rows, only three are always kept free for a message.
_LOW_WINDOW = 30
_MESSAGE_ROWS_IN_A_LOW_WINDOW = 3
# These stay free under a long answer, for a warning or a remark.
_ROWS_FOR_NOTICES = 2
_SHORTEST_PAGE = 5
# A title that is cut keeps this many characters of its end, which may be the number of a move.
_END_OF_A_TITLE = 10


def board_frame(
    display: Display,
    heading: list[str],
    step: Step,
    message: list[Text],
    lit: Cards = (),
    chosen: Move | None = None,
) -> Frame:
    """Draw all but the keys and the prompt. The `lit` cards, or the `chosen` move, stand out."""
    too_small = why_too_small(display, step.position)
    if too_small:
        return Frame(display.wrapped(too_small, "bold"), [])
    shared_rows = display.height - _FIXED_ROWS
    kept_free = _MESSAGE_ROWS_IN_A_LOW_WINDOW if display.height < _LOW_WINDOW else _MESSAGE_ROWS
    card_rows = max(_FEWEST_CARD_ROWS, shared_rows - max(len(message), kept_free))
    message_rows = max(1, shared_rows - card_rows)
    if display.is_dumb:
        board = draw_board(step, display.look, display.width, lit=lit)
    else:
        rows_beside_a_long_message = max(_FEWEST_CARD_ROWS, shared_rows - _MESSAGE_ROWS)
        spare = max(0, card_rows - rows_beside_a_long_message)
        board = draw_board(step, display.look, display.width, card_rows, lit, spare, chosen)
    lines = [_heading_line(display, heading), *board.lines, *message[:message_rows]]
    # The heading pushes the board one line down.
    regions = [region._replace(line=region.line + 1) for region in board.regions]
    return Frame(lines, regions)


def why_too_small(display: Display, position: Position) -> str | None:
    """Give a message if the board does not fit, since a board cut short would look complete."""
    least_width = NARROWEST_SLOT * len(position.columns)
    least_height = _FIXED_ROWS + _FEWEST_CARD_ROWS + 1
    if display.is_dumb or (display.width >= least_width and display.height >= least_height):
        return None
    size = f"{display.width}x{display.height}"
    least = f"{least_width}x{least_height}"
    return _("This window is {size}. The board needs at least {least}.", size=size, least=least)


def rows_under_a_column(display: Display, column_length: int) -> int:
    """Give how many rows a message may have, if each card of such a column is to have a row."""
    return display.height - _FIXED_ROWS - column_length


def fits_under_board(display: Display, message: str) -> bool:
    room = rows_under_a_column(display, _FEWEST_CARD_ROWS) - _ROWS_FOR_NOTICES
    return len(display.wrapped(message)) <= max(1, room)


def pages_of(display: Display, message: str) -> list[list[Text]]:
    """Cut a message into screenfuls. A blank line at which a page is broken is left out."""
    lines = display.wrapped(message)
    room = max(_SHORTEST_PAGE, display.height - _ROWS_OF_KEYS_AND_PROMPT)
    pages = []
    while lines:
        length = _page_length(lines, room)
        pages.append(lines[:length])
        lines = lines[length:]
        if lines and _is_blank(lines[0]):
            del lines[0]
    return pages


def _page_length(lines: list[Text], room: int) -> int:
    """Count the next page's lines. A full page ends at the last blank line of its lower half."""
    if len(lines) > room:
        for index in range(room, room // 2, -1):
            if _is_blank(lines[index]):
                return index
    return room


def _is_blank(line: Text) -> bool:
    return not line.plain.strip()


def _heading_line(display: Display, parts: list[str]) -> Text:
    """Join the parts. The first is the title, which loses its middle if the line is too long."""
    title = parts[0]
    rest = "".join(f"   {part}" for part in parts[1:] if part)
    room = max(_END_OF_A_TITLE + 2, display.width - len(rest))
    if len(title) > room:
        start = title[: room - _END_OF_A_TITLE - 1]
        title = start + display.look.drawable("…") + title[-_END_OF_A_TITLE:]
    return Text.assemble((title, "bold"), rest)
