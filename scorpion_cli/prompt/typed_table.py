"""A deal of real cards, which the player types into `scorpion coach` row by row.

    4c 9h 10s          the next row, whose face-down cards may be left out or typed as ??
    2: 4c 9h 10s       row 2 again, to correct it
    undo               takes the last row back
    fix 9h 9d          the card that was typed as 9h is really the 9d

If the rules have a reserve, which is a face-up stock, its cards are typed as one more row.
"""

import re
from itertools import chain

from notation import Card, Record, ScorpionError, StockRule, Variant
from notation.cards import CELL, PACK, UNKNOWN, read_cell
from notation.exceptions import bad_deal
from notation.language import _, ngettext
from notation.layout import Cards, dealt
from notation.syntax.token_types import Command
from notation.syntax.tokenizer import read_line
from notation.variants import rules_of
from scorpion_cli.play.coach import cards_to_fix
from scorpion_cli.prompt.words import command_words

_WORDS = command_words(on_terminal=False)
_NUMBERED_ROW = re.compile(r"\s*(?P<number>[0-9]{1,2})\s*[:.)](?P<cards>.*)")


class TypedTable:
    """The rows that have been typed so far. Each is checked as it comes."""

    def __init__(self, variant: Variant, stock_rule: StockRule) -> None:
        self.variant = variant
        self.stock_rule = stock_rule
        self.rules = rules_of(variant, stock_rule)
        self.rows: list[Cards] = []

    @property
    def is_whole(self) -> bool:
        reserve_rows = 1 if self.stock_rule.is_reserve else 0
        return len(self.rows) == self.rules.rows + reserve_rows

    def face_up(self, index: int) -> list[bool]:
        """Tell for each card of the row with this index whether it is dealt face up."""
        if index == self.rules.rows:
            return [True] * self.rules.stock_size
        return [index >= down for down in self.rules.face_down]

    def take(self, text: str) -> None:
        """Apply one typed line, or raise an error that says what is wrong with it."""
        for token in read_line(text, _WORDS).tokens:
            match token.meaning:
                case Command("undo"):
                    del self.rows[-1:]
                    return
                case Command("fix", both_cards):
                    self._fix(both_cards)
                    return
        numbered = _NUMBERED_ROW.fullmatch(text)
        if numbered:
            self._take_row(int(numbered["number"]) - 1, numbered["cards"])
        else:
            self._take_row(len(self.rows), text)

    def record(self) -> Record:
        cards = tuple(chain(*self.rows))
        layout = dealt(cards + (UNKNOWN,) * (len(PACK) - len(cards)), self.rules)
        return Record(layout, self.variant, self.stock_rule)

    def _fix(self, both_cards: str) -> None:
        old, new = cards_to_fix(both_cards, list(chain(*self.rows)), finished=())
        swapped = {old: new, new: old}
        self.rows = [tuple(swapped.get(card, card) for card in row) for row in self.rows]

    def _take_row(self, index: int, text: str) -> None:
        is_next = index == len(self.rows) and not self.is_whole
        is_correction = 0 <= index < len(self.rows)
        if not (is_next or is_correction):
            raise bad_deal(_("there is no row {row} to correct", row=index + 1))
        typed = [_read_card(word) for word in CELL.findall(text)]
        face_up = self.face_up(index)
        self._check_shape(typed, face_up)
        known = [card for card in typed if card is not UNKNOWN]
        self._check_for_repeats(known, index + 1)
        row = tuple(known.pop(0) if is_up else UNKNOWN for is_up in face_up)
        if is_next:
            self.rows.append(row)
        else:
            self.rows[index] = row

    def _check_shape(self, typed: list[Card], face_up: list[bool]) -> None:
        """Refuse a row unless it has `??` for each face-down card, or leaves all of those out."""
        count = sum(face_up)
        are_known = [card is not UNKNOWN for card in typed]
        if are_known == face_up or (all(are_known) and len(typed) == count):
            return
        message = ngettext(
            "this row has {count} face-up card", "this row has {count} face-up cards", count
        )
        shape = " ".join("Xx" if is_up else UNKNOWN for is_up in face_up)
        advice = _("under {variant} it lies as {pattern}", variant=self.variant, pattern=shape)
        raise bad_deal(message, advice)

    def _check_for_repeats(self, cards: list[Card], own_number: int) -> None:
        """Refuse a card that occurs twice in `cards`, or in a row other than row `own_number`."""
        # The added empty row makes the loop run, and find a double, even if no row is typed yet.
        for number, row in enumerate([*self.rows, ()], 1):
            for card in cards:
                if cards.count(card) > 1:
                    raise _repeated(card, own_number)
                if card in row and number != own_number:
                    raise _repeated(card, number)


def _read_card(word: str) -> Card:
    cell = read_cell(word)
    # For a word that is no card, `Card` raises the error that says why.
    return cell.card if cell else Card(word)


def _repeated(card: Card, row: int) -> ScorpionError:
    advice = _("to correct a row, type its number first: {row}: ...", row=row)
    return bad_deal(_("{card} is in row {row} already", card=card, row=row), advice)
