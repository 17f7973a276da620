"""Why a position is lost, in words that a player can check on the board.

A knot is cards that each wait for another of them to move, so that none ever can. One is also
found in the player's view, if it holds however the hidden cards lie.
"""

from collections.abc import Iterator
from typing import NamedTuple

from notation import Card, Move, Result, Rules
from notation.cards import RUNS, UNKNOWN
from notation.language import _, all_of, listed, ngettext, sentences
from notation.layout import all_cards, locate
from scorpion_cli.engine.hidden import has_unknown_cards, unseen_cards, with_cards
from scorpion_cli.engine.position import Position, reserve
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.knots import NO_KNOT, knot
from scorpion_cli.solver.packed.table import DOWN, HOLE, RESERVE, Table
from scorpion_cli.solver.packing import CARDS, CODES, codes, pack

_Wait = tuple[Card, str]  # a card that must move first, and the words for why
_MOST_CARDS_EXPLAINED = 6  # the cards of a longer ring are only listed
_MOST_CARDS_IN_A_CAUSE = 3
_MOST_MOVES_SHOWN = 8


class Knot(NamedTuple):
    position: Position
    stuck: list[Card]  # the cards that can never move
    ring: list[Card]  # some of them, each waiting for the next and the last for the first
    has_no_hole: bool  # whether it rests on no column ever being emptied

    @property
    def is_short(self) -> bool:
        """Whether the reason spells out each step."""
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
        return next(words for other, words in _waits(self.position, card) if other is first)


def find_knot(position: Position) -> Knot | None:
    """Why the position is lost, if some card can be shown never to move."""
    stuck, has_hole = _stuck_cards(position)
    if not stuck:
        return None
    ring = _shortest_ring(position, stuck, kings_wait=False)
    if ring or has_hole:
        return Knot(position, stuck, ring, not position.variant.kings_only)
    return Knot(position, stuck, _shortest_ring(position, stuck, kings_wait=True), True)


def has_knot(position: Position) -> bool:
    """As `find_knot`, without the cost of finding out which cards wait for which."""
    return _knot(*_packed(position), position.rules)[1] != NO_KNOT


def _packed(position: Position) -> tuple[Table, bytes]:
    return _kindest_guess(position) if has_unknown_cards(position) else pack(position)


def _stuck_cards(position: Position) -> tuple[list[Card], bool]:
    """The cards that the knot test never frees, and whether it finds an empty column."""
    index, freed = _knot(*_packed(position), position.rules)
    if freed == NO_KNOT:
        return [], True
    waiting = index.unbuilt & ~freed
    known = (card for card in all_cards(position.layout) if card.rank)
    stuck = [card for card in known if waiting >> CODES[card] & 1]
    unseen = [card for code, card in CARDS.items() if waiting >> code & 1]
    return stuck or unseen, bool(index.holes or freed & index.bases)


def _knot(table: Table, stock: bytes, rules: Rules) -> tuple[CardIndex, int]:
    index = CardIndex(table, stock)
    return index, knot(index, rules.kings_only, rules.runs_stay)


def _kindest_guess(view: Position) -> tuple[Table, bytes]:
    """A table at least as easy as any that the view could be: a knot in it is in them all."""
    unseen = unseen_cards(view)
    table, stock = pack(with_cards(view, unseen))
    is_a_card_turning_up = any(column[-1:] == (UNKNOWN,) for column in view.columns)
    if UNKNOWN not in view.stock and not is_a_card_turning_up:
        # Until a first card turns up, it makes no difference how the hidden ones lie.
        freed = _knot(table, stock, view.rules)[1]
        lowest_face_up = (c[down] for c, down in zip(*view[:2], strict=True) if down)
        if freed != NO_KNOT and not any(freed >> CODES[card] & 1 for card in lowest_face_up):
            return table, stock
    face_up = [HOLE + bytes(c for c in column if c < DOWN) for column in table[: len(view.columns)]]
    face_up += (bytes([RESERVE, CODES[card]]) for card in view.stock if card is not UNKNOWN)
    return face_up, codes(unseen)


def _shortest_ring(position: Position, cards: list[Card], kings_wait: bool) -> list[Card]:
    rings = (_ring(position, card, kings_wait) for card in cards)
    return min(filter(None, rings), key=len, default=[])


def _ring(position: Position, start: Card, kings_wait: bool) -> list[Card]:
    """The shortest chain of waiting that leads from a card back to itself, if any does."""
    chains, reached = [[start]], set()
    for chain in chains:
        for other, _words in _waits(position, chain[-1]):
            if other is start:
                return chain
            if other not in reached and (other.builds_on or (other.rank and kings_wait)):
                reached.add(other)
                chains.append([*chain, other])
    return []


def _waits(position: Position, card: Card) -> Iterator[_Wait]:
    columns, parent = position.columns, card.builds_on
    here = locate(columns, card)
    if here is None and card not in reserve(position):
        return
    if here and _is_down(position, here) and (cover := _cover(position, here)):
        yield cover, _("the {card} lies face down under the {cover}", card=card, cover=cover)
    if parent is None:
        for lower in RUNS[card.suit][1:] if here and not position.rules.runs_stay else ():
            if (place := locate(columns, lower)) and not _is_built(position, place):
                words = _("the {card} stays until its run has the {lower}", card=card, lower=lower)
                yield lower, words
    elif parent in reserve(position):
        why = _("the {card} needs the {parent}, which is in the reserve", card=card, parent=parent)
        yield parent, why
    elif there := locate(columns, parent):
        if cover := _cover(position, there):
            yield cover, _covered(card, parent, cover, _is_down(position, there))
        between = range(here[1] + 1, there[1] + 1) if here and here[0] == there[0] else ()
        cuts = [columns[there[0]][at] for at in between if not _is_built(position, (there[0], at))]
        if len(cuts) == 1:
            words = _(
                "the {card} needs the {parent}, which is in its tail until the {cut} moves",
                card=card,
                parent=parent,
                cut=cuts[0],
            )
            yield cuts[0], words


def _covered(card: Card, parent: Card, cover: Card, is_down: bool) -> str:
    if cover is card:
        return _("the {card} lies on its own face-down {parent}", card=card, parent=parent)
    if is_down:
        return _(
            "the {card} needs the face-down {parent}, which is under the {cover}",
            card=card,
            parent=parent,
            cover=cover,
        )
    return _(
        "the {card} needs the {parent}, which is under the {cover}",
        card=card,
        parent=parent,
        cover=cover,
    )


def _cover(position: Position, place: tuple[int, int]) -> Card | None:
    return next(iter(position.columns[place[0]][place[1] + 1 :]), None)


def _is_down(position: Position, place: tuple[int, int]) -> bool:
    return place[1] < position.face_down[place[0]]


def _is_built(position: Position, place: tuple[int, int]) -> bool:
    index, depth = place
    column = position.columns[index]
    return depth > position.face_down[index] and column[depth - 1] is column[depth].builds_on


class DeadEnd(NamedTuple):
    """Where play from a hopeless position leads: to a knot, or to no move."""

    line: list[Move]
    knot: Knot | None
    has_no_move: bool  # at the end of the line

    @property
    def cause(self) -> str:
        """The short form of `proof`."""
        if self.line:
            return _("whatever is played, the game gets stuck")
        is_told = self.knot and (self.knot.is_short or not self.has_no_move)
        return self.knot.cause if self.knot and is_told else _("no move is left")

    @property
    def proof(self) -> str:
        if not self.line:
            return self.knot.reason if self.knot else self.cause
        if not (self.knot or self.has_no_move):
            return sentences(self.cause, _("every order of moves was tried"))
        moves, end = listed(self.line), self._replace(line=[]).proof
        return sentences(self.cause, _("after {moves}, for example, {end}", moves=moves, end=end))


def find_dead_end(position: Position) -> DeadEnd:
    """For a position that cannot be won. Where no knot is tied yet, it plays on until one is."""
    line: list[Move] = []
    knot = find_knot(position)
    while not knot and len(line) < _MOST_MOVES_SHOWN and position.legal_moves:
        line.append(position.legal_moves[0])
        position = position.play(line[-1]).position
        knot = find_knot(position)
    return DeadEnd(line, knot, position.status is Result.LOST)
