"""A move, as a player may type it and in the written form, which Scorpion prints: `9h-3`."""

from typing import NamedTuple

from notation.arguments import require_type
from notation.cards import UNKNOWN, Card
from notation.exceptions import bad_move
from notation.language import _, listed, one_of, quoted, shown


class Move(NamedTuple):
    """A move. Columns count from 1, as they do on the board.

    The written form has `card` and `column`. A typed one may have `card` alone, `card` and
    `onto`, or `source` and `column`. Dealing the stock has no field at all.
    """

    card: Card | None = None
    """The card that moves, and takes along all that lie on it."""
    column: int | None = None
    """The column that the card goes to."""
    onto: Card | None = None
    """The card that it is put on."""
    source: int | None = None
    """The column that it comes from."""

    def __str__(self) -> str:
        return "-".join(map(str, self._parts())) or "deal"

    def _in_russian(self) -> str:
        return listed(self._parts(), "-") or "сдать"

    def _parts(self) -> list[object]:
        """What moves and where it goes, as far as the move names them."""
        what = self.card or self.source
        where = self.onto or self.column
        return [part for part in (what, where) if part]

    def __repr__(self) -> str:
        return f"<Move {self}>"


DEAL = Move()
UNREADABLE = Move(UNKNOWN)
"""In a list of moves, this holds the place of text that is no move."""
MARKS = ("!", "?", "!!", "??", "!?", "?!")
"""The marks that may follow a move, to praise or blame it as in chess."""
BAD_MARKS = ("?", "??")


def check_move(move: Move) -> None:
    """Refuse a move from a caller of the API, unless it has one of the forms that `Move` lists."""
    require_type("move", move, Move, str)
    given = [name for name in move._fields if getattr(move, name) is not None]
    for name in given:
        require_type(name, getattr(move, name), Card if name in ("card", "onto") else int)
    if given not in ([], ["card"], ["card", "column"], ["card", "onto"], ["column", "source"]):
        advice = _("give a card, with a column or a card to go onto; or a source and a column")
        raise bad_move(_("these fields make no move: {fields}", fields=", ".join(given)), advice)


def check_columns(move: Move, columns: int) -> None:
    """Refuse a move that names a column which a table of this width does not have."""
    for number in (move.column, move.source):
        if number is not None and not 0 < number <= columns:
            message = _("{text} names a column that is not on the table", text=quoted(shown(move)))
            start = move.card or 2
            advice = _("columns are 1 to {last}, as in {start}-{last}", last=columns, start=start)
            raise bad_move(message, advice)


def check_mark(mark: str) -> None:
    if mark not in MARKS:
        message = _("{text} is not a mark", text=quoted(str(mark)))
        raise bad_move(message, _("choose {names}", names=one_of(MARKS)))
