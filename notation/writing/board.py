"""A position as a board in plain text, which can be pasted into a file and read back.

The text around the board, such as its title, is shared with the other ways to draw a position.
"""

from itertools import zip_longest
from typing import Protocol

from notation.cards import suit_name
from notation.deals import Seed
from notation.language import _, listed, shown
from notation.layout import Cards, Layout
from notation.moves import Move
from notation.result import Result
from notation.rules import StockRule
from notation.variants import Variant

CELL_WIDTH = 7
# A dot stands in every empty place, so that no change of spacing can move a card.
_EMPTY = ". "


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
    return _(
        "{variant}, stock {stock_rule}", variant=position.variant, stock_rule=position.stock_rule
    )


def title(position: Drawable, seed: Seed | None) -> str:
    return f"{deal_name(seed)} ({rules_name(position)})"


def score_line(position: Drawable) -> str:
    return _("score {score}", score=position.score)


def stock_name(position: Drawable) -> str:
    return _("reserve") if position.stock_rule.is_reserve else _("stock")


def no_stock(position: Drawable) -> str:
    """The word that stands in the place of the stock's cards, once there are none."""
    return _("none") if position.stock_rule.is_reserve else _("dealt")


def finished_line(position: Drawable) -> str:
    suits = ", ".join(map(suit_name, position.completed))
    return _("finished: {suits}", suits=suits) if suits else _("finished: none")


def board_text(position: Drawable, last_move: Move | None = None) -> str:
    """The columns side by side. A face-down card is `??`, or in parentheses if it is known."""
    layout = position.layout
    columns = []
    for index, cards in enumerate(layout.columns):
        label = f"{index + 1} "
        columns.append([label, *_cells(cards, layout.face_down[index])])
    lines = []
    for row in zip_longest(*columns, fillvalue=_EMPTY):
        line = "".join(cell.rjust(CELL_WIDTH) for cell in row)
        # The widest cell, `(10h)`, leaves two spaces before it, which the first column can spare.
        lines.append(line[2:].rstrip())
    stock = f"{stock_name(position)}: {listed(layout.stock) or no_stock(position)}"
    footer = [stock, finished_line(position), score_line(position)]
    if last_move is not None:
        footer.append(_("last move: {move}", move=last_move))
    return "\n".join([*lines, "", "   ".join(footer)])


def _cells(column: Cards, face_down: int) -> list[str]:
    """The text of each card. It ends in a parenthesis or a space, so that the cards line up."""
    # Only the unknown card, `??`, has rank 0.
    cells = [f"({shown(card)})" if card.rank else f"{card} " for card in column[:face_down]]
    cells += [f"{shown(card)} " for card in column[face_down:]]
    return cells or [_EMPTY]
