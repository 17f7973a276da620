"""One card of a layout, as other programs and people show it: `Kh`, `[KH]`, `<KH>`, `xx`, `🂾`."""

import re
from typing import NamedTuple

from notation.cards import RUNS, SPELLINGS, UNKNOWN, Card
from notation.syntax.spelling import normalise

# Unicode has a knight between the jack and the queen.
_PICTURES = {
    chr(0x1F0A0 + 16 * row + card.rank + (card.rank > 11)): card
    for row, suit in enumerate("shdc")
    for card in RUNS[suit]
}
_BACKS = ("xx", "хх", "[###]", "[##]", "🂠", "▒▒▒")
HASHES = ("##", "###")  # face-down cards too, but only where they cannot be a comment
IN_BRACKETS = r"\[ ?[^\s\[\],]{2,4} ?\]"
CELL = re.compile(rf"{IN_BRACKETS}|\(--\)|[()]|[🂠-🃞]|[^\s(),;|]+")
Columns = list[list["Cell"]]


class Cell(NamedTuple):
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
