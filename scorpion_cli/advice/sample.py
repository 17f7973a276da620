"""The guesses at one view's hidden cards, and which of them each table leaves winnable.

A view is a position with `??` for each hidden card, and a guess is one way that those cards could
lie. Say that the 3c and the 9h are hidden, one in column 1 and one in the stock. Then there are two
guesses, and the solver may find that only the first can be won. The chance is then 1 in 2, and a
move is good if it leaves that guess winnable.

Guesses are numbered, and depend only on which cards are hidden and where. So a later view with the
same hidden cards starts from what is known, which saves work and changes no answer.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import sqrt

from notation import Card
from scorpion_cli.advice.budget import Budget
from scorpion_cli.engine.guessing import count_guesses
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.engine.unknown_cards import unseen_cards, with_cards
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.packing import GuessSearch, PackedView

# At most this many guesses are drawn for each winnable one that is wanted. Where winnable guesses
# are rarer than that, the sample has fewer of them than were wanted.
_DRAWS_PER_WINNABLE_GUESS = 20
_MOST_DRAWS = 4000
# Drawing for the chance stops at this many wins, or sooner if most guesses are won. The chance is
# then within 0.05, or within a quarter of itself, well over nineteen times in twenty.
_WINS_FOR_A_CHANCE = 85
_FEWEST_WINS_FOR_A_CHANCE = 24


def losses_are_slow_to_prove(view: Position) -> bool:
    """Whether an empty column takes any card, or the stock may be dealt early.

    Either rule multiplies the lines that a search must try before it has proved a loss.
    """
    may_deal_early = landings(view) > 0 and not view.rules.stock_rule.waits
    return may_deal_early or not view.rules.kings_only


class _Memory:
    """What the searches have found out, which holds for as long as no hidden card turns up."""

    def __init__(self, search: GuessSearch) -> None:
        self.search = search
        self.verdicts: dict[bytes, dict[int, bool | None]] = defaultdict(dict)
        """For each table and each guess, whether it can be won."""
        self.safe_builds: dict[bytes, dict[int, list[Card]]] = defaultdict(dict)
        """For each table and each guess, the cards whose builds cannot lose it."""
        self.scores: dict[Card | None, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        """For each card and each guess, this goes down whenever the card's move loses the guess."""
        self.lost: set[int] = set()
        """These guesses were lost in some view, and so are lost in every later one."""


class Sample:
    def __init__(self, view: Position, budget: Budget, earlier: "Sample | None" = None) -> None:
        """`earlier` is the sample of a view from which moves have led to this one."""
        unseen = unseen_cards(view)
        every_guess = count_guesses(len(unseen))
        self.view = view
        self.budget = budget
        self.losses_are_slow = losses_are_slow_to_prove(view)
        self.start = with_cards(view, unseen)
        """The view with stand-ins: the unseen cards, in any order, in the places of its `??`."""
        self.table = PackedView(self.start)
        self.is_exhaustive = every_guess is not None
        """Whether the hidden cards are so few that every guess is tried."""
        self.size = every_guess or _MOST_DRAWS
        self.truths: list[bool | None] = []
        """For each guess that has been drawn, whether it can be won. None if that is undecided."""
        self._winnable: list[int] = []
        self._hidden = (view.face_down, unseen)
        self._max_nodes = self._nodes_for_one_search()
        inherited = earlier._memory if earlier and earlier._can_hand_on_to(self) else None
        self.carries_on = inherited is not None
        self._memory: _Memory = inherited or _Memory(GuessSearch(view.rules, unseen))
        # These two are looked up a million times a hint, so they are kept at hand.
        self._search = self._memory.search
        self._verdicts = self._memory.verdicts
        self._nodes_before = self._search.nodes
        self._nodes_drawing = 0

    @property
    def nodes(self) -> int:
        """How many positions the searches for this view have visited."""
        return self._search.nodes - self._nodes_before

    @property
    def is_exact(self) -> bool:
        return self.is_exhaustive and len(self.truths) == self.size and None not in self.truths

    @cached_property
    def chance(self) -> float | None:
        """The share of guesses that can be won. None if the budget leaves that too unsure."""
        truths = self._truths_for_a_chance()
        drawn = len(truths)
        wins = truths.count(True)
        undecided = truths.count(None)
        error = undecided / 2 / drawn
        if not (self.is_exhaustive and drawn == self.size):
            error += sqrt((wins + 1) * (drawn - wins + 1) / (drawn + 2) ** 3)
        chance = wins / drawn
        if error > max(0.05, chance / 4) or (undecided and not wins):
            return None
        return chance

    def winnable(self, count: int) -> list[int]:
        """Give `count` winnable guesses if they can be found, or all if the guesses are few."""
        most_draws = count * _DRAWS_PER_WINNABLE_GUESS
        if self.is_exhaustive:
            count = self.size
            most_draws = self.size
        while len(self._winnable) < count and len(self.truths) < most_draws:
            if not self._draw_one():
                break
        return [guess for guess in self._winnable[:count] if guess < most_draws]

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
        """Give the `live` guesses that a move leaves winnable, if they outnumber `to_beat`.

        The move leads from one table to the other. If it is a build, `built` is its card.
        """
        losses_allowed = len(live) - to_beat - 1
        known = self._verdicts[after.key]
        scores = self._memory.scores[built]
        # The guesses that such a move has lost most often go first, since enough losses end the
        # loop early.
        for guess in live if self.losses_are_slow else sorted(live, key=scores.__getitem__):
            if guess in known:
                is_won = known[guess]
            elif built and self.is_safe(before, built, (guess,)):
                is_won = True
                known[guess] = True
            else:
                is_won = self.verdict(after, guess)
            if not is_won:
                scores[guess] -= 1
                if not losses_allowed:
                    return []
                losses_allowed -= 1
        return [guess for guess in live if known[guess]]

    def is_safe(self, table: PackedView, built: Card | None, guesses: Iterable[int]) -> bool:
        """Whether this card's build can lose none of these guesses."""
        known = self._memory.safe_builds[table.key]
        for guess in guesses:
            if guess not in known:
                known[guess] = self._search.safe_builds(table, guess)
            if built not in known[guess]:
                return False
        return True

    def _can_hand_on_to(self, later: "Sample") -> bool:
        # Where budgets run out, cached results would make the answer depend on earlier questions.
        is_alike = self._hidden == later._hidden and self.budget == later.budget
        return is_alike and not self.losses_are_slow

    def _nodes_for_one_search(self) -> int:
        budget = self.budget
        nodes = budget.nodes_for_a_slow_guess if self.losses_are_slow else budget.nodes_for_a_guess
        # With few guesses, each can be given more.
        return max(nodes, MAX_NODES // self.size**2) if self.is_exhaustive else nodes

    def _truths_for_a_chance(self) -> list[bool | None]:
        """Draw until the chance is sure enough. Guesses that were drawn beyond that are left out.

        So the chance is the same whatever else has been asked of the sample.
        """
        budget = self.budget
        wins = 0
        drawn = 0
        while drawn < len(self.truths) or self._draw_one():
            wins += bool(self.truths[drawn])
            drawn += 1
            wins_needed = max(_FEWEST_WINS_FOR_A_CHANCE, _WINS_FOR_A_CHANCE * (1 - wins / drawn))
            most_draws = budget.draws_for_a_chance if wins else budget.draws_for_no_chance
            if not self.is_exhaustive and (wins >= wins_needed or drawn >= most_draws):
                break
        return self.truths[:drawn]

    def _draw_one(self) -> bool:
        """Decide one more guess. Give False if there is none, or the budget allows none."""
        guess = len(self.truths)
        if guess == self.size:
            return False
        lost = self._memory.lost
        if self.losses_are_slow and not self.is_exhaustive:
            if self._nodes_drawing > self.budget.nodes_for_all_slow_guesses:
                return False
            nodes_before = self.nodes
            truth = self.verdict(self.table, guess)
            self._nodes_drawing += self.nodes - nodes_before
        elif guess in lost:
            truth = False
        else:
            truth = self.verdict(self.table, guess)
        self.truths.append(truth)
        if truth:
            self._winnable.append(guess)
        elif truth is False:
            lost.add(guess)
        return True
