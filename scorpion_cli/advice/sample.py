"""The guesses at one view's hidden cards, and which of them each table leaves winnable.

The guesses depend only on which cards are hidden and where. So a later view with the same hidden
cards starts from what is known, which saves work and changes no answer.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import sqrt

from notation import Card
from scorpion_cli.engine.hidden import count_guesses, unseen_cards, with_cards
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.packing import GuessSearch, PackedView

_MAX_NODES = 50_000  # for one search
_DRAWS_PER_WINNABLE_GUESS = 20  # where the chance is smaller, so is the sample
_MOST_DRAWS = 4000
# The chance is then within 0.05, or a quarter of itself, well over nineteen times in twenty.
_WINS_FOR_A_CHANCE, _FEWEST_WINS_FOR_A_CHANCE, _DRAWS_FOR_A_CHANCE = 85, 24, 340
_DRAWS_FOR_NO_CHANCE = 800  # before it is given as 0
# In a hard view a loss is seldom proved at any price.
_MAX_NODES_IF_HARD = 400
_NODES_FOR_THE_GUESSES_IF_HARD = 8000


def is_hard(view: Position) -> bool:
    """Whether any card may be parked, or the stock be dealt early."""
    return not view.rules.kings_only or (landings(view) > 0 and not view.rules.stock_rule.waits)


class Sample:
    def __init__(self, view: Position, earlier: "Sample | None" = None) -> None:
        """`earlier` is the sample of a view from which moves have led to this one."""
        unseen = unseen_cards(view)
        self.view, self.is_hard = view, is_hard(view)
        self.start = with_cards(view, unseen)  # the unseen cards stand in for its `??`
        self.is_exhaustive = count_guesses(len(unseen)) is not None
        self.size = count_guesses(len(unseen)) or _MOST_DRAWS
        self.table = PackedView(self.start)
        self.truths: list[bool | None] = []  # for each guess so far, whether it can be won
        self._winnable: list[int] = []  # the numbers of those that can
        self._hidden = view.face_down, unseen
        self._max_nodes = _MAX_NODES_IF_HARD if self.is_hard else _MAX_NODES
        if self.is_exhaustive:
            self._max_nodes = max(self._max_nodes, MAX_NODES // self.size**2)
        # Where budgets run out, what is remembered would make the answer depend on the past.
        self.carries_on = bool(earlier and earlier._hidden == self._hidden and not earlier.is_hard)
        if earlier and self.carries_on:
            self._search: GuessSearch = earlier._search
            self._verdicts: dict[bytes, dict[int, bool | None]] = earlier._verdicts
            self._safe: dict[bytes, dict[int, list[Card]]] = earlier._safe
            self._records: dict[Card | None, dict[int, int]] = earlier._records
            self._lost: set[int] = earlier._lost
        else:
            self._search, self._verdicts = GuessSearch(view.rules, unseen), defaultdict(dict)
            self._safe, self._lost = defaultdict(dict), set()
            self._records = defaultdict(lambda: defaultdict(int))
        self._nodes_before, self._nodes_drawing = self._search.nodes, 0

    @property
    def nodes(self) -> int:
        return self._search.nodes - self._nodes_before

    @property
    def is_exact(self) -> bool:
        return self.is_exhaustive and len(self.truths) == self.size and None not in self.truths

    @cached_property
    def chance(self) -> float | None:
        """The share of guesses that are won. None if the budget leaves that too unsure."""
        wins = drawn = 0
        while drawn < len(self.truths) or self._draw_one():
            wins, drawn = wins + bool(self.truths[drawn]), drawn + 1
            needed = max(_FEWEST_WINS_FOR_A_CHANCE, _WINS_FOR_A_CHANCE * (1 - wins / drawn))
            most = _DRAWS_FOR_A_CHANCE if wins else _DRAWS_FOR_NO_CHANCE
            if not self.is_exhaustive and (wins >= needed or drawn >= most):
                break
        error = self.truths[:drawn].count(None) / 2 / drawn
        if not (self.is_exhaustive and drawn == self.size):
            error += sqrt((wins + 1) * (drawn - wins + 1) / (drawn + 2) ** 3)
        is_sure = error <= max(0.05, wins / drawn / 4) and (wins or None not in self.truths[:drawn])
        return wins / drawn if is_sure else None

    def winnable(self, count: int) -> list[int]:
        """So many winnable guesses if they can be found, or all if the guesses are few."""
        most = self.size if self.is_exhaustive else count * _DRAWS_PER_WINNABLE_GUESS
        count = self.size if self.is_exhaustive else count
        while len(self._winnable) < count and len(self.truths) < most and self._draw_one():
            pass
        return [guess for guess in self._winnable[:count] if guess < most]

    def position(self, guess: int) -> Position:
        return with_cards(self.view, self._search.cards(guess))

    def verdict(self, table: PackedView, guess: int) -> bool | None:
        """Whether a table that the view leads to can be won. None if the search ran out."""
        known = self._verdicts[table.key]
        if guess not in known:
            known[guess] = self._search.can_win(table, guess, self._max_nodes)
        return known[guess]

    def note_wins(self, table: PackedView, guesses: list[int]) -> None:
        self._verdicts[table.key].update(dict.fromkeys(guesses, True))

    def kept(
        self,
        before: PackedView,
        built: Card | None,
        after: PackedView,
        live: list[int],
        to_beat: int,
    ) -> list[int]:
        """The guesses that a move leaves winnable, or none once they cannot be over `to_beat`."""
        spare, known, record = len(live) - to_beat, self._verdicts[after.key], self._records[built]
        # Those that such a move has lost most often go first, since they may spare the rest.
        for guess in live if self.is_hard else sorted(live, key=record.__getitem__):
            if guess not in known and built and self.is_safe(before, built, (guess,)):
                known[guess] = True
            if not (known[guess] if guess in known else self.verdict(after, guess)):
                record[guess] -= 1
                if not (spare := spare - 1):
                    return []
        return [guess for guess in live if known[guess]]

    def is_safe(self, table: PackedView, built: Card | None, guesses: Iterable[int]) -> bool:
        """Whether this card's build can lose none of these guesses."""
        known = self._safe[table.key]
        for guess in guesses:
            if guess not in known:
                known[guess] = self._search.safe_builds(table, guess)
            if built not in known[guess]:
                return False
        return True

    def _draw_one(self) -> bool:
        """Decide one more guess, if any is left."""
        guess = len(self.truths)
        if guess == self.size or self._nodes_drawing > _NODES_FOR_THE_GUESSES_IF_HARD:
            return False
        if self.is_hard and not self.is_exhaustive:
            before, truth = self.nodes, self.verdict(self.table, guess)
            self._nodes_drawing += self.nodes - before
        else:
            truth = guess not in self._lost and self.verdict(self.table, guess)
        self.truths.append(truth)
        if truth:
            self._winnable.append(guess)
        elif truth is False:
            self._lost.add(guess)
        return True
