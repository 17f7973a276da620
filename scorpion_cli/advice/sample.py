"""The guesses at one view's hidden cards, and which of them each choice leaves winnable.

The guesses depend only on which cards are hidden and where. So a later view with the same hidden
cards starts from what is known: a lost guess stays lost, and the search remembers its wins.
"""

from collections import defaultdict
from math import factorial, inf

from notation import Card
from scorpion_cli.advice.choices import Choice, Choices
from scorpion_cli.engine.hidden import MOST_TRIED_IN_FULL, arrangements, unseen_cards, with_cards
from scorpion_cli.engine.position import Position, landings
from scorpion_cli.solver.packing import GuessSearch, PackedView

_MAX_NODES = 50_000  # for one search
_DRAWS_PER_WINNABLE_GUESS = 20  # where the chance is smaller, so is the sample
_MOST_DRAWS = 4000
# In a hard view a loss is seldom proved at any price.
_MAX_NODES_IF_HARD = 400
_MAX_NODES_OF_A_HARD_VIEW = 24_000


def is_hard(view: Position) -> bool:
    """Whether any card may be parked, or the stock be dealt early."""
    return not view.rules.kings_only or (landings(view) > 0 and not view.rules.stock_rule.waits)


class Sample:
    def __init__(self, view: Position, earlier: "Sample | None" = None) -> None:
        """`earlier` is the sample of a view from which moves have led to this one.

        Its search is taken over: once a card has turned up, it can answer no more questions.
        """
        rules, unseen = view.rules, unseen_cards(view)
        self.view, self.choices = view, Choices(view)
        self.is_exhaustive = len(unseen) <= MOST_TRIED_IN_FULL
        self.size = factorial(len(unseen)) if self.is_exhaustive else _MOST_DRAWS
        self.is_hard = is_hard(view)
        self.truths: list[bool | None] = []  # for each guess so far, whether it can be won
        self.winnable: list[int] = []  # the numbers of those that can
        self.undecided = 0  # searches that ran out of budget
        self._hidden = view.face_down, unseen
        self._lost: set[int] = set()
        # Where budgets run out, what is remembered would make the answer depend on the past.
        if earlier and not earlier.is_hard:
            self._search: GuessSearch = earlier._search
        else:
            self._search, earlier = GuessSearch(rules), None
        if earlier and earlier._hidden == self._hidden:
            self._lost = earlier._lost
        else:
            self._search.start_guessing(unseen, arrangements(view))
        self._nodes_before = self._search.nodes
        self._packed = PackedView(self.choices.start)
        self._verdicts: dict[Choice, list[bool | None]] = defaultdict(list)
        self._safe: dict[int, list[Card]] = {}

    @property
    def nodes(self) -> int:
        return self._search.nodes - self._nodes_before

    def position(self, guess: int) -> Position:
        return with_cards(self.view, list(self._search.orders[guess]))

    def draw_one(self) -> bool:
        """Decide one more guess, if any is left. Half of a budget is kept for the moves."""
        guess = len(self.truths)
        if guess == self.size or self._has_spent(0.5):
            return False
        truth = guess not in self._lost and self._can_win(self._packed, guess)
        self.truths.append(truth)
        if truth:
            self.winnable.append(guess)
        elif truth is False:
            self._lost.add(guess)
        return True

    def draw(self, count: int) -> int:
        """Try for so many winnable guesses, or all if they are few, and give how many came."""
        most = self.size if self.is_exhaustive else count * _DRAWS_PER_WINNABLE_GUESS
        count = self.size if self.is_exhaustive else count
        while len(self.winnable) < count and len(self.truths) < most and self.draw_one():
            pass
        return sum(guess < most for guess in self.winnable[:count])

    def is_safe(self, choice: Choice, guess: int) -> bool:
        """Whether the choice is a build that cannot lose the game, without any search."""
        card, column = choice.move[:2]
        if self.is_hard or choice.delay or not (column and self.view.columns[column - 1]):
            return False
        if guess not in self._safe:
            self._safe[guess] = self._search.safe_builds(self._packed, guess)
        return card in self._safe[guess]

    def verdicts(
        self, choice: Choice, count: int | None = None, most_misses: float = inf
    ) -> list[bool | None]:
        """Whether each of the first winnable guesses still is. So many misses cut it short.

        With no count, these are the verdicts that have been asked for so far.
        """
        verdicts = self._verdicts[choice]
        misses = len(verdicts) - verdicts.count(True)
        for guess in self.winnable[len(verdicts) : count or 0]:
            if misses >= most_misses:
                break
            verdicts.append(self.is_safe(choice, guess) or self._can_win(choice.after, guess))
            misses += not verdicts[-1]
        return verdicts[:count]

    def misses(self, choice: Choice, count: int, most: float = inf) -> int:
        verdicts = self.verdicts(choice, count, most)
        return len(verdicts) - verdicts.count(True)

    def _has_spent(self, share: float) -> bool:
        return self.is_hard and self.nodes > share * _MAX_NODES_OF_A_HARD_VIEW

    def _can_win(self, packed: PackedView, guess: int) -> bool | None:
        budget = 0 if self._has_spent(1) else _MAX_NODES_IF_HARD if self.is_hard else _MAX_NODES
        verdict = self._search.can_win(packed, guess, budget)
        self.undecided += verdict is None
        return verdict
