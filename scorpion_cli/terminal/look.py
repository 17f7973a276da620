"""The colours and characters with which a terminal draws the board."""

from typing import NamedTuple

from notation import Card
from notation.cards import RUNS, SUIT_SYMBOLS
from notation.language import shown


class Palette(NamedTuple):
    """The board's styles and colours, as the library Rich names them.

    The table and each card get both a text colour and a background, so that the terminal's own
    colours do not matter.
    """

    felt: str
    """The style of the table, and of the words on it."""
    back: str
    """The style of a face-down card."""
    suits: dict[str, str]
    """The text colour of each suit, by the suit's letter."""
    bold: str
    """What is added to a style to make a column's number or a card stand out."""
    # The rest are the backgrounds of cards whose faces are shown.
    plain: str
    in_a_run: str
    """The background of a card in a run: two or more cards of one suit in falling order."""
    moved: str
    turned_up: str
    lit: str
    """The background of a card that a message speaks of."""
    revealed: str
    """The background of a face-down card whose name `--reveal` shows."""

    def face(self, card: Card, background: str) -> str:
        """Give the style of a card's face: the colour of its suit on this background."""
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
# On a terminal with 16 colours, green text on white is hard to read, and so is white on green. So
# clubs and the words on the table are black. Bold is not used, since there it lightens the colour.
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
    """How the board is drawn on this terminal."""

    ascii: bool = False
    """Whether suits are letters, and every other character is ASCII too."""
    reveal: bool = False
    """Whether the names of the face-down cards are shown."""
    has_colour: bool = True
    palette: Palette = MANY_COLOURS

    def drawable(self, text: str) -> str:
        """Give the text, with ASCII in the place of characters such as `▒` if `ascii` is set."""
        return text.translate(_IN_ASCII) if self.ascii else text

    def suit(self, suit: str) -> str:
        """Give the character for a suit, such as `♥`, or `h` if `ascii` is set."""
        # `shown` writes only whole cards, in the player's language. So the suit's character is
        # taken from the end of the name of its king, `RUNS[suit][0]`.
        return shown(RUNS[suit][0])[-1] if self.ascii else SUIT_SYMBOLS[suit]

    def name(self, card: Card) -> str:
        """Give a name such as `10♥`. An unknown card, whose rank is 0, is drawn as a back."""
        return shown(card)[:-1] + self.suit(card.suit) if card.rank else self.drawable("▒▒")
