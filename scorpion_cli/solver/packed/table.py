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
# A column's first byte is its tag. While the stock waits, it matters which columns it will land on.
# Shifts can put a loose column wherever another loose one is. After the deal, all are loose.
LOOSE: Final = 128
# Such a column stays among those that get no card of the stock.
ELSEWHERE: Final = 129
# Such a column stays the first that the stock lands on. The next tag is the second's, and so on.
LANDING: Final = 130
# This is a card of the stock, as an extra column that leaves no empty one behind.
ASIDE: Final = 200
# This is a card of the reserve. It is like one that is aside, but nothing can be built on it.
RESERVE: Final = 201
# A hole is an empty column, which is a loose column's tag alone.
HOLE: Final = b"\x80"

KINGS: Final = 0x2000_2000_2000_2000
BYTE: Final = [bytes([code]) for code in range(256)]
# These are the finished runs, one for each suit, from the king down to the ace.
RUNS: Final = [bytes(range(16 * suit + KING, 16 * suit, -1)) for suit in range(4)]
# This is the highest rank in each set of one suit's cards. Compiled, `bit_length` is far slower.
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
    """Give a column once any finished run has left its end, and its last card is face up."""
    while True:
        end: i64 = column[-1]
        if end >= LOOSE:
            return b"" if end >= ASIDE else HOLE
        if end >= DOWN:
            return column[:-1] + BYTE[end - DOWN]
        may_be_a_run = end & RANK == 1 and not runs_stay and len(column) > KING
        if not (may_be_a_run and column.endswith(RUNS[end >> 4])):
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
    # Compiled, this loop is far quicker than `find`.
    while column[depth] != card:
        depth -= 1
    grown = settled(table[target] + column[depth:], runs_stay)
    left = settled(column[:depth], runs_stay)
    table[target] = grown
    table[source] = left
    if len(grown) == 0 or len(left) == 0:
        table[:] = [column for column in table if column]


def with_stock_aside(table: Table, stock: bytes) -> Table:
    """Give a kinder game, where the stock lies face up beside the table and covers no card."""
    return [HOLE + column[1:] for column in table] + [BYTE[ASIDE] + BYTE[card] for card in stock]


def deals(table: Table, stock: bytes, runs_stay: bool) -> list[Table]:
    """Give the table after the deal, for each way that shifts can choose where the stock lands."""
    plain: Table = []
    loose: list[int] = []
    waiting = list(range(len(stock)))
    for column in table:
        tag = column[0]
        column = HOLE + column[1:]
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
        if len(column) > 1 and (len(column) != KING + 1 or column[1:] not in RUNS):
            return False
    return True
