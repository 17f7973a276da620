"""The board for a terminal, in colour, folded and wrapped to fit the rows that it is given."""

from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from notation.cards import SUIT_SYMBOLS, Card
from notation.language import _
from notation.layout import Cards
from scorpion_cli.engine.position import Position, Step, pressing_moves
from scorpion_cli.render.text import no_stock, stock_name

# Mid-tones, which read on a dark background and a light one. Spades keep the terminal's own.
_COLOURS = {"c": "color(28)", "d": "color(32)", "h": "color(196)", "s": "none"}
_NARROWEST, _WIDEST = 6, 10  # a lane: two marks around `10♠`, and room to spare
_SHORTEST_FOLD = 3
CAN_MOVE, JUST_MOVED, TURNED_UP = "*", ">", "+"


def legend() -> str:
    signs = {CAN_MOVE: _("can move"), JUST_MOVED: _("just moved"), TURNED_UP: _("turned up")}
    return "   ".join(f"{sign} {meaning}" for sign, meaning in signs.items())


class Look(NamedTuple):
    ascii: bool = False
    reveal: bool = False

    def suit(self, suit: str) -> Text:
        return Text(suit if self.ascii else SUIT_SYMBOLS[suit], _COLOURS[suit])

    def card(self, card: Card) -> Text:
        return Text.assemble(card[:-1], self.suit(card.suit), style=_COLOURS[card.suit])


def board(step: Step, look: Look, rows: int, width: int) -> list[Text]:
    """The column numbers and at most `rows` lines of cards, if the width has room for that."""
    position = step.position if look.reveal else step.position.masked()
    painter = _Painter(step, position, look)
    columns = [painter.cells(index, rows) for index in range(len(position.columns))]
    lanes = _lanes(columns, rows)
    while len(lanes) > len(columns) and sum(map(_needs, lanes)) > width:
        rows += 1
        lanes = _lanes(columns, rows)
    even = _WIDEST
    while even and sum(max(even, _needs(lane)) for lane in lanes) > width:
        even -= 1
    lines = []
    for row in zip_longest(*lanes, fillvalue=Text()):
        line = Text()
        for cell, lane in zip(row, lanes, strict=True):
            line += cell + " " * (max(even, _needs(lane)) - len(cell))
        line.rstrip()
        lines.append(line)
    return lines


def _lanes(columns: list[list[Text]], rows: int) -> list[list[Text]]:
    """A column that is too long goes on in a lane beside it."""
    lanes = []
    for number, cells in enumerate(columns, 1):
        for start in range(0, len(cells), rows):
            label = " " + _("{column} more", column=number) if start else f"{number:4}"
            lanes.append([Text(label, "bold"), *cells[start : start + rows]])
    return lanes


def _needs(lane: list[Text]) -> int:
    return max(_NARROWEST, *map(len, lane))


def status(position: Position, look: Look) -> Text:
    stock = Text(no_stock(position))
    if position.stock:
        shown = position.stock if look.reveal else position.masked().stock
        stock = Text(" ").join(look.card(card) if card.rank else _back(look) for card in shown)
    suits = Text(" ").join(map(look.suit, position.completed)) or Text(_("none"))
    return Text.assemble(stock_name(position), ": ", stock, "   ", _("finished"), ": ", suits)


def _back(look: Look) -> Text:
    return Text("###" if look.ascii else "▒▒▒", "color(244)")


class _Painter:
    def __init__(self, step: Step, position: Position, look: Look) -> None:
        self.position = position
        self.look = look
        self.turned_up = step.turned_up
        self.moved = step.move.card if step.move else None
        # Not every legal move: in `easy`, one empty column would mark every card.
        self.movable = {move.card for move in pressing_moves(position)}

    def cells(self, index: int, rows: int) -> list[Text]:
        """A column's lines, folded no further than it takes to fit."""
        column, down = self.position.columns[index], self.position.face_down[index]
        if not column:
            return [Text(" [  ]", "color(244)")]
        backs = [self.back(card) for card in column[:down]]
        runs = self.runs(column[down:])
        excess = len(column) - rows
        folded = set()
        for run in sorted(runs, key=len, reverse=True):
            if excess > 0 and len(run) >= _SHORTEST_FOLD:
                folded.add(run)
                excess -= len(run) - 1
        if excess > 0 and down > 1 and not self.look.reveal:
            backs = [backs[0] + Text(f"x{down}", "color(244)")]
        parts = [[run] if run in folded else [(card,) for card in run] for run in runs]
        return backs + [self.face(cards) for part in parts for cards in part]

    def runs(self, cards: Cards) -> list[Cards]:
        """The cards in runs of one suit. A marked card starts a run, so no fold hides a mark."""
        runs: list[Cards] = []
        for card in cards:
            is_marked = card is self.moved or card in self.turned_up
            if runs and runs[-1][-1] is card.builds_on and not is_marked:
                runs[-1] += (card,)
            else:
                runs.append((card,))
        return runs

    def back(self, card: Card) -> Text:
        if not card.rank:
            return Text.assemble("  ", _back(self.look))
        return Text.assemble(" " * (4 - len(card)), "(", self.look.card(card), ")", style="dim")

    def face(self, run: Cards) -> Text:
        first = run[0]
        name = self.look.card(first)
        if len(run) > 1:
            name += Text("~" if self.look.ascii else "…") + self.look.card(run[-1])
        mark = TURNED_UP if first in self.turned_up else JUST_MOVED if first is self.moved else " "
        if mark != " ":
            name.stylize("reverse" if mark == TURNED_UP else "underline")
        can_move = first in self.movable
        if can_move:
            name.stylize("bold")
        indent = " " * (4 - len(first)) if len(run) == 1 else ""
        return Text.assemble(indent, mark, name, (CAN_MOVE if can_move else "", "bold"))
