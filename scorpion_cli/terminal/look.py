"""The colours and signs with which a terminal draws the board."""

from typing import NamedTuple

from notation import Card
from notation.cards import RUNS, SUIT_SYMBOLS
from notation.language import shown


class Palette(NamedTuple):
    """Styles and colours as Rich names them. All set a background, so a theme does not matter."""

    felt: str
    """The style of the table, and of the words on it."""
    back: str
    """The style of a face-down card."""
    suits: dict[str, str]
    """The colour of each suit, by its letter."""
    bold: str
    """The style that makes a heading or a card stand out."""
    # The rest are the backgrounds of cards whose faces are shown.
    plain: str
    in_a_run: str
    moved: str
    turned_up: str
    lit: str
    """The background of a card that a message speaks of."""
    revealed: str
    """The background of a face-down card under `--reveal`."""

    def face(self, card: Card, background: str) -> str:
        return f"{self.suits[card.suit]} on {background}"


MANY_COLOURS = Palette(
    felt="color(255) on color(22)",
    back="color(217) on color(88)",
    suits={"c": "color(22)", "d": "color(19)", "h": "color(160)", "s": "color(16)"},
    bold="bold",
    plain="color(231)",
    in_a_run="color(194)",
    moved="color(229)",
    turned_up="color(153)",
    lit="color(214)",
    revealed="color(250)",
)
# Of 16 colours, green is too light to be read on white or under it. Bold is not used, since such
# terminals draw it in a lighter colour.
SIXTEEN_COLOURS = Palette(
    felt="black on green",
    back="bright_white on red",
    suits={"c": "black", "d": "blue", "h": "red", "s": "black"},
    bold="",
    plain="bright_white",
    in_a_run="bright_white",
    moved="bright_white",
    turned_up="bright_white",
    lit="bright_yellow",
    revealed="white",
)
_IN_ASCII = str.maketrans("▒…─┌│┘", "#~-/|/")


class Look(NamedTuple):
    ascii: bool = False
    """Whether suits are letters, and every other sign is ASCII too."""
    reveal: bool = False
    """Whether the names of the face-down cards are shown."""
    has_colour: bool = True
    palette: Palette = MANY_COLOURS

    def signs(self, text: str) -> str:
        """Give the board's own signs as this terminal can draw them."""
        return text.translate(_IN_ASCII) if self.ascii else text

    def suit(self, suit: str) -> str:
        return shown(RUNS[suit][0])[-1] if self.ascii else SUIT_SYMBOLS[suit]

    def name(self, card: Card) -> str:
        return shown(card)[:-1] + self.suit(card.suit) if card.rank else self.signs("▒▒")
