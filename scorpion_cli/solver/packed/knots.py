"""The knot test: a quick proof that some card can never move. docs/solver.md has the argument.

It plays an easier game, in which a card that leaves vanishes and nothing is ever covered. What
cannot be freed even then cannot be freed at all.

     1    2    3      The ends are bare: the 9s, the Qd and the 4h. So the 8s is freed, and that
    7d   5c   3h      bares the 5c. The 3h needs the 4h, but has it in its own tail, and must wait
    9s   8s   4c      for a cut between them. The 4c makes one: it is freed, since the 5c is bare.
         Qd   4h      Were the 5c under the 3h, each would wait for the other for ever: a knot.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.table import KINGS, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

NO_KNOT: Final = -1


def knot(index: CardIndex, kings_only: bool, runs_stay: bool) -> i64:
    """Give the cards that could ever leave their places, or `NO_KNOT` if no other must."""
    if index.holes and not kings_only:
        return NO_KNOT
    test = _Test(index, kings_only, runs_stay)
    if test.frees_all(index.ends | index.stock, 0, index.holes, index.cards & KINGS):
        return NO_KNOT
    return test.ever_freed


@final
class _Test:
    def __init__(self, index: CardIndex, kings_only: bool, runs_stay: bool) -> None:
        self.index = index
        self.kings_only = kings_only
        self.runs_stay = runs_stay
        self.ever_freed: i64 = 0
        self.tried: list[int] = []

    def frees_all(self, bare: i64, freed: i64, holes: i64, kings: i64) -> bool:
        """Whether every card can be freed from here. `kings` are those whose runs have not left.

        This is the search's hottest loop, and a call is slow, so it is kept in one piece.
        """
        index = self.index
        one: i64 = 1
        while True:
            before = freed
            ready = bare >> 1 & (index.face_up | bare) & ~freed
            while ready:
                card = highest(ready)
                bit = one << card
                ready ^= bit
                below: i64 = index.up_to(card + 1)
                if below & bit:
                    # The card that it needs is in its own tail, which must be cut first.
                    own: i64 = index.up_to(card)
                    if not freed & below & ~own:
                        continue
                freed |= bit
                bare |= index.bared_by(card)
                if bit & index.bases:
                    holes += 1
            if not index.unbuilt & ~freed or (holes and not self.kings_only):
                return True
            if freed != before:
                continue
            shown = kings & (index.face_up | bare)
            whole: i64 = 0 if self.runs_stay else index.whole_runs(shown, bare, freed)
            if not whole:
                break
            # This king's run leaves the table from wherever it lies.
            king = highest(whole)
            kings ^= one << king
            if (freed | index.bases) >> king & 1:
                holes += 1
            freed |= one << king
            bare |= index.bared_by(king)
        # Each empty column takes one king, so every choice of king is tried.
        self.ever_freed |= freed
        if not holes or freed in self.tried:
            return False
        self.tried.append(freed)
        shown &= index.liftable & ~freed
        while shown:
            king = highest(shown)
            shown ^= one << king
            if self.frees_all(bare | index.bared_by(king), freed | one << king, holes - 1, kings):
                return True
        return False
