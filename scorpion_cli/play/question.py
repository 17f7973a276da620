"""The coach's question: which card has turned up on the real table.

The coach follows a game that is played with real cards, so the player must name each hidden one.
"""

from typing import NamedTuple

from notation import Card, Layout, Move, ScorpionError
from notation.cards import UNKNOWN
from notation.exceptions import bad_deal
from notation.language import _, listed, sentences
from notation.layout import all_cards, renamed
from notation.moves import DEAL
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.unknown_cards import unseen_cards
from scorpion_cli.play.actions import Play


class Told(NamedTuple):
    """A game's cards, with those that the coach has just been told in their places."""

    position: Position
    """The position before the move that waits."""
    start: Layout
    """The cards as they lay when the game began."""


class Question(NamedTuple):
    """A move that waits until the coach is told which card it turns up."""

    play: Play
    told: Told
    """A move may turn up several cards, and this has those that were named so far."""
    column: int
    """Where the card comes to lie face up."""

    @property
    def cards(self) -> list[Card]:
        """The cards that could turn up."""
        return unseen_cards(self.told.position)

    def not_answered(self) -> ScorpionError:
        """Give the error for input that does not name a card."""
        message = _(
            "column {column} has turned a card up: name that card first", column=self.column
        )
        return bad_deal(message, _("undo takes the move back"))

    def answered(self, answer: Move) -> Told:
        """Put the named card in its place. An answer such as `5c` is parsed as a `Move`."""
        card = answer.card
        if card is None or answer != Move(card):
            raise self.not_answered()
        if card not in self.cards:
            raise self._seen_already(card)
        position, start = self.told
        # A hidden card has never moved, so it has the same place now and in the game's start.
        pile = self.column - 1
        depth = position.face_down[pile] - 1
        if self.play.move == DEAL and position.stock[pile] is UNKNOWN:
            # The card comes from the stock, whose first card is dealt onto the first column.
            depth = pile
            pile = len(position.columns)
        now = _with_card(position.layout, pile, depth, card)
        position = position._replace(columns=now.columns, stock=now.stock)
        return Told(position, _with_card(start, pile, depth, card))

    def corrected(self, names: dict[Card, Card], is_new_game: bool) -> "Question | None":
        """Give the question after a `fix` has swapped these names, if its move is still legal."""
        move = self.play.move
        if move.card in names:
            move = move._replace(card=names[move.card])
        if move.onto in names:
            move = move._replace(onto=names[move.onto])
        play = self.play._replace(move=move)
        now = renamed(self.told.position.layout, names)
        position = self.told.position._replace(columns=now.columns, stock=now.stock)
        if not position.is_legal(play.move):
            return None
        start = now if is_new_game else renamed(self.told.start, names)
        return Question(play, Told(position, start), self.column)

    def _seen_already(self, card: Card) -> ScorpionError:
        message = _("{card} cannot be there, since it has been seen already", card=card)
        advice = _(
            "if the {card} on the table was mistyped, type fix {card} and the real card",
            card=card,
        )
        choices = _("this one is one of {cards}", cards=listed(self.cards))
        is_on_table = card in all_cards(self.told.position.layout)
        return bad_deal(message, sentences(choices, advice if is_on_table else None))


def _with_card(layout: Layout, pile: int, depth: int, card: Card) -> Layout:
    """Put a card at one place of a pile. The stock counts as the pile after the last column."""
    piles = [*layout.columns, layout.stock]
    piles[pile] = (*piles[pile][:depth], card, *piles[pile][depth + 1 :])
    return Layout(tuple(piles[:-1]), layout.face_down, piles[-1])


def as_answer(error: ScorpionError) -> ScorpionError:
    """Reword the error of an unreadable line, where the line should have named a card."""
    advice = _("name the card that turned up, as in 9h")
    return bad_deal(_("that is not a card"), advice, error.place)
