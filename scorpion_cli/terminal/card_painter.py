"""Drawing the cards of one position: each row of a column, and the stock.

A card that a message speaks of is lit: it has a background of its own. A run is a stretch of one
suit in falling order. A sign beside a card's name says what colour alone might not show:

    > 9♥     has just been moved
    + 4♣     has just been turned up
      7♠*    can move
"""

from rich.text import Text

from notation import Card, Move
from notation.language import shown
from notation.layout import Cards
from notation.moves import DEAL
from scorpion_cli.engine.position import Step, pressing_moves
from scorpion_cli.terminal.lanes import Row, Shows
from scorpion_cli.terminal.look import Look

CAN_MOVE_SIGN = "*"
MOVED_SIGN = ">"
TURNED_UP_SIGN = "+"
# With no colour to show a card's edges, brackets do, in a card that is at least this wide.
_WIDTH_FOR_BRACKETS = 7
# With no colour to show a run, a bar beside its cards does, in a card at least this wide.
_WIDTH_FOR_A_BAR = 6
# A card that is at least this wide has a taller face.
_WIDTH_FOR_A_TALL_FACE = 12


class CardPainter:
    def __init__(self, step: Step, look: Look, lit: Cards, chosen: Move | None) -> None:
        """With a `chosen` move, its card and its destination are lit instead of the `lit` cards."""
        self.position = step.position if look.reveal else step.position.masked()
        self.lit = lit
        self._look = look
        self._palette = look.palette
        self._chosen = chosen
        if chosen and chosen.card and chosen.column:
            self.lit = (chosen.card, *self.position.columns[chosen.column - 1][-1:])
        self._signs = {step.move.card: MOVED_SIGN} if step.move else {}
        self._signs.update(dict.fromkeys(step.turned_up, TURNED_UP_SIGN))
        # A card gets `*` only if it can go on another card, or is a king that can leave other
        # cards for an empty column. In the variant `easy`, an empty column would else mark all.
        moves = pressing_moves(self.position) if self.position.legal_moves else ()
        self.movable = {move.card for move in moves}

    def row(self, row: Row, width: int) -> Text:
        match row.shows:
            case Shows.BACKS:
                return self._backs(row.cards, width)
            case Shows.FACES:
                return self._faces(row.cards, row.run, width)
            case Shows.MIDDLE_OF_A_RUN:
                style = self._palette.face(row.cards[0], self._palette.in_a_run)
                return Text(self._look.drawable("…").center(width), style)
            case Shows.COUNT:
                count = str(len(row.cards))
                label = f"({count})" if len(count) + 2 <= width else count
                return Text(label.center(width), f"{self._palette.bold} {self._palette.felt}")

    def lower_part(self, end: Row, width: int) -> list[Text]:
        """Give the rest of the face of a column's last card, which nothing covers."""
        card = end.cards[-1]
        style = self._style(card, end.run)
        suit = Text(self._look.suit(card.suit).center(width), style)
        if width >= _WIDTH_FOR_A_TALL_FACE:
            return [Text(" " * width, style), suit]
        return [suit]

    def empty_column(self, number: int, width: int) -> Text:
        is_chosen = self._chosen is not None and self._chosen.column == number
        inside = ("." if is_chosen else " ") * (width - 2)
        return Text(f"[{inside}]", self._chosen_place_style() if is_chosen else self._palette.felt)

    def stock_card(self, card: Card) -> Text:
        name = self._look.name(card) + self._can_move_sign(card)
        if self._chosen == DEAL:
            return Text(name, self._chosen_place_style())
        if not card.rank:  # An unknown card has the rank 0.
            return Text(name, self._palette.back)
        background = self._palette.lit if card in self.lit else self._palette.plain
        return Text(name, self._palette.face(card, background))

    def _can_move_sign(self, card: Card) -> str:
        return CAN_MOVE_SIGN if card in self.movable else ""

    def _chosen_place_style(self) -> str:
        return f"{self._palette.suits['s']} on {self._palette.lit}"

    def _backs(self, cards: Cards, width: int) -> Text:
        """Draw one face-down card, which has its name if it is revealed, or several as a count."""
        card = cards[0]
        if len(cards) > 1:
            label = self._look.drawable(f"▒▒x{len(cards)}")
            return self._framed(label[-width:], self._palette.back, width)
        if card.rank:  # The card is known, since an unknown one has the rank 0.
            name = self._look.name(card)
            label = f"({name})" if len(name) + 2 <= width else name
            return self._framed(label, self._palette.face(card, self._palette.revealed), width)
        return self._framed(
            self._look.drawable("▒" * width), f"underline {self._palette.back}", width
        )

    def _faces(self, cards: Cards, run: Cards, width: int) -> Text:
        """Draw a row that holds one card of the run, or all of the run."""
        with_signs = [card for card in cards if card in self._signs]
        signed = with_signs[0] if with_signs else cards[0]
        goes_on_a_run = cards[0] is not run[0]
        has_a_bar = goes_on_a_run and not self._look.has_colour and width >= _WIDTH_FOR_A_BAR
        sign = self._signs.get(signed, "|" if has_a_bar else " ")
        style = self._style_of_row(cards, run, signed)
        return self._framed(self._label(cards, sign, width), style, width, is_centred=False)

    def _style_of_row(self, cards: Cards, run: Cards, signed: Card) -> str:
        """Give the style of `signed`, whose sign the row shows, or of a first card that is lit."""
        first = cards[0]
        last = cards[-1]
        style = self._style(first if first in self.lit else signed, run)
        if first in self.movable:
            style += f" {self._palette.bold}"
        ends_a_column = any(column[-1:] == (last,) for column in self.position.columns)
        # An underline parts a run from the card that lies on it.
        if self._look.has_colour and last is run[-1] and not ends_a_column:
            style += " underline"
        if not self._look.has_colour and first in self.lit:
            style += " reverse"
        return style

    def _label(self, cards: Cards, sign: str, width: int) -> str:
        """Give the fullest label that fits. Where room is short, the signs are dropped."""
        name = self._look.name(cards[-1])
        if len(cards) > 1:
            name = shown(cards[0])[:-1] + self._look.drawable("…") + name
        star = self._can_move_sign(cards[0])
        labels = [f"{sign}{name:>3}{star}", f"{name:>3}{star}", f"{name}{star}", name]
        return next(label for label in labels if len(label) <= width)

    def _style(self, card: Card, run: Cards) -> str:
        palette = self._palette
        background = palette.in_a_run if len(run) > 1 else palette.plain
        if card in self.lit:
            background = palette.lit
        elif card in self._signs:
            is_new = self._signs[card] == TURNED_UP_SIGN
            background = palette.turned_up if is_new else palette.moved
        return palette.face(card, background)

    def _framed(self, text: str, style: str, width: int, is_centred: bool = True) -> Text:
        brackets_fit = width >= _WIDTH_FOR_BRACKETS and (is_centred or len(text) <= width - 2)
        has_brackets = brackets_fit and not self._look.has_colour
        inner = width - 2 if has_brackets else width
        text = text.center(inner)[:inner] if is_centred else text.ljust(inner)
        return Text(f"[{text}]" if has_brackets else text, style)
