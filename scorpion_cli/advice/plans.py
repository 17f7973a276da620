"""The best plan: one line of play for all the ways that the hidden cards could lie.

Nothing is learnt until a card turns up. So a plan is the moves up to and including the first that
turns a card up, deals the stock or wins, and it is as good as the guesses that it leaves winnable.

Say that 160 guesses at the hidden cards can be won. After Kc-6 Qh-5 10d-6, 96 of them still can,
and after Ks-6 10h-2 8d-5 only 85. The first plan then keeps 60%, and is the better one.

Most often a column's chain is a best plan, so the chains are weighed before any search. A chain is
a shortest line that turns up a card in that column. A view is a position with its hidden cards
unknown, and a `Way` is a move with any moves of whole columns that prepare it.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from notation import Move
from notation.cards import UNKNOWN
from scorpion_cli.advice.chain_play import next_line
from scorpion_cli.advice.sample import Sample
from scorpion_cli.advice.ways import Way, WayFinder, first_plan, moves_of, ways_along
from scorpion_cli.engine.position import Position
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.chains import Chain, chains_of
from scorpion_cli.solver.packing import PackedView
from scorpion_cli.solver.solution import solve

# A plan is sought on this many guesses, before it is tried on the others.
_FIRST_GUESSES = 6
# To try a move takes about as long as to search this many positions.
_WORK_OF_A_WAY = 20


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    guesses: int
    """How many winnable guesses it was tried on. They are the sample's first."""
    losses: frozenset[int]
    """Those of them that it was not shown to win."""
    doubts: int = 0
    """How many of the losses a larger budget might turn into wins, by this plan or another."""

    @property
    def keeps(self) -> float:
        return (self.guesses - len(self.losses)) / max(1, self.guesses)


class _Found(NamedTuple):
    ways: list[Way]
    wins: int
    """How many guesses the plan leaves winnable, of those that the search was given."""


class Planner:
    """Finds plans from one view.

    In its positions the hidden cards lie in an arbitrary order, as stand-ins for any guess.
    """

    def __init__(self, sample: Sample, earlier: "Planner | None" = None) -> None:
        self.sample = sample
        # Where losses are slow to prove and the guesses are many, the search cannot afford to be
        # exact. It trusts a build that would be safe under the classic rules, and tries few moves
        # of cards other than kings into empty columns.
        self._cuts_corners = sample.losses_are_slow and not sample.is_exhaustive
        unplayable = set(sample.start.stock) - set(sample.view.stock)
        self.finder: WayFinder = (
            earlier.finder if earlier else WayFinder(unplayable, self._cuts_corners)
        )
        # For each first move, these are the guesses on which the last search told plans apart.
        self._decisive: dict[Move | None, list[int]] = {}
        self._work = 0
        self._work_limit = 0

    @property
    def first_ways(self) -> list[Way]:
        return self.finder.ways_from(self.sample.start)

    @cached_property
    def chains(self) -> list[Chain]:
        return chains_of(self.sample.view)

    @cached_property
    def chain_ways(self) -> list[list[Way]]:
        return [ways_along(self.sample.start, chain.moves) for chain in self.chains]

    def best(self, first: Move | None, guesses: list[int], slack: float = 1) -> Plan:
        """Find the plan that wins the most of these guesses. It starts with `first`, if given.

        The plan is sought on a few guesses, and tried on the rest. Those that it loses join the
        few, and the search runs again. Once it loses no further guess, no plan can be better. If
        every plan loses more than the share `slack` of the guesses, any plan is given.
        """
        sample = self.sample
        start = Way(sample.start, first) if first is not None else None
        if sample.size == 1 and sample.losses_are_slow:
            return self._solvers_plan(start, guesses)
        self._work_limit = self._spent() + self._nodes_for_a_plan()
        wanted = set(guesses)
        few = [guess for guess in self._decisive.get(first, ()) if guess in wanted]
        few = few or guesses[:_FIRST_GUESSES]
        losses_allowed = int(slack * len(guesses))
        while True:
            too_few_wins = max(0, len(few) - losses_allowed - 1)
            found = self._best_on(few, too_few_wins, start)
            ways = found.ways if found else self.likeliest(first)
            tried = set(few)
            others = (g for g in guesses if g not in tried and not self.wins(ways, g))
            if too_few_wins and not found:
                break
            lost = list(islice(others, max(_FIRST_GUESSES, len(few))))
            if not lost or self._is_spent():
                break
            few = lost + few
        self._decisive[first] = few
        return self._tried(ways, guesses, start)

    def likeliest(self, first: Move | None) -> list[Way]:
        """Give the plan of a player who goes by chains alone. It may end with no move left."""
        position = self.sample.start
        ways = [] if first is None else [Way(position, first)]
        while not (ways and ways[-1].ends_a_plan):
            position = ways[-1].after if ways else position
            line = next_line(self._as_seen(position))
            # Under some house rules only a move that can be taken back leads on.
            more = ways_along(position, line) or self.finder.ways_from(position)[:1]
            if not more:
                break
            ways += more
        return ways

    def safe_way(self, ways: Sequence[Way], table: PackedView, guesses: list[int]) -> Way | None:
        """Find a build that no plan can be the worse for, so that no other move need be tried."""
        builds = [way for way in ways if way.is_build]
        if not builds or (self.sample.losses_are_slow and not self._cuts_corners):
            return None
        return next((w for w in builds if self.sample.is_safe(table, w.move.card, guesses)), None)

    def is_safe_line(self, ways: Sequence[Way], guesses: list[int]) -> bool:
        """Whether each of these moves is a build that can lose none of the guesses."""
        if self.sample.losses_are_slow or not all(way.is_build for way in ways):
            return False
        tables = [self.sample.table, *(way.table for way in ways)]
        steps = zip(tables, ways, strict=False)
        return all(self.sample.is_safe(table, way.move.card, guesses) for table, way in steps)

    def wins(self, ways: Sequence[Way], guess: int) -> bool | None:
        """Whether a plan leaves a guess winnable. None if the search ran out."""
        return ways[-1].ends_a_plan and self.sample.verdict(ways[-1].table, guess)

    def _nodes_for_a_plan(self) -> int:
        budget = self.sample.budget
        if self._cuts_corners:
            return budget.nodes_for_a_slow_plan
        if self.sample.losses_are_slow:
            return budget.nodes_for_an_exact_slow_plan
        return budget.nodes_for_a_plan

    def _best_on(self, guesses: list[int], to_beat: int, start: Way | None) -> _Found | None:
        """Find the plan that wins the most of a few guesses, if it wins more than `to_beat`."""
        best = None
        for ways in self._first_candidates(start):
            wins = sum(bool(self.wins(ways, guess)) for guess in guesses)
            if wins > to_beat:
                best = _Found(ways, wins)
                to_beat = wins
            if wins == len(guesses):
                return best
        sample = self.sample
        return self._search(sample.start, sample.table, guesses, to_beat, set(), start) or best

    def _first_candidates(self, start: Way | None) -> Iterator[list[Way]]:
        """Yield the plans that are weighed first, and are kept unless another wins more."""
        if not self.sample.view.variant.kings_only:
            # A chain there may spend the last empty column, which the guesses seldom punish.
            yield self.likeliest(start.move if start else None)
        elif start is None:
            yield from self.chain_ways

    def _as_seen(self, position: Position) -> Position:
        """Give a position with stand-ins as the player sees it, whatever its reserve holds."""
        view = position.masked()
        known = self.sample.view.stock
        return view._replace(stock=tuple(c if c in known else UNKNOWN for c in view.stock))

    def _search(
        self,
        position: Position,
        table: PackedView,
        live: list[int],
        to_beat: int,
        seen: set[bytes],
        only: Way | None = None,
    ) -> _Found | None:
        """Find the first plan that wins the most `live` guesses, if that is more than `to_beat`.

        The live guesses are those that the moves so far have left winnable.
        """
        ways = [only] if only else self.finder.ways_from(position)
        safe = self.safe_way(ways, table, live)
        if safe:
            self.sample.note_wins(safe.table, [] if self.sample.losses_are_slow else live)
            ways = [safe]
        best = None
        for way in ways:
            if to_beat >= len(live) or self._is_spent():
                break
            # A table leaves the same guesses winnable by whichever road it is reached.
            if way.table.key in seen:
                continue
            seen.add(way.table.key)
            self._work += _WORK_OF_A_WAY
            card = way.move.card if way.is_build and not self.sample.losses_are_slow else None
            kept = self.sample.kept(table, card, way.table, live, to_beat)
            if not kept:
                continue
            if way.ends_a_plan:
                found: _Found | None = _Found([], len(kept))
            else:
                found = self._search(way.after, way.table, kept, to_beat, seen)
            if found:
                to_beat = found.wins
                best = _Found([way, *found.ways], found.wins)
        return best

    def _tried(self, ways: list[Way], guesses: list[int], start: Way | None) -> Plan:
        """Try a plan on every guess, and count the losses that the budget leaves in doubt."""
        is_cut_short = self._is_spent()
        verdicts = {guess: self.wins(ways, guess) for guess in guesses}
        losses = frozenset(guess for guess, is_won in verdicts.items() if not is_won)
        for way in ways:
            self.sample.note_wins(way.table, [guess for guess in guesses if verdicts[guess]])
        if is_cut_short:
            # Only what the first move itself loses is sure to be lost.
            verdicts = {g: self.sample.verdict(start.table, g) if start else None for g in losses}
        doubts = sum(verdicts[guess] is not False for guess in losses)
        return Plan(moves_of(ways), len(guesses), losses, doubts)

    def _solvers_plan(self, start: Way | None, guesses: list[int]) -> Plan:
        """Take the plan from the solver's win. With no card in doubt, any win is a best plan."""
        solution = solve(start.after if start else self.sample.start, max_nodes=MAX_NODES)
        if solution.verdict != "winnable":
            moves = moves_of(self.likeliest(start.move if start else None))
            return Plan(moves, 1, frozenset(guesses), doubts=int(solution.verdict == "unknown"))
        win = (*(start.moves if start else ()), *solution.moves)
        return Plan(first_plan(self.sample.start, win), 1, frozenset())

    def _spent(self) -> int:
        return self._work + self.sample.nodes

    def _is_spent(self) -> bool:
        return self._spent() > self._work_limit
