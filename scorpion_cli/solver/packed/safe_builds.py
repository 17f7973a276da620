"""Which builds can get in each other's way, so that no other order of moves need be tried.

A build covers only a card that no other card wants. Its one danger is to help close a ring: to
leave some card with the card that it needs in its own tail. docs/solver.md has the argument.

     1    2      The 5h can go on the 6h, and the 8s on the 9s. But 5h-2 takes the 9s along, into
    5h   8s      the tail of the 8s, and 8s-1 puts the 6h in the tail of the 5h. These two builds
    9s   6h      are rivals. A build that has no rival is safe, and is made at once.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.table import KINGS, highest

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Outlook:
    """What could be built before the stock is dealt, at the most hopeful, and after what."""

    def __init__(self, index: CardIndex, builds: list[int], runs_stay: bool) -> None:
        one: i64 = 1
        self.index = index
        self.builds = builds
        self.bare = index.ends
        # These are all the cards that could be built.
        self.movers: i64 = 0
        # These movers would leave an empty column.
        self.emptying: i64 = 0
        # These cards cannot move until one of `emptying` has.
        self.after_hole: i64 = 0
        # This says whether builds alone could turn up a king.
        self.shows_king = False
        # For each build, these cards cannot move until it is made. Its own card is among them.
        self.after: list[int] = []
        later = index.ends >> 1 & index.face_up
        for card in builds:
            later ^= one << card
            self.after.append(self._follow(later))
        self._follow(0)
        self.emptying = self.movers & index.bases
        kings = index.cards & KINGS
        may_finish = not runs_stay and index.whole_runs(kings, self.bare, self.movers) != 0
        hidden = kings & ~index.face_up
        # A run that leaves could uncover anything.
        self.shows_king = hidden != 0 and (may_finish or hidden & self.bare != 0)
        if index.holes or may_finish or self.emptying:
            after_kings = self._move_kings(kings & index.liftable)
            if not (index.holes or may_finish):
                self.after_hole = after_kings

    def _follow(self, later: i64) -> i64:
        """Make each build but those for `later`, and all that they allow. Give the cards moved."""
        index = self.index
        one: i64 = 1
        bare = self.bare
        before = self.movers
        movers = before
        while True:
            ready = bare >> 1 & (index.face_up | bare) & ~(movers | later)
            if not ready:
                break
            movers |= ready
            while ready:
                card = highest(ready)
                ready ^= one << card
                bare |= index.bared_by(card)
        self.bare = bare
        self.movers = movers
        return movers ^ before

    def _move_kings(self, covering: i64) -> i64:
        """Lift each of these kings once it is face up. Give the cards that can then be built."""
        one: i64 = 1
        before = self.movers
        while True:
            shown = covering & (self.index.face_up | self.bare)
            if not shown:
                break
            king = highest(shown)
            covering ^= one << king
            self.bare |= self.index.bared_by(king)
            self._follow(0)
        return self.movers ^ before

    def _rival(self, card: i64, held: i64) -> i64:
        """Give, as a set, a card whose build could close a ring with this card's build.

        The `held` cards cannot move before this one has, and so are no rivals.
        """
        if not self.emptying & ~held:
            held |= self.after_hole
        one: i64 = 1
        others = self.movers & ~held
        # These are all the cards that could come to lie under this one.
        under: i64 = self.index.up_to(card + 1)
        while others & under:
            other = highest(others & under)
            others ^= one << other
            more: i64 = self.index.up_to(other + 1)
            under |= more
            if under >> card & 1:
                return one << other
        return 0

    def safe_builds(self) -> list[int]:
        return [
            card for at, card in enumerate(self.builds) if not self._rival(card, self.after[at])
        ]

    def rival_builds(self, fewer_than: int) -> list[int]:
        """Find a small group of builds that no build outside the group can get in the way of."""
        best: list[int] = []
        for first in range(len(self.builds)):
            group = [self.builds[first]]
            held: i64 = self.after[first]
            checked = 0
            while checked < len(group) < fewer_than:
                rival = self._rival(group[checked], held)
                if not rival:
                    checked += 1
                    continue
                wanted = self.emptying & ~held if rival & self.after_hole else rival
                joiner = self._leading_to(wanted)
                if joiner < 0:
                    break
                group.append(self.builds[joiner])
                more: i64 = self.after[joiner]
                held |= more
            if checked == len(group):
                best = group
                fewer_than = len(group)
                if fewer_than == 2:
                    break
        return best

    def _leading_to(self, cards: i64) -> int:
        for at in range(len(self.after)):
            after: i64 = self.after[at]
            if after & cards:
                return at
        return -1

    def most_freeing_first(self, builds: list[int]) -> list[int]:
        # Each card is packed into the low six bits of its rank, since plain numbers sort fastest.
        ranks = [card - (self.after[self.builds.index(card)].bit_count() << 6) for card in builds]
        ranks.sort()
        return [rank & 63 for rank in ranks]
