"""The board for a terminal: cards on green felt, in lanes that never move, folded to fit."""

from typing import NamedTuple

from rich.text import Text

from notation.cards import SUIT_SYMBOLS, UNKNOWN, Card
from notation.language import _
from notation.layout import Cards
from scorpion_cli.engine.position import Position, Step, pressing_moves, reserve
from scorpion_cli.render.text import no_stock, stock_name

# Each is painted with its own background, so the terminal's colours do not matter.
_FELT, _ON_FELT = "on color(22)", "color(255) on color(22)"
_INKS = {"c": 22, "d": 19, "h": 160, "s": 16}
_PAPER, _IN_ORDER, _MOVED, _TURNED, _PICKED = 231, 194, 229, 153, 214
_BACK = "color(217) on color(88)"
_WIDEST_LANE, _SHORTEST_FOLD = 17, 3
CAN_MOVE, JUST_MOVED, TURNED_UP = "*", ">", "+"


class Look(NamedTuple):
    ascii: bool = False
    reveal: bool = False
    has_colour: bool = True

    def suit(self, suit: str) -> str:
        return suit if self.ascii else SUIT_SYMBOLS[suit]

    def name(self, card: Card) -> str:
        return card[:-1] + self.suit(card.suit) if card.rank else "##" if self.ascii else "▒▒"


class Spot(NamedTuple):
    """What a click on the board means."""

    column: int | None = None
    card: Card | None = None
    is_stock: bool = False
    is_fold: bool = False


class Board(NamedTuple):
    lines: list[Text]
    spots: list[tuple[int, range, Spot]]  # by line, and place in it

    def spot_at(self, line: int, place: int) -> Spot | None:
        return next((spot for y, span, spot in self.spots if y == line and place in span), None)


def legend(look: Look) -> str:
    signs = {CAN_MOVE: _("can move"), JUST_MOVED: _("just moved"), TURNED_UP: _("turned up")}
    return "  ".join(f"{sign} {meaning}" for sign, meaning in signs.items())


def board(
    step: Step, look: Look, width: int, rows: int | None = None, picked: Card | None = None
) -> Board:
    """The stock, the column numbers, and exactly `rows` lines of cards, or as many as it takes."""
    position = step.position if look.reveal else step.position.masked()
    lane = max(6, min(_WIDEST_LANE, width // len(position.columns)))
    painter = _Painter(step, position, look, lane - 1 - (lane > 8) - (lane > 14), picked)
    height = rows or max(map(len, position.columns), default=0) or 1
    columns = [painter.cells(index, height) for index in range(len(position.columns))]
    top, spots = painter.piles()
    lines = [
        top,
        Text(
            "".join(f" {n:^{painter.width}}".ljust(lane) for n in range(1, len(columns) + 1)),
            f"bold {_ON_FELT}",
        ),
    ]
    for depth in range(height):
        line = Text(style=_FELT)
        for index, cells in enumerate(columns):
            cell, spot = cells[depth] if depth < len(cells) else (Text(), Spot(index + 1))
            spots.append((len(lines), range(index * lane, (index + 1) * lane), spot))
            line.append(" ").append(cell).append(" " * (lane - 1 - len(cell)))
        lines.append(line)
    spots += ((1, range(n * lane, (n + 1) * lane), Spot(n + 1)) for n in range(len(columns)))
    hint = Text(legend(look) + " ")
    if len(top) + len(hint) + 2 <= lane * len(columns):
        top += " " * (lane * len(columns) - len(top) - len(hint)) + hint.plain
    lines[0] = top
    for line in lines:
        line.truncate(lane * len(columns), pad=True)
    return Board(lines, spots)


class _Painter:
    def __init__(
        self, step: Step, position: Position, look: Look, width: int, picked: Card | None
    ) -> None:
        self.position, self.look, self.width, self.picked = position, look, width, picked
        self.turned_up = step.turned_up
        self.moved = step.move.card if step.move else None
        # Not every legal move: in `easy`, one empty column would mark every card.
        self.movable = (
            {move.card for move in pressing_moves(position)} if position.legal_moves else set()
        )

    def piles(self) -> tuple[Text, list[tuple[int, range, Spot]]]:
        position, look = self.position, self.look
        line, spots = Text(f" {stock_name(position)}: ", _ON_FELT), []
        for card in position.stock:
            is_up = card in reserve(position)
            style = (
                f"color({_INKS[card.suit]}) on color({_PICKED if card is self.picked else _PAPER})"
                if card.rank
                else _BACK
            )
            name = look.name(card) + CAN_MOVE * (card in self.movable)
            spots.append(
                (
                    0,
                    range(len(line), len(line) + len(name) + 1),
                    Spot(card=card) if is_up else Spot(is_stock=True),
                )
            )
            line.append(name, style).append(" ")
        line.append("" if position.stock else f"{no_stock(position)} ")
        if position.completed:
            line.append(f" {_('finished')}: {' '.join(map(look.suit, position.completed))}")
        return line, spots

    def cells(self, index: int, rows: int) -> list[tuple[Text, Spot]]:
        """Folded no further than it takes: the runs, then the backs, then a stretch of the rest."""
        column, down, number = (
            self.position.columns[index],
            self.position.face_down[index],
            index + 1,
        )
        if not column:
            return [(Text("[" + " " * (self.width - 2) + "]", _ON_FELT), Spot(number))]
        runs, excess = self.runs(column[down:]), len(column) - rows
        folded = set()
        for run in sorted(runs, key=len, reverse=True):
            if excess > 0 and len(run) >= _SHORTEST_FOLD:
                folded.add(run)
                excess -= len(run) - 1
        cells = [(self.back(card), Spot(number), 1) for card in column[:down]]
        if excess > 0 and down > 1:
            cells = [
                (
                    self.framed(f"{self.look.name(UNKNOWN)}x{down}", _BACK),
                    Spot(number, is_fold=True),
                    down,
                )
            ]
        for run in runs:
            for part in [run] if run in folded else [(card,) for card in run]:
                cells.append((self.face(part, run), Spot(number, part[0]), len(part)))
        if len(cells) > rows:
            count = len(cells) - rows + 1
            start = min(
                range(1, len(cells) - count),
                key=lambda at: sum(c[1].card in self.movable for c in cells[at : at + count]),
            )
            hidden = sum(cell[2] for cell in cells[start : start + count])
            cells[start : start + count] = [
                (
                    Text(f"({hidden})".center(self.width), f"bold {_ON_FELT}"),
                    Spot(number, is_fold=True),
                    0,
                )
            ]
        # Where there is room, the card at the end shows its whole face.
        end = column[-1]
        for row in range(min(rows - len(cells), 2, self.width // 4) if self.look.has_colour else 0):
            pip = self.look.suit(end.suit) if row == (self.width > 11) else ""
            cells.append(
                (Text(pip.center(self.width), self.style(end, runs[-1])), Spot(number, end), 0)
            )
        return [cell[:2] for cell in cells]

    def runs(self, cards: Cards) -> list[Cards]:
        """The cards in runs of one suit. A marked card starts a run, so no fold hides a mark."""
        runs: list[Cards] = []
        for card in cards:
            if (
                runs
                and runs[-1][-1] is card.builds_on
                and card is not self.moved
                and card not in self.turned_up
            ):
                runs[-1] += (card,)
            else:
                runs.append((card,))
        return runs

    def back(self, card: Card) -> Text:
        if card.rank:
            return self.framed(
                f"({self.look.name(card)})", f"color({_INKS[card.suit]}) on color(250)"
            )
        return self.framed(self.look.name(card)[0] * self.width, f"underline {_BACK}")

    def style(self, card: Card, run: Cards) -> str:
        papers = {
            _PICKED: card is self.picked,
            _TURNED: card in self.turned_up,
            _MOVED: card is self.moved,
            _IN_ORDER: len(run) > 1,
        }
        paper = next((colour for colour, holds in papers.items() if holds), _PAPER)
        return f"color({_INKS[card.suit]}) on color({paper})"

    def face(self, part: Cards, run: Cards) -> Text:
        first = part[0]
        name = self.look.name(first).rjust(3)
        if len(part) > 1:
            name = first[:-1] + ("~" if self.look.ascii else "…") + self.look.name(part[-1])
        mark = TURNED_UP if first in self.turned_up else JUST_MOVED if first is self.moved else " "
        if mark == " " and first is not run[0] and not self.look.has_colour:
            mark = "|"
        can_move = first in self.movable
        text = mark + name + CAN_MOVE * can_move
        # A line under a card parts it from the next, unless the two are in order.
        is_edge = part[-1] is run[-1] and all(
            column[-1:] != part[-1:] for column in self.position.columns
        )
        style = (
            self.style(first, run)
            + " bold" * can_move
            + " underline" * (is_edge and self.look.has_colour)
        )
        return self.framed(
            text[-self.width :].ljust(self.width - 2),
            style + " reverse" * (first is self.picked and not self.look.has_colour),
            left=True,
        )

    def framed(self, text: str, style: str, left: bool = False) -> Text:
        """With no colour to show a card's edges, brackets do, where they fit."""
        inner = (
            self.width
            if self.look.has_colour or self.width < 7 or (left and len(text) > self.width - 2)
            else self.width - 2
        )
        text = (text.ljust(inner) if left else text.center(inner))[:inner]
        return Text(text if inner == self.width else f"[{text}]", style)
