"""The opening deal of a real table, as the coach is told it row by row."""

import re
from itertools import chain, product

from notation import Card, Record, StockRule, Variant
from notation.cards import CELL, PACK, UNKNOWN, Cell, read_cell
from notation.errors import bad_deal
from notation.language import _, ngettext
from notation.layout import Cards, dealt
from notation.syntax.tokens import Command, read_line
from notation.variants import rules_of
from scorpion_cli.play.coach import cards_to_fix
from scorpion_cli.prompt.reading import command_words

_WORDS = command_words(on_terminal=False)


class TypedTable:
    """An opening deal, row by row, and then a reserve. Each row is checked as it comes."""

    def __init__(self, variant: Variant, stock_rule: StockRule) -> None:
        self.variant, self.stock_rule = variant, stock_rule
        self.rules = rules_of(variant, stock_rule)
        self.rows: list[Cards] = []

    @property
    def is_whole(self) -> bool:
        return len(self.rows) == self.rules.rows + self.stock_rule.is_reserve

    def face_up(self, index: int) -> list[bool]:
        if index == self.rules.rows:
            return [True] * self.rules.stock_size
        return [index >= down for down in self.rules.face_down]

    def take(self, text: str) -> None:
        """The next row; `3: ...` for row 3 anew; `undo` or `fix`. Backs may be left out."""
        for token in read_line(text, _WORDS).tokens:
            match token.meaning:
                case Command("undo"):
                    del self.rows[-1:]
                    return
                case Command("fix", both):
                    old, new = cards_to_fix(both, [*chain(*self.rows)], ())
                    names = {old: new, new: old}
                    self.rows = [tuple(names.get(card, card) for card in row) for row in self.rows]
                    return
        match = re.fullmatch(r"\s*([0-9]{1,2})\s*[:.)](.*)", text)
        index = int(match[1]) - 1 if match else len(self.rows)
        if not 0 <= index < len(self.rows) + (not self.is_whole):
            raise bad_deal(_("there is no row {row} to correct", row=index + 1))
        words = CELL.findall(match[2] if match else text)
        cards = [(read_cell(word) or Cell(Card(word))).card for word in words]
        shown, face_up = [card for card in cards if card is not UNKNOWN], self.face_up(index)
        is_misplaced = cards != shown and [card is not UNKNOWN for card in cards] != face_up
        if len(shown) != (count := sum(face_up)) or is_misplaced:
            message = ngettext(
                "this row has {count} face-up card", "this row has {count} face-up cards", count
            )
            shape = " ".join("Xx" if is_up else UNKNOWN for is_up in face_up)
            advice = _("under {variant} it lies as {pattern}", variant=self.variant, pattern=shape)
            raise bad_deal(message, advice)
        for (number, row), card in product(enumerate([*self.rows, ()], 1), shown):
            if shown.count(card) > 1 or (card in row and number != index + 1):
                where = index + 1 if shown.count(card) > 1 else number
                advice = _("to correct a row, type its number first: {row}: ...", row=where)
                raise bad_deal(_("{card} is in row {row} already", card=card, row=where), advice)
        row = tuple(shown.pop(0) if is_up else UNKNOWN for is_up in face_up)
        self.rows[index : index + 1] = [row]

    def record(self) -> Record:
        cards = tuple(chain(*self.rows))
        layout = dealt(cards + (UNKNOWN,) * (len(PACK) - len(cards)), self.rules)
        return Record(layout, self.variant, self.stock_rule)
