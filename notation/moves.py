"""A move as it was typed, and as it is written."""

from typing import NamedTuple

from notation.cards import Card
from notation.errors import bad_move, quoted, require_type
from notation.language import _, one_of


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
MARKS = ("!", "?", "!!", "??", "!?", "?!")


def check_move(move: Move) -> None:
    """Refuse a move, made by a program, whose fields are not one of the forms that `Move` lists."""
    require_type("move", move, Move, str)
    for name, value, kind in zip(move._fields, move, (Card, int, Card, int), strict=True):
        if value is not None:
            require_type(name, value, kind)
    given = [name for name, value in zip(move._fields, move, strict=True) if value is not None]
    if given not in ([], ["card"], ["card", "column"], ["card", "onto"], ["column", "source"]):
        raise bad_move(
            _("these fields make no move: {fields}", fields=", ".join(given)),
            _("give a card, with a column or a card to go onto; or a source and a column"),
        )


def check_columns(move: Move, columns: int) -> None:
    if any(n is not None and not 0 < n <= columns for n in (move.column, move.source)):
        raise bad_move(
            _("{text} names a column that is not on the table", text=quoted(str(move))),
            _("columns are 1 to {last}, as in {start}-{last}", last=columns, start=move.card or 2),
        )


def check_mark(mark: str) -> None:
    if mark not in MARKS:
        message = _("{text} is not a mark", text=quoted(str(mark)))
        raise bad_move(message, _("choose {names}", names=one_of(MARKS)))
