"""The search's packed table, and the moves on it.

A table has a byte string for each column: a tag and then its cards, base first. A card is
16 * suit + rank, so the card it builds on is the next number, and face down it is 64 more.
"""

from collections.abc import Iterator
from itertools import permutations
from operator import eq

from notation.cards import KING, PACK, SUITS, Card
from scorpion_cli.engine.position import Position, landings

Table = list[bytes]

DOWN = 64
RANK = 15
# The tags. While the stock waits it matters which columns it will land on.
LOOSE = 128  # shifts can put it wherever another loose column is; any column after the deal
ELSEWHERE = 129  # stays among the columns that get no card of the stock
LANDING = 130  # stays the first column; the next tag is the second's, and so on
ASIDE = 200  # a card of the stock as an extra column, which leaves no hole behind
RESERVE = 201  # the same, but nothing can be built on it
HOLE = bytes([LOOSE])  # an empty column

CODES: dict[Card, int] = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK}
CARDS = {code: card for card, code in CODES.items()}
KINGS = bytes(16 * suit + KING for suit in range(len(SUITS)))
_RUNS = tuple(bytes(range(king, king - KING, -1)) for king in KINGS)
TURN_DOWN = bytes((code + DOWN) % 256 for code in range(256))
_TAKES = bytes(code - 1 if code < DOWN and code & RANK > 1 else 255 for code in range(256))


def pack(position: Position) -> tuple[Table, bytes]:
    """The table, and the stock that is still to be dealt. Every card must be known."""
    table = []
    dealt_on = landings(position)
    for index, column in enumerate(position.columns):
        cards = bytes(map(CODES.__getitem__, column))
        down = position.face_down[index]
        tag = (
            LOOSE
            if not (dealt_on and cards)
            else LANDING + index
            if index < dealt_on
            else ELSEWHERE
        )
        table.append(bytes([tag]) + cards[:down].translate(TURN_DOWN) + cards[down:])
    stock = bytes(map(CODES.__getitem__, position.stock))
    return (table, stock) if dealt_on else (table + [bytes([RESERVE, c]) for c in stock], b"")


def loosen(table: Table, kings_only: bool) -> Table:
    """With an empty column to hand, shifts can put all that may be shifted in any order."""
    return [
        HOLE + column[1:]
        if column[0] != LOOSE and column[1] < DOWN and (column[1] & RANK == KING or not kings_only)
        else column
        for column in table
    ]


def settled(column: bytes, runs_stay: bool) -> bytes:
    while True:
        end = column[-1]
        if end >= LOOSE:
            return b"" if end >= ASIDE else HOLE
        if end >= DOWN:
            return column[:-1] + bytes([end - DOWN])
        if end & RANK != 1 or runs_stay or not column.endswith(_RUNS[end >> 4]):
            return column
        column = column[:-KING]


def moved(table: Table, card: int, runs_stay: bool) -> Table:
    """The table after a card goes onto the next higher one or, if negative, to an empty column."""
    after = table.copy()
    onto = card + 1 if card > 0 else LOOSE
    card = abs(card)
    for index, column in enumerate(table):
        if card in column:
            depth = column.index(card)
            after[index] = settled(column[:depth], runs_stay)
            tail = column[depth:]
        elif column[-1] == onto:
            target = index
    after[target] = settled(table[target] + tail, runs_stay)
    return after if all(after) else list(filter(None, after))


def with_stock_aside(table: Table, stock: bytes) -> Table:
    """A kinder game: the stock lies face up beside the table, and never covers a card."""
    return [HOLE + column[1:] for column in table] + [bytes([ASIDE, card]) for card in stock]


def deals(table: Table, stock: bytes, runs_stay: bool) -> Iterator[Table]:
    """The table after the deal, for each way that shifts can choose where the stock lands."""
    tags = [column[0] for column in table]
    plain = [HOLE + column[1:] for column in table]
    fixed = {
        slot: tags.index(LANDING + slot) for slot in range(len(stock)) if LANDING + slot in tags
    }
    open_slots = [slot for slot in range(len(stock)) if slot not in fixed]
    loose = [index for index, tag in enumerate(tags) if tag == LOOSE]
    for chosen in permutations(loose, len(open_slots)):
        after = plain.copy()
        for slot, index in (*fixed.items(), *zip(open_slots, chosen, strict=True)):
            after[index] = settled(after[index] + stock[slot : slot + 1], runs_stay)
        yield after


def is_won(table: Table) -> bool:
    """Whether each column is empty or, where runs stay, one whole run."""
    return all(len(column) == 1 or column[1:] in _RUNS for column in table)


def builds_needed(table: Table, stock: bytes) -> int:
    """How many cards other than kings do not yet lie on the next higher one, face up."""
    joined = b"".join(table)
    count = len(joined) - len(table) + len(stock)
    return count - count // KING - sum(map(eq, joined.translate(_TAKES), joined[1:]))
