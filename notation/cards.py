"""Cards: every spelling in, one spelling out."""

from __future__ import annotations

import re
from itertools import chain, pairwise
from typing import NamedTuple

from notation.errors import bad_move, quoted, require_type
from notation.language import _
from notation.syntax.spelling import normalise

SUITS = ("c", "d", "h", "s")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE, KING = 1, 13
_RUSSIAN_RANKS = {1: "Т", 11: "В", 12: "Д", 13: "К"}
_BACKS = ("xx", "хх", "[###]", "[##]", "🂠", "▒▒▒")
HASHES = ("##", "###")  # face-down cards too, but only where they cannot be a comment
IN_BRACKETS = r"\[ ?[^\s\[\],]{2,4} ?\]"
CELL = re.compile(rf"{IN_BRACKETS}|\(--\)|[()]|[🂠-🃞]|[^\s(),;|]+")
Columns = list[list["Cell"]]


class Card(str):
    """A card, equal to its written form: `Card("T♥") == "10h"`. There is one object for each.

    Text that is no card raises `UnreadableMoveError`.
    """

    rank: int  # 1 for an ace to 13 for a king; 0 for the unknown card
    suit: str  # c, d, h or s; empty for the unknown card
    builds_on: Card | None  # the next higher card of the suit
    takes: Card | None  # the next lower one

    def __new__(cls, text: str) -> Card:
        if type(text) is cls:
            return text
        require_type("text", text, str)
        spelling = normalise(text).strip()
        if spelling in SPELLINGS:
            return SPELLINGS[spelling]
        raise bad_move(_("{text} is not a card", text=quoted(text)), ace_or_ten(spelling))

    def _in_russian(self) -> str:
        if not self.rank:
            return str(self)
        return _RUSSIAN_RANKS.get(self.rank, self[:-1]) + SUIT_SYMBOLS[self.suit]

    def _with_suit_sign(self) -> str:
        return self[:-1] + SUIT_SYMBOLS[self.suit] if self.rank else str(self)

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _make(written: str, rank: int, suit: str) -> Card:
    card = str.__new__(Card, written)
    card.rank, card.suit = rank, suit
    card.builds_on = card.takes = None
    return card


UNKNOWN = _make("??", 0, "")
PACK = tuple(_make(name + suit, rank, suit) for suit in SUITS for rank, name in enumerate(RANKS, 1))
# Each suit from its king down, as a finished run lies.
RUNS = {suit: tuple(card for card in reversed(PACK) if card.suit == suit) for suit in SUITS}
for _higher, _lower in chain(*map(pairwise, RUNS.values())):
    _lower.builds_on, _higher.takes = _higher, _lower

_OTHER_RANKS = {10: "t"} | {rank: letter.lower() for rank, letter in _RUSSIAN_RANKS.items()}
_OTHER_SUITS = {"c": "♣т", "d": "♦б", "h": "♥ч", "s": "♠п"}
SPELLINGS = {
    rank + suit: card
    for card in PACK
    for rank in (RANKS[card.rank - 1].lower(), *_OTHER_RANKS.get(card.rank, ""))
    for suit in card.suit + _OTHER_SUITS[card.suit]
    # A Cyrillic Т is an ace, but before a Latin suit it may as well be meant for a ten.
    if not (rank == "т" and suit.isascii())
} | {"??": UNKNOWN}
# A suit's sign may also come first. Its letter may not, since `C3` is a column in other programs.
SPELLINGS |= {s[-1] + s[:-1]: card for s, card in SPELLINGS.items() if s[-1] in "♣♦♥♠"}
# Unicode has a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + card.rank + (card.rank > 11)): card
    for row, suit in enumerate("shdc")
    for card in RUNS[suit]
}


def suit_name(suit: str) -> str:
    return {"c": _("clubs"), "d": _("diamonds"), "h": _("hearts"), "s": _("spades")}[suit]


def ace_or_ten(spelling: str) -> str | None:
    """Advice for a Cyrillic Т before a Latin suit, which could be an ace or a ten."""
    suit = next((suit for suit in SUITS if "т" + suit in spelling), None)
    if suit is None:
        return None
    ace, ten = (spelling.replace("т" + suit, rank + suit) for rank in ("A", "10"))
    return _("a Cyrillic Т is an ace and a Latin T a ten: write {ace} or {ten}", ace=ace, ten=ten)


class Cell(NamedTuple):
    """A card of a layout, as programs and people show it: `Kh`, `[KH]`, `<KH>`, `xx`, `🂾`."""

    card: Card
    is_down: bool = False  # whether it is marked as face down

    @property
    def is_hidden(self) -> bool:
        return self.is_down or self.card is UNKNOWN


def read_cell(text: str) -> Cell | None:
    plain = normalise(text).replace(" ", "").strip("\"'“”")
    if plain in _BACKS or plain == "(--)":
        return Cell(UNKNOWN, is_down=plain == "(--)")
    is_down = plain.startswith("<") and plain.endswith(">")
    if is_down or (plain.startswith("[") and plain.endswith("]")):
        plain = plain[1:-1]
    card = UNKNOWN if plain in _BACKS else SPELLINGS.get(plain) or _PICTURES.get(plain)
    return Cell(card, is_down) if card else None
