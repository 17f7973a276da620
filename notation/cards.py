"""The cards, and every spelling in which one is read.

Scorpion writes a card in one form, such as `10h`, but also reads it as `T♥`, `♥10`, `10ч` or `🂺`.
In a layout it may stand in brackets, or be marked as face down. `??` is a card that is not known.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from notation.arguments import require_type
from notation.exceptions import bad_move
from notation.language import _, quoted
from notation.syntax.characters import normalise

SUITS = ("c", "d", "h", "s")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE = 1
KING = 13
_RUSSIAN_RANKS = {1: "Т", 11: "В", 12: "Д", 13: "К"}
_RUSSIAN_SUITS = {"c": "т", "d": "б", "h": "ч", "s": "п"}


class Card(str):
    """A card, which is a string in the form that Scorpion writes: `Card("T♥") == "10h"`.

    Each card has only one object. Text that is not a card raises `UnreadableMoveError`.
    """

    rank: int
    """The rank runs from 1 for an ace to 13 for a king. It is 0 for the unknown card, `??`."""
    suit: str
    """The suit is c, d, h or s. It is empty for the unknown card."""
    builds_on: Card | None
    """The next higher card of the suit, which is the one that this card may be put on."""
    takes: Card | None
    """The next lower card of the suit, which is the one that may be put on this card."""

    def __new__(cls, text: str) -> Card:
        if type(text) is cls:
            return text
        require_type("text", text, str)
        spelling = normalise(text).strip()
        if spelling in SPELLINGS:
            return SPELLINGS[spelling]
        raise bad_move(_("{text} is not a card", text=quoted(text)), ace_or_ten(spelling))

    def _in_russian(self) -> str:
        # Only the unknown card has rank 0. In any other, `self[:-1]` is the rank as text.
        if not self.rank:
            return str(self)
        return _RUSSIAN_RANKS.get(self.rank, self[:-1]) + SUIT_SYMBOLS[self.suit]

    def _with_suit_sign(self) -> str:
        return self[:-1] + SUIT_SYMBOLS[self.suit] if self.rank else str(self)

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _new_card(written: str, rank: int, suit: str) -> Card:
    card = str.__new__(Card, written)
    card.rank = rank
    card.suit = suit
    card.builds_on = None
    card.takes = None
    return card


def _new_suit(suit: str) -> list[Card]:
    """The cards of a suit from its ace up, each linked to its neighbours."""
    cards = [_new_card(name + suit, rank, suit) for rank, name in enumerate(RANKS, ACE)]
    for lower, higher in pairwise(cards):
        lower.builds_on = higher
        higher.takes = lower
    return cards


UNKNOWN = _new_card("??", 0, "")
PACK = tuple(card for suit in SUITS for card in _new_suit(suit))
RUNS = {suit: tuple(card for card in reversed(PACK) if card.suit == suit) for suit in SUITS}
"""Each suit from its king down, as a finished run lies."""


def _spellings_of(card: Card) -> list[str]:
    ranks = [RANKS[card.rank - 1].lower()]
    if card.rank == 10:
        ranks.append("t")
    if card.rank in _RUSSIAN_RANKS:
        ranks.append(_RUSSIAN_RANKS[card.rank].lower())
    symbol = SUIT_SYMBOLS[card.suit]
    spellings = []
    for rank in ranks:
        # A suit's symbol may come first. Its letter may not: `C3` is a column in other programs.
        spellings += [rank + symbol, symbol + rank, rank + _RUSSIAN_SUITS[card.suit]]
        # A Cyrillic Т is an ace, but before a Latin suit it may as well be meant for a ten.
        if rank != "т":
            spellings.append(rank + card.suit)
    return spellings


def _picture_of(card: Card) -> str:
    """The card's own character in Unicode, which has a row of 16 for each suit."""
    row = 0x1F0A0 + 16 * "shdc".index(card.suit)
    # Unicode has a knight between the jack and the queen.
    return chr(row + (card.rank + 1 if card.rank > 11 else card.rank))


SPELLINGS = {text: card for card in PACK for text in _spellings_of(card)} | {"??": UNKNOWN}
"""The card for each normalised spelling."""
CARD_PATTERN = r"(?:(?:10|[2-9tjqkaвдк])[cdhs♣♦♥♠тбчп]|т[♣♦♥♠тбчп]|[♣♦♥♠](?:10|[2-9tjqkaтвдк]))"
"""A regular expression for all the spellings but `??`."""
_PICTURES = {_picture_of(card): card for card in PACK}


def suit_name(suit: str) -> str:
    return {"c": _("clubs"), "d": _("diamonds"), "h": _("hearts"), "s": _("spades")}[suit]


def ace_or_ten(spelling: str) -> str | None:
    """Advice for a Cyrillic Т before a Latin suit, which could be an ace or a ten."""
    for suit in SUITS:
        if "т" + suit in spelling:
            return _(
                "a Cyrillic Т is an ace and a Latin T a ten: write {ace} or {ten}",
                ace=spelling.replace("т" + suit, "A" + suit),
                ten=spelling.replace("т" + suit, "10" + suit),
            )
    return None


class Cell(NamedTuple):
    """A card of a layout, as programs and people show it: `Kh`, `[KH]`, `<KH>`, `xx`, `🂾`."""

    card: Card
    is_down: bool = False
    """Whether the text marks the card as face down, as `<KH>` does and a bare `??` does not."""

    @property
    def is_hidden(self) -> bool:
        return self.is_down or self.card is UNKNOWN


IN_BRACKETS = r"\[ ?[^\s\[\],]{2,4} ?\]"
"""A regular expression for a cell in square brackets, such as `[KH]` or `[ 9S]`."""
CELL = re.compile(rf"{IN_BRACKETS}|\(--\)|[()]|[🂠-🃞]|[^\s(),;|]+")
"""The pattern that cuts a layout's text into words: its cells, and the parentheses around them."""
# Other programs show the back of a card like this. The second is in Cyrillic letters.
_BACKS = ("xx", "хх", "[###]", "[##]", "🂠", "▒▒▒")


def read_cell(text: str) -> Cell | None:
    """Read one word of a layout, or give None if it is no card."""
    plain = normalise(text).replace(" ", "").strip("\"'“”")
    if plain == "(--)":
        return Cell(UNKNOWN, is_down=True)
    if plain in _BACKS:
        return Cell(UNKNOWN)
    is_down = plain.startswith("<") and plain.endswith(">")
    if is_down or (plain.startswith("[") and plain.endswith("]")):
        plain = plain[1:-1]
    if plain in _BACKS:
        return Cell(UNKNOWN, is_down)
    card = SPELLINGS.get(plain) or _PICTURES.get(plain)
    return Cell(card, is_down) if card else None
