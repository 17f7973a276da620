"""A packed table laid out for looking cards up, which is all that the pruning rules do."""

from functools import lru_cache

from notation.cards import KING
from scorpion_cli.solver.packed.table import ASIDE, DOWN, HOLE, KINGS, LOOSE, RESERVE, Table

BIT = [1 << place for place in range(128)]
_TURN_UP = bytes(code - DOWN if DOWN <= code < LOOSE else code for code in range(256))
_TAGS_ONLY = bytes(code >= LOOSE for code in range(256))
_PLACES = bytes(range(256))


@lru_cache(maxsize=64)
def _aside(stock: bytes) -> bytes:
    return bytes(code for card in stock for code in (ASIDE, card + DOWN))


class CardIndex:
    """A table laid end to end, with the stock after it: the card under any card is the one before.

    A set of cards is a number with one bit for each place in it.
    """

    __slots__ = ("cards", "ends", "holes", "place", "stock", "tags")

    def __init__(self, table: Table, joined: bytes, stock: bytes) -> None:
        if stock:
            joined += _aside(stock)
        self.cards = joined
        self.stock = stock
        self.place = bytes.maketrans(joined.translate(_TURN_UP), _PLACES[: len(joined)])
        self.tags = joined.translate(_TAGS_ONLY)
        self.holes = table.count(HOLE)
        self.ends = [column[-1] for column in table if column != HOLE and column[0] != RESERVE]

    def builds(self) -> list[int]:
        cards, place = self.cards, self.place
        return [
            end - 1
            for end in self.ends
            if end - 1 in cards
            and (place[end - 1] > place[end] or 1 in self.tags[place[end - 1] : place[end]])
        ]

    def kings(self) -> list[int]:
        """The kings that are on the table or in the stock, face up or down."""
        return [king for king in KINGS if king in self.cards or king + DOWN in self.cards]

    def could_be_whole(self, king: int, movers: int) -> bool:
        """Whether each card of a king's suit is built already, or is one of `movers`."""
        cards, place = self.cards, self.place
        for card in range(king - 1, king - KING, -1):
            at = place[card]
            if cards[at - 1] != card + 1 and not movers & BIT[at]:
                return False
        return True

    def lifts(self) -> list[int]:
        """The moves of face-up kings off other cards or the reserve, if a column is empty."""
        if not self.holes:
            return []
        return [-king for king in KINGS if king in self.cards and self.is_liftable(king)]

    def is_liftable(self, card: int) -> bool:
        """Whether moving a card to an empty column would be more than a shift."""
        under = self.cards[self.place[card] - 1]
        return under < LOOSE or under == RESERVE

    def uncover(self, at: int, bare: bytearray) -> list[int]:
        """Mark what a card's leaving bares, and give the bare cards that are worth trying again."""
        under = self.cards[at - 1]
        card = self.cards[at] if under == RESERVE else under % DOWN
        bare[card] = 1
        return [card, card + 1] if bare[card + 1] else [card]
