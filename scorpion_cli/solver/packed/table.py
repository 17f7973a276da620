"""The search's packed table, and the moves on it.

A table has a byte string for each column: a tag and then its cards, base first. A card is
16 * suit + rank, so the card it builds on is the next number, and face down it is 64 more. A set
of cards is a number with a bit for each, so `cards >> 1` is the cards that build on them.
"""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

Table = list[bytes]

KING: Final = 13
DOWN: Final = 64
RANK: Final = 15
# The tags. While the stock waits it matters which columns it will land on.
LOOSE: Final = 128  # shifts can put it wherever another loose column is; any column after the deal
ELSEWHERE: Final = 129  # stays among the columns that get no card of the stock
LANDING: Final = 130  # stays the first column; the next tag is the second's, and so on
ASIDE: Final = 200  # a card of the stock as an extra column, which leaves no hole behind
RESERVE: Final = 201  # the same, but nothing can be built on it
HOLE: Final = b"\x80"  # an empty column

KINGS: Final = 0x2000_2000_2000_2000
BYTE: Final = [bytes([code]) for code in range(256)]
_RUNS: Final = [bytes(range(16 * suit + KING, 16 * suit, -1)) for suit in range(4)]
# For each set of one suit's cards. Compiled, `bit_length` takes several times as long.
_HIGHEST: Final = b"\0" + b"".join([BYTE[rank] * (1 << rank) for rank in range(KING + 1)])


def highest(cards: i64) -> i64:
    skipped: i64 = 32 if cards >> 32 else 0
    skipped += 16 if cards >> skipped + 16 else 0
    return skipped + _HIGHEST[cards >> skipped]


def loosen(table: Table, kings_only: bool) -> None:
    """With an empty column to hand, shifts can put all that may be shifted in any order."""
    for at in range(len(table)):
        column = table[at]
        if column[0] != LOOSE and column[1] < DOWN and (column[1] & RANK == KING or not kings_only):
            table[at] = HOLE + column[1:]


def settled(column: bytes, runs_stay: bool) -> bytes:
    while True:
        end: i64 = column[-1]
        if end >= LOOSE:
            return b"" if end >= ASIDE else HOLE
        if end >= DOWN:
            return column[:-1] + BYTE[end - DOWN]
        may_be_a_run = end & RANK == 1 and not runs_stay and len(column) > KING
        if not (may_be_a_run and column.endswith(_RUNS[end >> 4])):
            return column
        column = column[:-KING]


def move(table: Table, step: i64, runs_stay: bool) -> None:
    """Put a card on the next higher one or, for its negative, in an empty column."""
    onto: i64 = step + 1 if step > 0 else LOOSE
    card: i64 = step if step > 0 else -step
    target: i64 = 0
    while table[target][-1] != onto:
        target += 1
    source: i64 = 0
    while card not in table[source]:
        source += 1
    column = table[source]
    depth: i64 = len(column) - 1
    while column[depth] != card:  # compiled, `find` is far slower
        depth -= 1
    table[target] = grown = settled(table[target] + column[depth:], runs_stay)
    table[source] = left = settled(column[:depth], runs_stay)
    if len(grown) == 0 or len(left) == 0:
        table[:] = [column for column in table if column]


def with_stock_aside(table: Table, stock: bytes) -> Table:
    """A kinder game: the stock lies face up beside the table, and never covers a card."""
    return [HOLE + column[1:] for column in table] + [BYTE[ASIDE] + BYTE[card] for card in stock]


def deals(table: Table, stock: bytes, runs_stay: bool) -> list[Table]:
    """The table after the deal, for each way that shifts can choose where the stock lands."""
    plain: Table = []
    loose: list[int] = []
    waiting = list(range(len(stock)))
    for column in table:
        tag, column = column[0], HOLE + column[1:]
        if tag == LOOSE:
            loose.append(len(plain))
        elif tag >= LANDING:
            waiting.remove(tag - LANDING)
            column = settled(column + BYTE[stock[tag - LANDING]], runs_stay)
        plain.append(column)
    tables: list[Table] = []
    for chosen in permutations(loose, len(waiting)):
        after = plain.copy()
        for order, slot in enumerate(waiting):
            at = chosen[order]
            after[at] = settled(after[at] + BYTE[stock[slot]], runs_stay)
        tables.append(after)
    return tables


def is_won(table: Table) -> bool:
    """Whether each column is empty or, where runs stay, one whole run."""
    for column in table:
        if len(column) > 1 and (len(column) != KING + 1 or column[1:] not in _RUNS):
            return False
    return True
