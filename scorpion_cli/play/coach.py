"""What the coach is told of a real table: each card as it turns up, and corrections."""

import re
from collections.abc import Container
from typing import NamedTuple

from notation.cards import UNKNOWN, Card
from notation.errors import ScorpionError, bad_command, bad_deal
from notation.language import _, listed, sentences
from notation.layout import Layout, all_cards, renamed
from notation.moves import DEAL, Move
from notation.syntax.cells import read_cell
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.play.actions import Play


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
