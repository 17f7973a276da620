"""The best plan: one line of play for all the ways that the hidden cards could lie.

Nothing is learnt until a card turns up. So a plan is the moves up to and including the first that
turns a card up, deals the stock or wins, and it is as good as the guesses that it leaves winnable.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from notation import Move
from notation.cards import KING, SUITS
from notation.layout import locate
from notation.moves import DEAL
from scorpion_cli.advice.sample import Sample
from scorpion_cli.advice.troubles import follower
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.packing import PackedView
from scorpion_cli.solver.shorten import shifts_of
from scorpion_cli.solver.solution import solve

_FIRST_GUESSES = 6  # on which a plan is sought, before it is tried on the others
# Positions searched, for one plan. A hard view gets the middle one if its guesses are all tried.
_MAX_WORK, _MAX_WORK_IF_EXACT, _MAX_WORK_IF_HARD = 1_000_000, 60_000, 12_000
_WORK_OF_A_WAY = 20
_MOST_PARKINGS = 6  # of one position, beside those that turn a card up


class Way:
    """A move, with any shifts before it that steer the stock."""

    def __init__(self, before: Position, move: Move, shifts: tuple[Move, ...] = ()) -> None:
        self.before, self.move, self.moves = before, move, (*shifts, move)
        self.is_build = bool(move.column and before.columns[move.column - 1])

    @cached_property
    def after(self) -> Position:
        """The stock is left undealt, since where it lands depends on the guess."""
        return self.before if self.move == DEAL else self.before.play(self.move).position

    @cached_property
    def ends_a_plan(self) -> bool:
        is_won = len(self.after.completed) == len(SUITS)
        return self.move == DEAL or is_won or self.after.face_down != self.before.face_down

    @cached_property
    def table(self) -> PackedView:
        return PackedView(self.after, deals=self.move == DEAL)


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    guesses: int  # how many winnable ones it was tried on
    losses: frozenset[int]  # those of them that it was not shown to win
    doubts: int = 0  # how many more a larger budget might have found it, or a better plan, to win

    @property
    def keeps(self) -> float:
        return (self.guesses - len(self.losses)) / max(1, self.guesses)


class Planner:
    """Finds plans from one view. Its positions hold the sample's stand-ins for the hidden cards."""

    def __init__(self, sample: Sample, earlier: "Planner | None" = None) -> None:
        self.sample = sample
        self.is_whole = True  # False once some moves into an empty column have been left out
        # Where a search can afford no more, the builds that are safe under simpler rules will do.
        self._is_rough = sample.is_hard and not sample.is_exhaustive
        self._unplayable = set(sample.start.stock) - set(sample.view.stock)
        self._ways: dict[Position, list[Way]] = earlier._ways if earlier else {}
        self._telling: dict[Move | None, list[int]] = {}  # the guesses that tell plans apart
        self._work = self._work_limit = 0

    @property
    def first_ways(self) -> list[Way]:
        return self._ways_from(self.sample.start)

    def best(self, first: Move | None, guesses: list[int], slack: float = 1) -> Plan:
        """The plan that wins most of these guesses, of all or of those with this `first` move.

        It is sought on a few guesses, and tried on the rest. Those that it loses join the few, and
        the search runs again. Once it loses no further guess, no plan can be better. If every
        plan loses more than the share `slack`, any one of them is given.
        """
        sample = self.sample
        start = Way(sample.start, first) if first is not None else None
        if sample.size == 1 and sample.is_hard:
            return self._solvers_plan(start, guesses)
        if_hard = _MAX_WORK_IF_HARD if self._is_rough else _MAX_WORK_IF_EXACT
        self._work_limit = self._spent() + (if_hard if sample.is_hard else _MAX_WORK)
        known, wanted = self._telling.get(first, []), set(guesses)
        few = [guess for guess in known if guess in wanted] or guesses[:_FIRST_GUESSES]
        ways, least = self.likeliest(first), len(guesses) - int(slack * len(guesses))
        while True:
            to_beat = max(0, len(few) - (len(guesses) - least) - 1)
            found = self._search(sample.start, sample.table, few, to_beat, set(), start)
            ways = found[0] if found else ways
            tried = set(few)
            others = (g for g in guesses if g not in tried and not self._wins(ways, g))
            lost = list(islice(others, max(_FIRST_GUESSES, len(few))))
            if not lost or (to_beat and not found) or self._is_spent():
                break
            few = lost + few
        self._telling[first] = few
        return self._tried(ways, guesses, start)

    def likeliest(self, first: Move | None) -> list[Way]:
        """A plan by rule of thumb, for where no guess can tell. It may end with no move left."""
        ways = self.first_ways[:1] if first is None else [Way(self.sample.start, first)]
        while ways and not ways[-1].ends_a_plan and (more := self._ways_from(ways[-1].after)):
            ways.append(more[0])
        return ways

    def _search(
        self,
        position: Position,
        table: PackedView,
        live: list[int],
        to_beat: int,
        seen: set[bytes],
        only: Way | None = None,
    ) -> tuple[list[Way], int] | None:
        """The first plan that wins most of the `live` guesses, if that is over `to_beat`."""
        ways = [only] if only else self._ways_from(position)
        if safe := self.safe_way(ways, table, live):
            self.sample.note_wins(safe.table, [] if self.sample.is_hard else live)
            ways = [safe]
        best = None
        for way in ways:
            if to_beat >= len(live) or self._is_spent():
                break
            if way.table.key in seen:  # the guesses that it leaves are the same by any road
                continue
            seen.add(way.table.key)
            self._work += _WORK_OF_A_WAY
            card = way.move.card if way.is_build and not self.sample.is_hard else None
            if not (kept := self.sample.kept(table, card, way.table, live, to_beat)):
                continue
            found = (
                ([], len(kept))
                if way.ends_a_plan
                else self._search(way.after, way.table, kept, to_beat, seen)
            )
            if found:
                best = [way, *found[0]], (to_beat := found[1])
        return best

    def safe_way(self, ways: Sequence[Way], table: PackedView, guesses: list[int]) -> Way | None:
        """A build that no plan can be the worse for, so that no other move need be tried."""
        builds = [way for way in ways if way.is_build]
        if not builds or (self.sample.is_hard and not self._is_rough):
            return None
        return next((w for w in builds if self.sample.is_safe(table, w.move.card, guesses)), None)

    def _wins(self, ways: list[Way], guess: int) -> bool | None:
        return ways[-1].ends_a_plan and self.sample.verdict(ways[-1].table, guess)

    def _tried(self, ways: list[Way], guesses: list[int], start: Way | None) -> Plan:
        is_cut_short, verdicts = self._is_spent(), {g: self._wins(ways, g) for g in guesses}
        losses = frozenset(guess for guess, is_won in verdicts.items() if not is_won)
        for way in ways:
            self.sample.note_wins(way.table, [guess for guess in guesses if verdicts[guess]])
        if is_cut_short:  # only what the first move itself loses is sure to be lost
            verdicts = {g: self.sample.verdict(start.table, g) if start else None for g in losses}
        doubts = sum(verdicts[guess] is not False for guess in losses)
        return Plan(moves_of(ways), len(guesses), losses, doubts)

    def _solvers_plan(self, start: Way | None, guesses: list[int]) -> Plan:
        """With no card in doubt any win is a best plan, and the solver finds one soonest."""
        solution = solve(start.after if start else self.sample.start, max_nodes=MAX_NODES)
        if solution.verdict != "winnable":
            doubts = int(solution.verdict == "unknown")
            return Plan(
                moves_of(self.likeliest(start.move if start else None)),
                1,
                frozenset(guesses),
                doubts,
            )
        win = (*(start.moves if start else ()), *solution.moves)
        return Plan(first_plan(self.sample.start, win), 1, frozenset())

    def _spent(self) -> int:
        return self._work + self.sample.nodes

    def _is_spent(self) -> bool:
        return self._spent() > self._work_limit

    def _ways_from(self, position: Position) -> list[Way]:
        """The moves that cannot be taken back: by fewest shifts, then the likeliest first."""
        if (ways := self._ways.get(position)) is None:
            ways = [Way(position, move) for move in self._choices(position, is_shifted=False)]
            # Shifts make no move legal, so they can serve only a lift or a deal that is there.
            may_steer = any(not way.is_build for way in ways)
            for shifts, shifted in islice(_rearranged(position), 1, None if may_steer else 1):
                ways += (Way(shifted, move, shifts) for move in self._choices(shifted, True))
            self._ways[position] = ways
        return ways

    def _choices(self, position: Position, is_shifted: bool) -> list[Move]:
        empty = [number for number, cards in enumerate(position.columns, 1) if not cards]
        builds, lifts, parkings, deal = (list[Move]() for _kind in range(4))
        for move in position.legal_moves:
            if move.card is None or move.column is None:
                deal.append(move)
            elif move.card in self._unplayable:
                continue
            elif move.column not in empty:
                builds.append(move)
            elif move.column == empty[0] and not _can_go_back(position, move):
                (lifts if move.card.rank == KING else parkings).append(move)
        if is_shifted:  # which is of use only as the last empty column is filled, or for the deal
            return (lifts if len(empty) == 1 and position.variant.kings_only else []) + deal

        def promise(move: Move) -> tuple[bool, bool, bool]:
            index, depth = (move.card and locate(position.columns, move.card)) or (0, -1)
            turns_up = depth == position.face_down[index] > 0
            return not turns_up, depth != 0, not follower(position, move)

        lifts, parkings = sorted(lifts, key=promise), sorted(parkings, key=promise)
        turning = sum(not promise(move)[0] for move in parkings)
        if self._is_rough and len(parkings) > turning + _MOST_PARKINGS:
            parkings, self.is_whole = parkings[: turning + _MOST_PARKINGS], False
        return sorted(builds, key=promise) + lifts + parkings + deal


def moves_of(ways: Sequence[Way]) -> tuple[Move, ...]:
    return tuple(move for way in ways for move in way.moves)


def first_plan(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """As many of the moves as a player could choose before learning anything."""
    for count, move in enumerate(moves, 1):
        if (way := Way(position, move)).ends_a_plan:
            return tuple(moves[:count])
        position = way.after
    return tuple(moves)


def _can_go_back(position: Position, move: Move) -> bool:
    """Whether a move into an empty column is a shift, or takes a card off the one that it needs."""
    index, depth = (move.card and locate(position.columns, move.card)) or (0, -1)
    is_built = depth > position.face_down[index] and position.columns[index][depth - 1].takes
    return depth == 0 or is_built is move.card


def _rearranged(position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    """The position, and each that shifts make of it where the stock will land otherwise."""
    fixed = landings(position)
    found, reached = [(tuple[Move, ...](), position)], {position.columns[:fixed]}
    for shifts, now in found:
        yield shifts, now
        landed_on = [column[0] for column in now.columns[:fixed] if column]
        for shift in shifts_of(now) if fixed else ():
            # Where any column may be shifted the orders are too many, so it only fills a gap.
            fills_a_gap = (shift.column or 0) <= fixed and shift.card not in landed_on
            after = now.play(shift).position if now.variant.kings_only or fills_a_gap else now
            if after.columns[:fixed] not in reached:
                reached.add(after.columns[:fixed])
                found.append(((*shifts, shift), after))
