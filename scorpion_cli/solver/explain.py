"""A knot in words that a player can check on the board.

This is the plain form of the knot test. It also takes the player's view, where each `??` is given
the benefit of every doubt.
"""

from typing import NamedTuple

from notation.cards import KING, RUNS, UNKNOWN, Card
from notation.errors import listed
from scorpion_cli.engine.position import Position

_Cell = tuple[int, int]  # a column's index, and a depth in it
_LONGEST_TOLD = 6  # a longer ring is only listed


class Knot(NamedTuple):
    reason: str
    is_short: bool  # whether the reason spells out each step


def find_knot(position: Position) -> Knot | None:
    """Why the position is lost, if some card can be shown never to move."""
    table = _Table(position)
    stuck = table.stuck_cards()
    if not stuck:
        return None
    ring = table.shortest_ring(stuck)
    no_hole = not position.variant.kings_only
    if ring is None and not table.has_hole():
        table.kings_wait = no_hole = True
        ring = table.shortest_ring(stuck)
    is_short = ring is not None and len(ring) <= _LONGEST_TOLD
    if ring and is_short:
        which = "neither" if len(ring) <= 2 else "none of them"
        reason = f"{'; '.join(words for _, words in ring)}, so {which} can ever move"
    elif ring:
        names = ", ".join(card for card, _ in ring)
        reason = f"none of {names} can move before the next one has, nor the last before the first"
    else:
        names = listed(stuck if len(stuck) <= 4 else [*stuck[:3], f"{len(stuck) - 3} more cards"])
        reason = f"the {names} can never move, since the cards in the way can never be cleared"
    return Knot(f"no column can ever be emptied, and {reason}" if no_hole else reason, is_short)


class _Table:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.columns = position.columns
        self.cells = {
            (index, depth): card
            for index, column in enumerate(self.columns)
            for depth, card in enumerate(column)
        }
        self.cell_of = {card: cell for cell, card in self.cells.items() if card is not UNKNOWN}
        self.freed: set[_Cell] = set()
        self.kings_wait = False  # whether it is settled that no king will find an empty column

    def above(self, cell: _Cell) -> Card | None:
        return self.cells.get((cell[0], cell[1] + 1))

    def is_down(self, cell: _Cell) -> bool:
        return cell[1] < self.position.face_down[cell[0]]

    def is_bare(self, cell: _Cell) -> bool:
        return self.above(cell) is None or (cell[0], cell[1] + 1) in self.freed

    def is_built(self, cell: _Cell) -> bool:
        under = cell[0], cell[1] - 1
        higher = self.cells[cell].builds_on
        return higher is not None and self.cells.get(under) is higher and not self.is_down(under)

    def between(self, cell: _Cell, other: _Cell) -> list[_Cell]:
        """Where a card's tail could be cut to take `other` out of it."""
        index, depth = cell
        return [(index, d) for d in range(depth + 1, other[1] + 1)] if other[0] == index else []

    def has_hole(self) -> bool:
        return any(not column or (i, 0) in self.freed for i, column in enumerate(self.columns))

    def may_be_bare(self, card: Card) -> bool:
        if card in self.cell_of:
            return self.is_bare(self.cell_of[card])
        unknown = (cell for cell, other in self.cells.items() if other is UNKNOWN)
        return bool({card, UNKNOWN} & {*self.position.stock}) or any(map(self.is_bare, unknown))

    def may_leave(self, cell: _Cell) -> bool:
        card = self.cells[cell]
        if self.is_down(cell) and not self.is_bare(cell):
            return False
        if card is UNKNOWN:
            return True
        if card.builds_on is None:
            run = [self.cell_of[lower] for lower in RUNS[card.suit][1:] if lower in self.cell_of]
            is_whole = all(self.is_built(other) or other in self.freed for other in run)
            return self.has_hole() or (is_whole and self.may_be_bare(RUNS[card.suit][-1]))
        cuts = self.between(cell, self.cell_of.get(card.builds_on, cell))
        return self.may_be_bare(card.builds_on) and (not cuts or not self.freed.isdisjoint(cuts))

    def stuck_cards(self) -> list[Card]:
        waiting = [cell for cell in self.cells if not self.is_built(cell)]
        while leaving := [cell for cell in waiting if self.may_leave(cell)]:
            self.freed.update(leaving)
            waiting = [cell for cell in waiting if cell not in self.freed]
        if self.has_hole() and not self.position.variant.kings_only:
            return []
        cards = [self.cells[cell] for cell in waiting]
        return [card for card in cards if card is not UNKNOWN and card.rank != KING]

    def waits(self, card: Card) -> list[tuple[Card, str]]:
        """The cards that must move before this one can, each with the words for it."""
        cell, higher = self.cell_of[card], card.builds_on
        found = []
        if self.is_down(cell) and (cover := self.above(cell)):
            found.append((cover, f"the {card} lies face down under the {cover}"))
        if higher in self.cell_of:
            target = self.cell_of[higher]
            name = f"face-down {higher}" if self.is_down(target) else higher
            if (cover := self.above(target)) is card:
                found.append((card, f"the {card} lies on its own {name}"))
            elif cover:
                found.append((cover, f"the {card} needs the {name}, which is under the {cover}"))
            cuts = [self.cells[c] for c in self.between(cell, target) if not self.is_built(c)]
            if len(cuts) == 1:
                words = f"the {card} needs the {higher}, which lies on it until the {cuts[0]} moves"
                found.append((cuts[0], words))
        if higher is None:
            for lower in RUNS[card.suit][1:]:
                if lower in self.cell_of and not self.is_built(self.cell_of[lower]):
                    found.append((lower, f"the {card} stays until its run has the {lower}"))
        return [(c, words) for c, words in found if c.builds_on or (c.rank and self.kings_wait)]

    def shortest_ring(self, cards: list[Card]) -> list[tuple[Card, str]] | None:
        return min(filter(None, map(self.ring, cards)), key=len, default=None)

    def ring(self, start: Card) -> list[tuple[Card, str]] | None:
        """The shortest chain of waiting that leads from a card back to itself."""
        chains: list[tuple[Card, list[tuple[Card, str]]]] = [(start, [])]
        reached = set()
        for card, chain in chains:
            for other, words in self.waits(card):
                if other is start:
                    return [*chain, (card, words)]
                if other not in reached:
                    reached.add(other)
                    chains.append((other, [*chain, (card, words)]))
        return None
