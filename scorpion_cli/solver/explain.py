"""A knot in words that a player can check on the board. It may be the player's view."""

from collections.abc import Iterator
from typing import NamedTuple

from notation.cards import RUNS, UNKNOWN, Card
from notation.language import _, all_of, sentences
from notation.layout import all_cards, locate
from notation.moves import Move
from notation.rules import Rules
from notation.variants import Result
from scorpion_cli.engine.hidden import has_unknown_cards, unseen_cards, with_cards
from scorpion_cli.engine.position import Position, reserve
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.knots import NO_KNOT, knot
from scorpion_cli.solver.packed.table import DOWN, HOLE, RESERVE, Table
from scorpion_cli.solver.packing import CARDS, CODES, codes, pack

_Wait = tuple[Card, str]  # a card that must move first, and the words for why
_LONGEST_TOLD = 6  # a longer ring is only listed
_LONGEST_SHOWN = 8  # moves


class Knot(NamedTuple):
    reason: str
    is_short: bool  # whether the reason spells out each step


def find_knot(position: Position) -> Knot | None:
    """Why the position is lost, if some card can be shown never to move."""
    stuck, has_hole = _stuck_cards(position)
    if not stuck:
        return None
    no_hole = not position.variant.kings_only
    ring = _shortest_ring(position, stuck, kings_wait=False)
    if ring is None and not has_hole:
        no_hole = True
        ring = _shortest_ring(position, stuck, kings_wait=True)
    is_short = ring is not None and len(ring) <= _LONGEST_TOLD
    if ring and is_short:
        facts = sentences(*(words for card, words in ring))
        reason = _("{facts}, so neither can ever move", facts=facts)
        if len(ring) > 2:
            reason = _("{facts}, so none of them can ever move", facts=facts)
    elif ring:
        reason = _(
            "none of {cards} can move before the next one has, nor the last before the first",
            cards=", ".join(card for card, words in ring),
        )
    else:
        reason = _(
            "the {cards} can never move, since the cards in the way can never be cleared",
            cards=all_of(stuck[:4]),
        )
    return Knot(
        sentences(_("no column can ever be emptied") if no_hole else None, reason), is_short
    )


def _stuck_cards(position: Position) -> tuple[list[Card], bool]:
    """The cards that the knot test never frees, and whether it finds an empty column."""
    table, stock = pack(position) if not has_unknown_cards(position) else _kindest_guess(position)
    index, freed = _knot(table, stock, position.rules)
    if freed == NO_KNOT:
        return [], True
    waiting = index.unbuilt & ~freed
    stuck = [
        card for card in all_cards(position.layout) if card.rank and waiting >> CODES[card] & 1
    ]
    unseen = [card for code, card in CARDS.items() if waiting >> code & 1]
    return stuck or unseen, bool(index.holes or freed & index.bases)


def _knot(table: Table, stock: bytes, rules: Rules) -> tuple[CardIndex, int]:
    index = CardIndex(table, stock)
    return index, knot(index, rules.kings_only, rules.runs_stay)


def _kindest_guess(view: Position) -> tuple[Table, bytes]:
    """A table on which each hidden card has the benefit of every doubt."""
    unseen = unseen_cards(view)
    table, stock = pack(with_cards(view, unseen))
    if UNKNOWN not in view.stock:
        # Until a first card turns up, it makes no difference how the hidden ones lie.
        freed = _knot(table, stock, view.rules)[1]
        lowest_face_up = (c[down] for c, down in zip(*view[:2], strict=True) if down)
        if freed != NO_KNOT and not any(freed >> CODES[card] & 1 for card in lowest_face_up):
            return table, stock
    face_up = [HOLE + bytes(c for c in column if c < DOWN) for column in table[: len(view.columns)]]
    face_up += (bytes([RESERVE, CODES[card]]) for card in view.stock if card is not UNKNOWN)
    return face_up, codes(unseen)


def _shortest_ring(position: Position, cards: list[Card], kings_wait: bool) -> list[_Wait] | None:
    rings = (_ring(position, card, kings_wait) for card in cards)
    return min(filter(None, rings), key=len, default=None)


def _ring(position: Position, start: Card, kings_wait: bool) -> list[_Wait] | None:
    """The shortest chain of waiting that leads from a card back to itself."""
    chains: list[tuple[Card, list[_Wait]]] = [(start, [])]
    reached = set()
    for card, links in chains:
        for other, words in _waits(position, card):
            if other is start:
                return [*links, (card, words)]
            if other not in reached and (other.builds_on or (other.rank and kings_wait)):
                reached.add(other)
                chains.append((other, [*links, (card, words)]))
    return None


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
                yield (
                    lower,
                    _("the {card} stays until its run has the {lower}", card=card, lower=lower),
                )
    elif parent in reserve(position):
        yield (
            parent,
            _("the {card} needs the {parent}, which is in the reserve", card=card, parent=parent),
        )
    elif there := locate(columns, parent):
        if cover := _cover(position, there):
            yield cover, _covered(card, parent, cover, _is_down(position, there))
        between = range(here[1] + 1, there[1] + 1) if here and here[0] == there[0] else ()
        cuts = [columns[there[0]][at] for at in between if not _is_built(position, (there[0], at))]
        if len(cuts) == 1:
            yield (
                cuts[0],
                _(
                    "the {card} needs the {parent}, which lies on it until the {cut} moves",
                    card=card,
                    parent=parent,
                    cut=cuts[0],
                ),
            )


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


def why_lost(position: Position) -> str:
    """What makes a lost position hopeless. Where no knot is tied yet, it plays on until one is."""
    line: list[Move] = []
    knot = find_knot(position)
    if position.status is Result.LOST and not (knot and knot.is_short):
        return _("no move is left")
    while not knot and len(line) < _LONGEST_SHOWN and position.legal_moves:
        line.append(position.legal_moves[0])
        position = position.play(line[-1]).position
        knot = find_knot(position)
    moves = " ".join(map(str, line))
    if knot and not line:
        return knot.reason
    if knot:
        return _(
            "every way on ties a knot; after {moves}, for one, {reason}",
            moves=moves,
            reason=knot.reason,
        )
    if position.status is Result.LOST:
        return _("every way on comes to a stop, as {moves} does", moves=moves)
    return _("every way on was tried, and each comes to a stop")
