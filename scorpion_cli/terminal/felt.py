"""The board for a terminal: each column in a lane of fixed width, folded to fit the rows."""

from typing import NamedTuple

from rich.text import Text

from notation import Card
from notation.cards import RUNS, SUIT_SYMBOLS, UNKNOWN
from notation.language import _, shown
from notation.layout import Cards
from notation.writing.board import no_stock, stock_name
from scorpion_cli.engine.position import Step, pressing_moves, reserve

# Every style sets its own background, so the terminal's colours do not matter.
_FELT, _ON_FELT = "on color(22)", "color(255) on color(22)"
_BACK = "color(217) on color(88)"
_SUIT_COLOURS = {"c": 22, "d": 19, "h": 160, "s": 16}
_PLAIN, _IN_RUN, _MOVED, _TURNED, _LIT, _REVEALED = 231, 194, 229, 153, 214, 250  # backgrounds
_MAX_LANE_WIDTH = 17
_MIN_FOLDED_CARDS = 3
_CAN_MOVE_SIGN, _MOVED_SIGN, _TURNED_SIGN = "*", ">", "+"


class Look(NamedTuple):
    ascii: bool = False
    reveal: bool = False
    has_colour: bool = True

    def suit(self, suit: str) -> str:
        return shown(RUNS[suit][0])[-1] if self.ascii else SUIT_SYMBOLS[suit]

    def name(self, card: Card) -> str:
        if not card.rank:
            return "##" if self.ascii else "▒▒"
        return shown(card)[:-1] + self.suit(card.suit)


class Spot(NamedTuple):
    """What a click on the board means."""

    column: int | None = None
    card: Card | None = None
    is_stock: bool = False
    is_fold: bool = False
    moves_made: int | None = None  # of a bar in the graph of a review


class Frame(NamedTuple):
    """Lines to show, and what a click on them means."""

    lines: list[Text]
    spots: list[tuple[int, range, Spot]]  # by line and place in it; the first match counts

    def spot_at(self, line: int, place: int) -> Spot | None:
        return next((spot for y, span, spot in self.spots if y == line and place in span), None)


class _Cell(NamedTuple):
    """One row of one column, or a part of it."""

    text: Text
    spot: Spot
    card_count: int = 1
    run: Cards = ()  # of a single face-up card, which can share its row with others


def board(
    step: Step, look: Look, width: int, rows: int | None = None, lit: Cards = (), spare: int = 0
) -> Frame:
    """The stock, the column numbers, and exactly `rows` lines of cards, or as many as it takes.

    Columns keep out of the `spare` last ones if they can, since a long message would take those.
    """
    numbers = range(1, len(step.position.columns) + 1)
    lane = max(6, min(_MAX_LANE_WIDTH, width // len(numbers)))
    card_width = lane - 1 - (lane > 8) - (lane > 14)
    rows = rows or max(map(len, step.position.columns), default=0) or 1
    painter = _Painter(step, look, card_width, lane - 1, lit)
    columns = {number: painter.rows(number, rows, spare) for number in numbers}
    has_abreast = any(row[1:] for column in columns.values() for row in column)
    top, spots = painter.top_line(lane * len(numbers), has_abreast)
    labels = "".join(f" {number:^{card_width}}".ljust(lane) for number in numbers)
    lines = [top, Text(labels, f"bold {_ON_FELT}"), *(Text(style=_FELT) for row in range(rows))]
    for number in numbers:
        span = range((number - 1) * lane, number * lane)
        for y, row in enumerate(columns[number], 2):
            lines[y].append(" ")
            for cell in row:
                lines[y].append(cell.text)
                stop = span.stop if cell is row[-1] else len(lines[y])
                spots.append((y, range(span.start, stop), cell.spot))
        # A click on the column's number, or below its cards, means the column itself.
        spots += ((y, span, Spot(number)) for y in range(1, len(lines)))
        for line in lines[2:]:
            line.append(" " * (span.stop - len(line)))
    for number, column in columns.items():  # a fence shows that cards abreast are one column
        for y in range(2, len(column) + 2) if any(row[1:] for row in column) else ():
            for x in {(number - 1) * lane, number * lane} - {len(lines[y])}:
                lines[y] = (
                    lines[y][:x] + Text(":" if look.ascii else "│", _ON_FELT) + lines[y][x + 1 :]
                )
    top.truncate(lane * len(numbers), pad=True)
    return Frame(lines, spots)


def _face_style(card: Card, background: int) -> str:
    return f"color({_SUIT_COLOURS[card.suit]}) on color({background})"


class _Painter:
    def __init__(self, step: Step, look: Look, card_width: int, room: int, lit: Cards) -> None:
        """`room` is the width that cards abreast may take."""
        self.look, self.width, self.room, self.lit = look, card_width, room, lit
        self.position = step.position if look.reveal else step.position.masked()
        self.signs = {step.move.card: _MOVED_SIGN} if step.move else {}
        self.signs.update(dict.fromkeys(step.turned_up, _TURNED_SIGN))
        # Not every legal move: in `easy`, one empty column would mark every card.
        moves = pressing_moves(self.position) if self.position.legal_moves else ()
        self.movable = {move.card for move in moves}

    def top_line(self, width: int, has_abreast: bool) -> tuple[Text, list[tuple[int, range, Spot]]]:
        """The stock, the finished suits and, if it fits, the legend of the signs."""
        position = self.position
        line, spots = Text(f" {stock_name(position)}: ", _ON_FELT), []
        for card in position.stock:
            name = self.look.name(card) + _CAN_MOVE_SIGN * (card in self.movable)
            spot = Spot(card=card) if card in reserve(position) else Spot(is_stock=True)
            spots.append((0, range(len(line), len(line) + len(name) + 1), spot))
            background = _LIT if card in self.lit else _PLAIN
            style = _face_style(card, background) if card.rank else _BACK
            line.append(name, style).append(" ")
        line.append("" if position.stock else f"{no_stock(position)} ")
        if position.completed:
            line.append(f" {_('finished')}: {' '.join(map(self.look.suit, position.completed))}")
        signs = {_CAN_MOVE_SIGN: _("can move"), _MOVED_SIGN: _("just moved")}
        signs[_TURNED_SIGN] = _("turned up")
        legend = "".join(f"  {sign} {meaning}" for sign, meaning in signs.items()) + " "
        legend = _("read a long column like text, left to right") + " " if has_abreast else legend
        if len(line) + len(legend) <= width:
            line.append(legend.rjust(width - len(line)))
        return line, spots

    def rows(self, number: int, rows: int, spare: int) -> list[list[_Cell]]:
        column, down = self.position.columns[number - 1], self.position.face_down[number - 1]
        if not column:
            return [[_Cell(Text("[" + " " * (self.width - 2) + "]", _ON_FELT), Spot(number))]]
        lines = self.fitted(number, rows - spare)
        lines = lines if len(lines) <= rows - spare else self.fitted(number, rows)
        if len(lines) > rows:
            hidden = self.stretch_to_hide(lines, len(lines) - rows + 1)
            count = sum(cell.card_count for line in lines[hidden] for cell in line)
            label = Text(f"({count})".center(self.width), f"bold {_ON_FELT}")
            lines[hidden] = [[_Cell(label, Spot(number, is_fold=True))]]
        # Where there is room, the card at the end shows its whole face.
        end = column[-1]
        for row in range(min(rows - len(lines), 2, self.width // 4) if self.look.has_colour else 0):
            pip = self.look.suit(end.suit) if row == (self.width > 11) else ""
            text = Text(pip.center(self.width), self.style(end, self.runs(column[down:])[-1]))
            lines.append([_Cell(text, Spot(number, end))])
        return lines

    def fitted(self, number: int, rows: int) -> list[list[_Cell]]:
        """A column's runs and its backs are folded, and other cards go abreast, until it fits."""
        column, down = self.position.columns[number - 1], self.position.face_down[number - 1]
        runs, excess = self.runs(column[down:]), len(column) - rows
        folded = set()
        for run in sorted(runs, key=len, reverse=True):
            if excess > 0 and len(run) >= _MIN_FOLDED_CARDS:
                folded.add(run)
                excess -= len(run) - 1
        fold = Spot(number, is_fold=True)
        cells = [_Cell(self.back(card), Spot(number)) for card in column[:down]]
        if excess > 0 and down > 1:
            cells = [_Cell(self.framed(f"{self.look.name(UNKNOWN)}x{down}", _BACK), fold, down)]
        for run in runs:
            for part in [run] if run in folded else [(card,) for card in run]:
                single = () if run in folded else run
                cells.append(_Cell(self.face(part, run), Spot(number, part[0]), len(part), single))
        ways = [self.abreast(cells, rows, most) for most in (1, 2, 3) if 3 * most <= self.room]
        return next((way for way in ways if len(way) <= rows), ways[-1])

    def abreast(self, cells: list[_Cell], rows: int, most: int) -> list[list[_Cell]]:
        """From the base down, so many single cards share a row, until the column fits."""
        lines: list[list[_Cell]] = []
        excess = len(cells) - rows
        for cell in cells:
            if excess > 0 and lines and cell.run and lines[-1][0].run and len(lines[-1]) < most:
                lines[-1].append(cell)
                excess -= 1
            else:
                lines.append([cell])
        return [[self.narrow(c, len(line)) for c in line] if line[1:] else line for line in lines]

    def narrow(self, cell: _Cell, count: int) -> _Cell:
        """The face of a card that is one of so many in its row."""
        assert cell.spot.card
        return cell._replace(text=self.face((cell.spot.card,), cell.run, self.room // count))

    def stretch_to_hide(self, lines: list[list[_Cell]], length: int) -> slice:
        """The stretch with the fewest movable cards. The first and the last row always show."""
        can_move = [sum(cell.spot.card in self.movable for cell in line) for line in lines]
        start = min(range(1, len(lines) - length), key=lambda at: sum(can_move[at : at + length]))
        return slice(start, start + length)

    def runs(self, cards: Cards) -> list[Cards]:
        """The cards in runs. One that is lit starts a run, so no fold hides it."""
        runs: list[Cards] = []
        for card in cards:
            if runs and runs[-1][-1] is card.builds_on and card not in self.lit:
                runs[-1] += (card,)
            else:
                runs.append((card,))
        return runs

    def back(self, card: Card) -> Text:
        if card.rank:
            return self.framed(f"({self.look.name(card)})", _face_style(card, _REVEALED))
        return self.framed(self.look.name(card)[0] * self.width, f"underline {_BACK}")

    def style(self, card: Card, run: Cards) -> str:
        background = _IN_RUN if len(run) > 1 else _PLAIN
        if card in self.signs:
            background = _TURNED if self.signs[card] == _TURNED_SIGN else _MOVED
        return _face_style(card, _LIT if card in self.lit else background)

    def face(self, part: Cards, run: Cards, width: int = 0) -> Text:
        """The row of `part`, which is one card of the run or, folded, all of it."""
        first, last, has_colour = part[0], part[-1], self.look.has_colour
        name = self.look.name(first).rjust(3)
        if len(part) > 1:
            name = shown(first)[:-1] + ("~" if self.look.ascii else "…") + self.look.name(last)
        signed = next(filter(self.signs.__contains__, part), first)
        sign = self.signs.get(signed, " " if has_colour or first is run[0] else "|")
        can_move = first in self.movable
        text = sign + name + _CAN_MOVE_SIGN * can_move
        # An underline parts a run from the card that lies on it.
        is_edge = last is run[-1] and all(cards[-1:] != (last,) for cards in self.position.columns)
        style = self.style(first if first in self.lit else signed, run) + " bold" * can_move
        style += " underline" * is_edge if has_colour else " reverse" * (first in self.lit)
        if width:  # beside other cards, where the signs give way to the name
            text = next(each for each in (text, text.strip(), name.strip()) if len(each) <= width)
            return Text(text.rjust(min(width, 4)).ljust(width), style + " underline" * has_colour)
        return self.framed(text[-self.width :], style, left=True)

    def framed(self, text: str, style: str, left: bool = False) -> Text:
        """With no colour to show a card's edges, brackets do, where they fit."""
        brackets_fit = self.width >= 7 and not (left and len(text) > self.width - 2)
        inner = self.width - 2 if brackets_fit and not self.look.has_colour else self.width
        text = (text.ljust(inner) if left else text.center(inner))[:inner]
        return Text(text if inner == self.width else f"[{text}]", style)
