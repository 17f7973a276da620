"""The knot test: a quick proof that some card can never move. docs/solver.md has the argument.

It plays an easier game, in which a card that leaves vanishes and nothing is ever covered. What
cannot be freed even then cannot be freed at all.

     1    2    3      The ends are bare: the 9s, the Qd and the 4h. So the 8s is freed, and that
    7d   5c   3h      bares the 5c. The 3h needs the 4h, but has it in its own tail, and must wait
    9s   8s   4c      for a cut between them. The 4c makes one: it is freed, since the 5c is bare.
         Qd   4h      Were the 5c under the 3h, each would wait for the other for ever: a knot.
"""

from functools import reduce
from operator import or_

from scorpion_cli.solver.packed.card_index import BIT, CardIndex
from scorpion_cli.solver.packed.table import ASIDE, DOWN, LOOSE, RANK, RESERVE


def knot(index: CardIndex, needed: int, kings_only: bool, runs_stay: bool) -> int | None:
    """The places of the cards that could ever leave, if they are too few for a win.

    `needed` is the number of builds that a win takes from here.
    """
    if index.holes and not kings_only:
        return None
    cards, place, tags = index.cards, index.place, index.tags
    tried: set[int] = set()

    def frees_all(
        work: list[int],
        bare: bytearray,
        freed: int,
        needed: int,
        holes: int,
        in_own_tail: list[int],
        kings: list[int],
    ) -> bool:
        """`work` holds the bare cards whose next lower card is still to be tried."""
        while True:
            while work:
                higher = work.pop()
                while higher & RANK > 1:
                    at = place[higher - 1]
                    if freed & BIT[at] or (cards[at] >= DOWN and not bare[higher - 1]):
                        break
                    to = place[higher]
                    if at < to and 1 not in tags[at:to] and not freed & BIT[to + 1] - BIT[at]:
                        in_own_tail.append(higher)
                        break
                    freed |= BIT[at]
                    needed -= 1
                    higher = cards[at - 1]
                    if higher == RESERVE:  # once it is played, the card itself is bare
                        higher = cards[at]
                    elif higher >= LOOSE:
                        holes += higher != ASIDE
                        break
                    elif higher >= DOWN:
                        higher -= DOWN
                        if bare[higher + 1]:
                            work.append(higher + 1)
                    bare[higher] = 1
            if not needed or (holes and not kings_only):
                return True
            if in_own_tail:
                work = [h for h in in_own_tail if freed & BIT[place[h] + 1] - BIT[place[h - 1]]]
                if work:
                    in_own_tail = [higher for higher in in_own_tail if higher not in work]
                    continue
            shown = [king for king in kings if cards[place[king]] < DOWN or bare[king]]
            whole = [
                king for king in shown if bare[king - 12] and index.could_be_whole(king, freed)
            ]
            if runs_stay or not whole:
                break
            king = whole[0]  # its run leaves from wherever it lies
            kings = [other for other in kings if other != king]
            at = place[king]
            if freed & BIT[at] or cards[at - 1] >= LOOSE:
                holes += cards[at - 1] != ASIDE
                freed |= BIT[at]
            else:
                freed |= BIT[at]
                work = index.uncover(at, bare)
        # Each empty column takes one king, so every choice of king is tried.
        if freed in tried:
            return False
        tried.add(freed)
        for king in shown if holes else ():
            at = place[king]
            if index.is_liftable(king) and not freed & BIT[at]:
                after = bare.copy()
                work = index.uncover(at, after)
                if frees_all(
                    work, after, freed | BIT[at], needed, holes - 1, in_own_tail[:], kings
                ):
                    return True
        return False

    bare = bytearray(DOWN)
    work = [*index.ends, *index.stock]
    for card in work:
        bare[card] = 1
    if frees_all(work, bare, 0, needed, index.holes, [], index.kings()):
        return None
    return reduce(or_, tried)
