"""Knots: why a position is lost, in words that a player can check on the board.

A knot is a set of cards that each wait for another of them to move, so that none ever can. A view
is a position with `??` in the place of each hidden card. It has a knot only if that holds however
the hidden cards lie. `packed/knots.py` has the test itself, and an example.
"""

from typing import NamedTuple

from notation import Card, Rules
from notation.cards import UNKNOWN
from notation.language import _, all_of, listed, ngettext, sentences
from notation.layout import all_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.unknown_cards import has_unknown_cards, unseen_cards, with_cards
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.knots import NO_KNOT, knot
from scorpion_cli.solver.packed.table import DOWN, HOLE, RESERVE
from scorpion_cli.solver.packing import CARDS, CODES, codes, pack
from scorpion_cli.solver.waits import shortest_ring, waits_of

# A ring is a cycle of waiting cards. A longer one than this is listed, and not explained.
_MOST_CARDS_EXPLAINED = 6
_MOST_CARDS_IN_A_CAUSE = 3


class Knot(NamedTuple):
    position: Position
    stuck: list[Card]
    """The cards that can never move."""
    ring: list[Card]
    """A cycle of those cards, each waiting for the next. It is empty if none was found."""
    has_no_hole: bool
    """Whether the proof rests on no column ever being emptied."""

    @property
    def is_short(self) -> bool:
        """Whether there is a ring, with few enough cards for `reason` to say why each one waits."""
        return 0 < len(self.ring) <= _MOST_CARDS_EXPLAINED

    @property
    def cause(self) -> str:
        """As `reason` if that is brief, and else only its first step."""
        if len(self.ring) <= _MOST_CARDS_IN_A_CAUSE:
            return self.reason
        return ngettext(
            "{fact}, and so on: {count} card locks itself in",
            "{fact}, and so on: {count} cards lock each other in",
            len(self.ring),
            fact=self._why_waits(*self.ring[:2]),
        )

    @property
    def waits(self) -> str:
        """Why each card of the ring waits for the next."""
        return sentences(*map(self._why_waits, self.ring, [*self.ring[1:], self.ring[0]]))

    @property
    def reason(self) -> str:
        if self.is_short:
            facts = self.waits
            reason = _("{facts}, so neither can ever be played", facts=facts)
            if len(self.ring) > 2:
                reason = _("{facts}, so none of them can ever be played", facts=facts)
        elif self.ring:
            reason = _(
                "none of {cards} can move before the next one has, nor the last before the first",
                cards=listed(self.ring, ", "),
            )
        else:
            reason = _(
                "the {cards} can never move, since the cards in the way can never be cleared",
                cards=all_of(self.stuck[:4]),
            )
        return sentences(_("no column can ever be emptied") if self.has_no_hole else None, reason)

    def _why_waits(self, card: Card, first: Card) -> str:
        return next(wait.reason for wait in waits_of(self.position, card) if wait.first is first)


def find_knot(position: Position) -> Knot | None:
    """Give the proof that the position is lost, if some card can be shown never to move."""
    index = _index_of(position)
    freed = _cards_ever_freed(index, position.rules)
    if freed == NO_KNOT:
        return None
    stuck = _cards_in(index.unbuilt & ~freed, position)
    if not stuck:
        return None
    ring = shortest_ring(position, stuck, kings_wait=False)
    can_empty_a_column = index.holes or freed & index.bases
    if ring or can_empty_a_column:
        return Knot(position, stuck, ring, has_no_hole=not position.variant.kings_only)
    return Knot(position, stuck, shortest_ring(position, stuck, kings_wait=True), has_no_hole=True)


def has_knot(position: Position) -> bool:
    """As `find_knot`, without the cost of finding out which cards wait for which."""
    return _cards_ever_freed(_index_of(position), position.rules) != NO_KNOT


def _cards_ever_freed(index: CardIndex, rules: Rules) -> int:
    """Give a bit for each card that could ever move, or `NO_KNOT` if they are enough for a win."""
    return knot(index, rules.kings_only, rules.runs_stay)


def _cards_in(bits: int, position: Position) -> list[Card]:
    """Give the cards of a bit set that are known in the position or, if none is, all of them."""
    # An unknown card has the rank 0.
    named = [card for card in all_cards(position.layout) if card.rank and bits >> CODES[card] & 1]
    return named or [card for code, card in CARDS.items() if bits >> code & 1]


def _index_of(position: Position) -> CardIndex:
    return _kindest_guess(position) if has_unknown_cards(position) else CardIndex(*pack(position))


def _kindest_guess(view: Position) -> CardIndex:
    """Give a table at least as easy as any that the view could be, so its knots are in them all."""
    unseen = unseen_cards(view)
    table, stock = pack(with_cards(view, unseen))
    is_a_card_turning_up = any(column[-1:] == (UNKNOWN,) for column in view.columns)
    if UNKNOWN not in view.stock and not is_a_card_turning_up:
        # If no card can ever turn up, it makes no difference how the hidden ones lie.
        index = CardIndex(table, stock)
        freed = _cards_ever_freed(index, view.rules)
        piles = zip(view.columns, view.face_down, strict=True)
        on_face_down_cards = (column[down] for column, down in piles if down)
        if freed != NO_KNOT and not any(freed >> CODES[card] & 1 for card in on_face_down_cards):
            return index
    # Otherwise every hidden card is put in the stock, where it is in no other card's way.
    columns = table[: len(view.columns)]
    face_up = [HOLE + bytes(code for code in column if code < DOWN) for column in columns]
    face_up += (bytes([RESERVE, CODES[card]]) for card in view.stock if card is not UNKNOWN)
    return CardIndex(face_up, codes(unseen))
