"""Drawing the board for a terminal.

The window's width is cut into equal slots, one for each column, and a column never leaves its
slot. A column that is too long for the window is cut into lanes, which stand side by side in its
slot, as `lanes.py` shows. A place is a character's index in a line.
"""

from rich.text import Text

from notation import Move
from notation.language import _
from notation.layout import Cards
from notation.writing.board import no_stock, stock_name
from scorpion_cli.engine.position import Step, reserve
from scorpion_cli.terminal.card_painter import (
    CAN_MOVE_SIGN,
    MOVED_SIGN,
    TURNED_UP_SIGN,
    CardPainter,
)
from scorpion_cli.terminal.frame import Frame, Region, Spot
from scorpion_cli.terminal.lanes import ColumnFitter, Lane, Row, Shows, lane_widths
from scorpion_cli.terminal.look import Look

NARROWEST_SLOT = 6
_WIDEST_SLOT = 17
# In a slot of up to this width, lanes also take the blank place at the slot's left edge.
_WIDEST_TIGHT_SLOT = 11
# A card is one character narrower than its slot, or two or three in a slot at least this wide.
_SLOT_FOR_A_GAP_OF_TWO = 9
_SLOT_FOR_A_GAP_OF_THREE = 15
# The stock and the columns' numbers stand above the cards.
_FIRST_CARD_LINE = 2
# The last card of a column gets up to this many more rows for its face, where there is room.
_ROWS_OF_A_WHOLE_FACE = 2


def draw_board(
    step: Step,
    look: Look,
    width: int,
    rows: int | None = None,
    lit: Cards = (),
    spare: int = 0,
    chosen: Move | None = None,
) -> Frame:
    """Draw the stock, the columns' numbers, and exactly `rows` lines of cards.

    With no `rows` it draws as many as it takes. Columns keep out of the `spare` last rows if they
    can, since a long message would take those. The `lit` cards, or the `chosen` move, stand out.
    """
    columns = step.position.columns
    slot = max(NARROWEST_SLOT, min(_WIDEST_SLOT, width // len(columns)))
    rows = rows or max(1, *map(len, columns))
    return _Board(CardPainter(step, look, lit, chosen), look, slot, rows, spare).frame()


class _Board:
    def __init__(self, painter: CardPainter, look: Look, slot: int, rows: int, spare: int) -> None:
        self._painter = painter
        self._position = painter.position
        self._look = look
        self._slot = slot
        self._card_width = slot - _gap_between_cards(slot)
        # A column is fitted into the first of these heights that will do.
        self._heights = [rows - spare, rows]
        longest = max(map(len, self._position.columns))
        self._has_whole_faces = look.has_colour and longest + _ROWS_OF_A_WHOLE_FACE <= rows - spare
        self._lines = [Text(style=look.palette.felt) for _line in range(_FIRST_CARD_LINE + rows)]
        self._regions: list[Region] = []

    def frame(self) -> Frame:
        columns_with_lanes = set()
        for number in range(1, len(self._position.columns) + 1):
            if self._draw_column(number, is_beside_lanes=number - 1 in columns_with_lanes):
                columns_with_lanes.add(number)
        self._draw_stock()
        self._draw_legend(has_lanes=bool(columns_with_lanes))
        return Frame(self._lines, self._regions)

    def _draw_column(self, number: int, is_beside_lanes: bool) -> bool:
        """Draw a column with its number, and give whether it has more lanes than one."""
        index = number - 1
        places = range(index * self._slot, number * self._slot)
        takes_the_gap = self._slot <= _WIDEST_TIGHT_SLOT and not is_beside_lanes
        room = places if takes_the_gap else places[1:]
        painter = self._painter
        column = self._position.columns[index]
        fitter = ColumnFitter(column, self._position.face_down[index], painter.lit)
        lanes = fitter.lanes(self._heights, len(room), painter.movable)
        has_lanes = len(lanes) > 1
        self._draw_number(number, room if has_lanes else places[1:], has_lanes)
        if has_lanes:
            self._draw_lanes(number, lanes, room)
        elif lanes:
            self._draw_straight(number, lanes[0], places[1])
        else:
            self._put(_FIRST_CARD_LINE, places[1], painter.empty_column(number, self._card_width))
        for line in range(1, len(self._lines)):
            self._put(line, places.stop, Text())
            # A click on the column's number, or beside its cards, means the column itself.
            self._regions.append(Region(line, places, Spot(number)))
        return has_lanes

    def _draw_number(self, number: int, places: range, has_lanes: bool) -> None:
        """Draw a column's number. Over lanes it stands in a rule, to show they are one column."""
        gap_taken = self._slot - 1 - len(places)
        label = f"{number:^{self._card_width}}"
        if has_lanes:
            indent = len(label) - len(label.lstrip()) - gap_taken
            label = self._look.drawable(f"{'─' * (indent - 1)} {number} ".ljust(len(places), "─"))
        self._put(1, places.start, Text(label, self._look.palette.bold))

    def _draw_straight(self, number: int, rows: Lane, left: int) -> None:
        for line, row in enumerate(rows, _FIRST_CARD_LINE):
            self._put(line, left, self._painter.row(row, self._card_width), _spot_of(number, row))
        if self._has_whole_faces:
            lower_part = self._painter.lower_part(rows[-1], self._card_width)
            for line, text in enumerate(lower_part, _FIRST_CARD_LINE + len(rows)):
                self._put(line, left, text, _spot_of(number, rows[-1]))

    def _draw_lanes(self, number: int, lanes: list[Lane], room: range) -> None:
        left = room.start
        for lane, width in zip(lanes, lane_widths(len(room), len(lanes)), strict=True):
            for line, row in enumerate(lane, _FIRST_CARD_LINE):
                self._put(line, left, self._painter.row(row, width), _spot_of(number, row))
            left += width
            if lane is not lanes[-1]:
                # The joint leads from the foot of this lane to the head of the next.
                joint = self._look.drawable("┌" + "│" * (len(lane) - 2) + "┘")
                for line, character in enumerate(joint, _FIRST_CARD_LINE):
                    self._put(line, left, Text(character))
                left += 1

    def _draw_stock(self) -> None:
        position = self._position
        line = self._lines[0]
        line.append(f" {stock_name(position)}: ")
        for card in position.stock:
            spot = Spot(card=card) if card in reserve(position) else Spot(is_stock=True)
            self._put(0, len(line), self._painter.stock_card(card), spot)
            line.append(" ")
        if not position.stock:
            line.append(f"{no_stock(position)} ")
        if position.completed:
            line.append(f" {_('finished')}: {' '.join(map(self._look.suit, position.completed))}")

    def _draw_legend(self, has_lanes: bool) -> None:
        """Explain the markers `*`, `>` and `+` beside the stock, if that fits there."""
        meanings = {
            CAN_MOVE_SIGN: _("can move"),
            MOVED_SIGN: _("just moved"),
            TURNED_UP_SIGN: _("turned up"),
        }
        legend = "".join(f"  {sign} {meaning}" for sign, meaning in meanings.items())
        if has_lanes:
            legend = _("a long column goes on at its top right")
        line = self._lines[0]
        width = self._slot * len(self._position.columns)
        if len(line) + len(legend) < width:
            self._put(0, width - len(legend) - 1, Text(legend))
        line.truncate(width, pad=True)

    def _put(self, line: int, place: int, text: Text, spot: Spot | None = None) -> None:
        """Pad the line with spaces up to `place`, and append the text. A click on it is `spot`."""
        self._lines[line].append(" " * (place - len(self._lines[line])))
        self._lines[line].append(text)
        if spot:
            self._regions.append(Region(line, range(place, place + len(text)), spot))


def _gap_between_cards(slot: int) -> int:
    if slot >= _SLOT_FOR_A_GAP_OF_THREE:
        return 3
    return 2 if slot >= _SLOT_FOR_A_GAP_OF_TWO else 1


def _spot_of(number: int, row: Row) -> Spot:
    if row.shows is Shows.FACES:
        return Spot(number, row.cards[0])
    return Spot(number, is_fold=len(row.cards) > 1)
