"""Which builds can get in each other's way, so that no other order of moves need be tried.

A build covers only a card that no other card wants. Its one danger is to help close a ring: to
leave some card with the card that it needs in its own tail. docs/solver.md has the argument.
"""

from scorpion_cli.solver.packed.card_index import BIT, CardIndex
from scorpion_cli.solver.packed.table import ASIDE, DOWN, LOOSE, RANK, RESERVE


class Outlook:
    """What could be built before the stock is dealt, at the most hopeful, and after what."""

    __slots__ = (
        "after",
        "after_hole",
        "bare",
        "emptied",
        "emptying",
        "index",
        "movers",
        "shows_king",
    )

    def __init__(self, index: CardIndex, builds: list[int], runs_stay: bool) -> None:
        self.index = index
        self.bare = bare = bytearray(DOWN)
        for end in index.ends:
            bare[end] = 1
        self.movers = 0  # every card that could be built
        self.emptied = 0  # those of them that would leave an empty column
        # For each build, the cards that cannot move until it is made, itself among them.
        self.after = {card: self._follow([card + 1]) for card in builds}
        self._follow([end for end in index.ends if end - 1 not in builds])
        self.emptying = self.emptied
        cards, place = index.cards, index.place
        kings = index.kings()
        may_finish = not runs_stay and any(
            bare[k - 12] and index.could_be_whole(k, self.movers) for k in kings
        )
        hidden = [king for king in kings if cards[place[king]] >= DOWN]
        # Whether builds alone could turn up a king. A run that leaves could uncover anything.
        self.shows_king = bool(hidden) and (may_finish or any(bare[king] for king in hidden))
        self.after_hole = 0  # the cards that cannot move until one of `emptying` has
        if index.holes or may_finish or self.emptying:
            after_kings = self._move_kings([k for k in kings if index.is_liftable(k)])
            if not (index.holes or may_finish):
                self.after_hole = after_kings

    def _follow(self, work: list[int]) -> int:
        """Build on these bare cards, and on what that bares, and give the cards that moved."""
        cards, place, bare = self.index.cards, self.index.place, self.bare
        before = movers = self.movers
        while work:
            higher = work.pop()
            while higher & RANK > 1:
                at = place[higher - 1]
                if cards[at] >= DOWN and not bare[higher - 1]:
                    break
                movers |= BIT[at]
                higher = cards[at - 1]
                if higher == RESERVE:  # once it is played, the card itself is bare
                    higher = cards[at]
                elif higher >= LOOSE:
                    if higher != ASIDE:
                        self.emptied |= BIT[at]
                    break
                elif higher >= DOWN:
                    higher -= DOWN
                    if bare[higher + 1]:
                        work.append(higher + 1)
                if bare[higher]:
                    break
                bare[higher] = 1
        self.movers = movers
        return movers ^ before

    def _move_kings(self, covering: list[int]) -> int:
        cards, place, bare = self.index.cards, self.index.place, self.bare
        before = self.movers
        while shown := [king for king in covering if cards[place[king]] < DOWN or bare[king]]:
            for king in shown:
                covering.remove(king)
                self._follow(self.index.uncover(place[king], bare))
        return self.movers ^ before

    def _rival(self, card: int, held: int) -> int:
        """A card outside `held` whose build could close a ring with this one's, or 0."""
        if not self.emptying & ~held:
            held |= self.after_hole
        cards, place, tags = self.index.cards, self.index.place, self.index.tags
        others = self.movers & ~held
        ring = BIT[place[card]]
        to = place[card + 1]
        under = BIT[to + 1] - BIT[tags.rfind(1, 0, to)]  # all that could come to lie under it
        while others & under:
            at = (others & under).bit_length() - 1
            others ^= BIT[at]
            to = place[cards[at] % DOWN + 1]
            under |= BIT[to + 1] - BIT[tags.rfind(1, 0, to)]
            if under & ring:
                return BIT[at]
        return 0

    def safe_builds(self) -> list[int]:
        return [card for card, held in self.after.items() if not self._rival(card, held)]

    def rival_builds(self, fewer_than: int) -> list[int] | None:
        """A small group of builds that nothing outside the group can get in the way of."""
        best = None
        for first, held in self.after.items():
            group = [first]
            checked = 0
            while checked < len(group) < fewer_than:
                rival = self._rival(group[checked], held)
                if not rival:
                    checked += 1
                    continue
                if rival & self.after_hole:
                    rival = self.emptying & ~held
                joiner = next((card for card, after in self.after.items() if after & rival), None)
                if joiner is None:
                    break
                group.append(joiner)
                held |= self.after[joiner]
            if checked == len(group):
                best, fewer_than = group, len(group)
                if fewer_than == 2:
                    break
        return best

    def most_freeing_first(self, builds: list[int]) -> list[int]:
        return sorted(builds, key=lambda card: -self.after[card].bit_count())
