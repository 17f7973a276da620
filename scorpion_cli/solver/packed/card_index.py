"""Where each card of a packed table lies, which is all that the search's shortcuts look at.

Most fields are sets of cards, with a bit for each card: see `table.py`. A card is *bare* if nothing
lies on it, and *built* if it lies face up on its next higher card.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from scorpion_cli.solver.packed.table import ASIDE, DOWN, KINGS, RESERVE, Table, highest

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class _Place:
    """Compiled, a field holds a set of cards as a machine word, which a list cannot."""

    up_to: i64 = 0
    bares: i64 = 0


@final
class CardIndex:
    """Each field but `holes` is a set of cards."""

    def __init__(self, table: Table, stock: bytes) -> None:
        self._places = [_Place() for _card in range(DOWN)]
        self.read(table, stock)

    def read(self, table: Table, stock: bytes) -> None:
        """Turn to another table, which is much quicker than making another index."""
        places = self._places
        one: i64 = 1
        cards: i64 = 0
        down: i64 = 0
        built: i64 = 0
        ends: i64 = 0
        bases: i64 = 0
        aside: i64 = 0
        holes: i64 = 0
        for column in table:
            size: i64 = len(column)
            if size == 1:
                holes += 1
                continue
            tag: i64 = column[0]
            under: i64 = 0
            below: i64 = 0
            at: i64 = 1
            while at < size:
                code: i64 = column[at]
                card = code & DOWN - 1
                bit = one << card
                if code >= DOWN:
                    down |= bit
                elif under == code + 1:
                    built |= bit
                below |= bit
                place = places[card]
                place.up_to = below
                place.bares = card if tag == RESERVE else under & DOWN - 1
                under = code
                at += 1
            cards |= below
            base = one << (column[1] & DOWN - 1)
            if tag == ASIDE:
                aside |= base
            elif tag != RESERVE:
                bases |= base
            if tag != RESERVE:
                ends |= one << under
        waiting: i64 = 0
        for at in range(len(stock)):
            card = stock[at]
            waiting |= one << card
            places[card].up_to = one << card
            places[card].bares = 0
        self.cards = cards | waiting
        self.face_up = cards & ~down
        self.unbuilt = self.cards & ~built & ~KINGS
        self.ends = ends
        self.stock = waiting
        # The leaving of one of these cards makes an empty column.
        self.bases = bases
        # To move one of these cards into an empty column is no mere shift.
        self.liftable = cards & ~bases & ~aside
        self.holes = holes

    def up_to(self, card: i64) -> i64:
        """Give the cards of a card's column, from the base up to itself."""
        return self._places[card].up_to

    def bares(self, card: i64) -> i64:
        """Give the card that lies under this one, or 0. A card of the reserve bares itself."""
        return self._places[card].bares

    def builds(self) -> list[int]:
        found: list[int] = []
        one: i64 = 1
        fitting = self.ends >> 1 & self.face_up
        while fitting:
            card = highest(fitting)
            fitting ^= one << card
            below: i64 = self.up_to(card + 1)
            if not below >> card & 1:
                found.append(card)
        return found

    def lifts(self) -> list[int]:
        """Give the moves of face-up kings off other cards or the reserve, if a column is empty."""
        found: list[int] = []
        one: i64 = 1
        kings: i64 = self.face_up & self.liftable & KINGS if self.holes else 0
        while kings:
            king = highest(kings)
            kings ^= one << king
            found.append(-king)
        return found

    def bared_by(self, card: i64) -> i64:
        one: i64 = 1
        under: i64 = self.bares(card)
        return one << under & ~1

    def whole_runs(self, kings: i64, bare: i64, movers: i64) -> i64:
        """Give the kings whose ace is bare, and whose other cards are built or among `movers`."""
        one: i64 = 1
        whole: i64 = 0
        kings &= (bare & KINGS >> 12) << 12
        while kings:
            king = highest(kings)
            kings ^= one << king
            if not (self.unbuilt & ~movers) >> king - 12 & 0xFFF:
                whole |= one << king
        return whole
