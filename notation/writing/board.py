"""A table as plain text, which reads back as a pasted board."""

from itertools import zip_longest
from typing import Protocol

from notation.cards import suit_name
from notation.deals import Seed
from notation.language import _, listed, shown
from notation.layout import Layout
from notation.moves import Move
from notation.variants import Result, StockRule, Variant

CELL_WIDTH = 7
_EMPTY = ". "  # in every empty place, so that no change of spacing can move a card


class Drawable(Protocol):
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


def rules_name(position: Drawable) -> str:
    variant, stock_rule = position.variant, position.stock_rule
    return _("{variant}, stock {stock_rule}", variant=variant, stock_rule=stock_rule)


def title(position: Drawable, seed: Seed | None) -> str:
    return f"{deal_name(seed)} ({rules_name(position)})"


def score_line(position: Drawable) -> str:
    return _("score {score}", score=position.score)


def stock_name(position: Drawable) -> str:
    return _("reserve") if position.stock_rule.is_reserve else _("stock")


def no_stock(position: Drawable) -> str:
    return _("none") if position.stock_rule.is_reserve else _("dealt")


def finished_line(position: Drawable) -> str:
    suits = ", ".join(map(suit_name, position.completed))
    return _("finished: {suits}", suits=suits) if suits else _("finished: none")


def board_text(position: Drawable, last_move: Move | None = None) -> str:
    """The columns side by side. A face-down card is `??`, or in parentheses if it is known."""
    columns = []
    for index, cards in enumerate(position.layout.columns):
        down = position.layout.face_down[index]
        cells = [f"({shown(card)})" if card.rank else f"{card} " for card in cards[:down]]
        cells += [f"{shown(card)} " for card in cards[down:]]
        columns.append([f"{index + 1} ", *(cells or [_EMPTY])])
    rows = zip_longest(*columns, fillvalue=_EMPTY)
    lines = ["".join(cell.rjust(CELL_WIDTH) for cell in row)[2:].rstrip() for row in rows]
    stock = f"{stock_name(position)}: {listed(position.layout.stock) or no_stock(position)}"
    footer = [stock, finished_line(position), score_line(position)]
    if last_move is not None:
        footer.append(_("last move: {move}", move=last_move))
    return "\n".join([*lines, "", "   ".join(footer)])
