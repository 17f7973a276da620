"""A move as it was typed, and as it is written."""

from typing import NamedTuple

from notation.cards import Card


class Move(NamedTuple):
    """A move. Columns count from 1, as they do on the board.

    The written form has `card` and `column`. A typed one may have `card` alone, `card` and
    `onto`, or `source` and `column`. Dealing the stock has no field at all.
    """

    card: Card | None = None
    column: int | None = None
    onto: Card | None = None
    source: int | None = None

    def __str__(self) -> str:
        parts = (self.card or self.source, self.onto or self.column)
        return "-".join(str(part) for part in parts if part) or "deal"

    def __repr__(self) -> str:
        return f"<Move {self}>"


DEAL = Move()
