"""Which card must move before which, and rings of cards that all wait for each other.

A card waits for the card that lies on its next higher one. Say that the 5s needs the 6s, which is
under the 9d, and the 9d needs the 10d, which is under the 5s. Then the 5s and the 9d are a ring.
"""

from collections.abc import Iterator
from typing import NamedTuple

from notation import Card
from notation.cards import RUNS
from notation.language import _
from notation.layout import locate
from scorpion_cli.engine.position import Position, reserve

_Place = tuple[int, int]


class Wait(NamedTuple):
    first: Card
    """The card that must move first."""
    reason: str


def shortest_ring(position: Position, cards: list[Card], kings_wait: bool) -> list[Card]:
    """Give the shortest ring that one of these cards is in, or no cards if there is none.

    A king can be in a ring only if `kings_wait`, which is so where no column can be emptied.
    """
    rings = [_ring_through(position, card, kings_wait) for card in cards]
    return min((ring for ring in rings if ring), key=len, default=[])


def _ring_through(position: Position, start: Card, kings_wait: bool) -> list[Card]:
    reached = set()
    # The list grows while it is gone through, so the shortest paths come first.
    paths = [[start]]
    for path in paths:
        for other, _reason in waits_of(position, path[-1]):
            if other is start:
                return path
            # An unknown card has the rank 0, and waits for nothing.
            can_wait = other.builds_on or (other.rank and kings_wait)
            if can_wait and other not in reached:
                reached.add(other)
                paths.append([*path, other])
    return []


def waits_of(position: Position, card: Card) -> Iterator[Wait]:
    here = locate(position.columns, card)
    if here is None and card not in reserve(position):
        return
    cover = _cover(position, here) if here and _is_down(position, here) else None
    if cover:
        why = _("the {card} lies face down under the {cover}", card=card, cover=cover)
        yield Wait(cover, why)
    if card.builds_on:
        yield from _waits_to_be_built(position, card, card.builds_on, here)
    elif here and not position.rules.runs_stay:
        yield from _waits_for_its_run(position, card)


def _waits_for_its_run(position: Position, king: Card) -> Iterator[Wait]:
    """Yield a king's waits. With no empty column, it leaves only once its suit is built on it."""
    for lower in RUNS[king.suit][1:]:
        place = locate(position.columns, lower)
        if place and not _is_built(position, place):
            why = _("the {card} stays until its run has the {lower}", card=king, lower=lower)
            yield Wait(lower, why)


def _waits_to_be_built(
    position: Position, card: Card, parent: Card, here: _Place | None
) -> Iterator[Wait]:
    """Yield what must move before the card can go on `parent`, its next higher card."""
    if parent in reserve(position):
        why = _("the {card} needs the {parent}, which is in the reserve", card=card, parent=parent)
        yield Wait(parent, why)
        return
    there = locate(position.columns, parent)
    if there is None:
        return
    cover = _cover(position, there)
    if cover:
        yield Wait(cover, _covered(card, parent, cover, _is_down(position, there)))
    index, depth = there
    if here is None or here[0] != index:
        return
    # The parent may lie in the card's tail, the cards that lie on it. It can leave only by the move
    # of a card that is not yet on its own parent. If there is just one such card, it must move.
    depths = range(here[1] + 1, depth + 1)
    cuts = [position.columns[index][at] for at in depths if not _is_built(position, (index, at))]
    if len(cuts) == 1:
        why = _(
            "the {card} needs the {parent}, which is in its tail until the {cut} moves",
            card=card,
            parent=parent,
            cut=cuts[0],
        )
        yield Wait(cuts[0], why)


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


def _cover(position: Position, place: _Place) -> Card | None:
    index, depth = place
    return next(iter(position.columns[index][depth + 1 :]), None)


def _is_down(position: Position, place: _Place) -> bool:
    index, depth = place
    return depth < position.face_down[index]


def _is_built(position: Position, place: _Place) -> bool:
    index, depth = place
    column = position.columns[index]
    return depth > position.face_down[index] and column[depth - 1] is column[depth].builds_on
