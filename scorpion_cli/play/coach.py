"""What the coach is told of a real table: its rows, each card as it turns up, and corrections."""

import re
from collections.abc import Container
from itertools import chain, product
from typing import NamedTuple

from notation import Card, Layout, Move, Record, ScorpionError, StockRule, Variant
from notation.cards import CELL, PACK, UNKNOWN, Cell, read_cell
from notation.errors import bad_command, bad_deal
from notation.language import _, listed, ngettext, sentences
from notation.layout import Cards, all_cards, dealt, renamed
from notation.moves import DEAL
from notation.syntax.tokens import Command, read_line
from notation.variants import rules_of
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.play.actions import Play, command_words

_WORDS = command_words(on_terminal=False)


class Question(NamedTuple):
    """Which card turns up, for a move that waits on the answer."""

    play: Play
    position: Position  # with the cards that earlier answers have named
    start: Layout  # the game's start, with those cards too
    column: int  # where the card comes to lie face up

    @property
    def cards(self) -> list[Card]:
        """The cards that could turn up."""
        return unseen_cards(self.position)

    def answered(self, move: Move) -> tuple[Position, Layout]:
        """The position and the start, with the card that this move names in its place."""
        card, column = move.card, self.column
        if card is None or move != Move(card):
            message = _("column {column} has turned a card up: name that card first", column=column)
            raise bad_deal(message, _("undo takes the move back"))
        if card not in self.cards:
            message = _("{card} cannot be there, since it has been seen already", card=card)
            advice = _(
                "if the {card} on the table was mistyped, type fix {card} and the real card",
                card=card,
            )
            choices = _("this one is one of {cards}", cards=listed(self.cards))
            is_on_table = card in all_cards(self.position.layout)
            raise bad_deal(message, sentences(choices, advice if is_on_table else None))
        pile, depth = column - 1, self.position.face_down[column - 1] - 1
        if self.play.move == DEAL and self.position.stock[pile] is UNKNOWN:
            pile, depth = len(self.position.columns), pile
        now = _with_card(self.position.layout, pile, depth, card)
        start = _with_card(self.start, pile, depth, card)
        return self.position._replace(columns=now.columns, stock=now.stock), start

    def corrected(self, names: dict[Card, Card], is_anew: bool) -> "Question | None":
        """The question after a `fix`, if its move still stands. `is_anew`: the game starts here."""
        move, now = self.play.move, renamed(self.position.layout, names)
        card, onto = (each and names.get(each, each) for each in (move.card, move.onto))
        play = self.play._replace(move=move._replace(card=card, onto=onto))
        position = self.position._replace(columns=now.columns, stock=now.stock)
        if not position.is_legal(play.move):
            return None
        return Question(play, position, now if is_anew else renamed(self.start, names), self.column)


def cards_to_fix(text: str, entered: list[Card], finished: Container[str]) -> tuple[Card, Card]:
    """The two cards after `fix`: the one that was entered, and the real one."""
    words = [word for word in re.findall(r"[^\s,>-]+", text) if word not in ("to", "на")]
    cards = [cell.card for word in words if (cell := read_cell(word)) and cell.card.rank]
    if len(words) != 2 or len({*cards}) != 2:
        advice = _("name the card as it was entered and then the real one, as in fix 9c 9d")
        raise bad_command(_("fix needs two different cards"), advice)
    for card in cards:
        if card.suit in finished and card not in entered:
            raise bad_command(_("{card} has left the table, so it cannot be changed", card=card))
    if cards[0] not in entered:
        raise bad_command(_("{card} was never entered", card=cards[0]))
    return cards[0], cards[1]


def _with_card(layout: Layout, pile: int, depth: int, card: Card) -> Layout:
    piles = [*layout.columns, layout.stock]
    piles[pile] = (*piles[pile][:depth], card, *piles[pile][depth + 1 :])
    return Layout(tuple(piles[:-1]), layout.face_down, piles[-1])


def as_answer(error: ScorpionError) -> ScorpionError:
    """The error for an unreadable line, where the line should have named a card."""
    advice = _("name the card that turned up, as in 9h")
    return bad_deal(_("that is not a card"), advice, error.place)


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
