"""A table as plain text, which reads back as a pasted board."""

from itertools import zip_longest
from typing import Protocol

from notation.cards import suit_name
from notation.deals import Seed
from notation.language import _, listed, shown
from notation.layout import Layout
from notation.moves import Move
from notation.rules import StockRule
from notation.variants import Result, Variant

CELL_WIDTH = 7
_EMPTY = ". "  # in every empty place, so that no change of spacing can move a card


class Table(Protocol):
    """What is drawn of a position. The engine's `Position` is one."""

    @property
    def layout(self) -> Layout: ...
    @property
    def completed(self) -> tuple[str, ...]: ...
    @property
    def variant(self) -> Variant: ...
    @property
    def stock_rule(self) -> StockRule: ...
    @property
    def score(self) -> int: ...
    @property
    def status(self) -> Result: ...


def deal_name(seed: Seed | None) -> str:
    return _("Scorpion") if seed is None else _("Deal {seed}", seed=seed)


def rules_name(table: Table) -> str:
    variant, stock_rule = table.variant, table.stock_rule
    return _("{variant}, stock {stock_rule}", variant=variant, stock_rule=stock_rule)


def title(table: Table, seed: Seed | None) -> str:
    return f"{deal_name(seed)} ({rules_name(table)})"


def score_line(table: Table) -> str:
    return _("score {score}", score=table.score)


def stock_name(table: Table) -> str:
    return _("reserve") if table.stock_rule.is_reserve else _("stock")


def no_stock(table: Table) -> str:
    return _("none") if table.stock_rule.is_reserve else _("dealt")


def finished_line(table: Table) -> str:
    suits = ", ".join(map(suit_name, table.completed))
    return _("finished: {suits}", suits=suits) if suits else _("finished: none")


def board_text(table: Table, last_move: Move | None = None) -> str:
    """The columns side by side. A face-down card is `??`, or in parentheses if it is known."""
    columns = []
    for index, cards in enumerate(table.layout.columns):
        down = table.layout.face_down[index]
        cells = [f"({shown(card)})" if card.rank else f"{card} " for card in cards[:down]]
        cells += [f"{shown(card)} " for card in cards[down:]]
        columns.append([f"{index + 1} ", *(cells or [_EMPTY])])
    rows = zip_longest(*columns, fillvalue=_EMPTY)
    lines = ["".join(cell.rjust(CELL_WIDTH) for cell in row)[2:].rstrip() for row in rows]
    stock = f"{stock_name(table)}: {listed(table.layout.stock) or no_stock(table)}"
    footer = [stock, finished_line(table), score_line(table)]
    if last_move is not None:
        footer.append(_("last move: {move}", move=last_move))
    return "\n".join([*lines, "", "   ".join(footer)])
