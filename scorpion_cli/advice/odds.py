"""How often each move keeps a game winnable, over the ways that the hidden cards could lie."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from notation.cards import Card
from notation.moves import Move
from scorpion_cli.advice.choices import Choice, Choices
from scorpion_cli.advice.guesses import MOST_TRIED_IN_FULL, arrangements
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.solver.packed.search import Search, safe_builds
from scorpion_cli.solver.packing import CODES, TURN_DOWN, codes, new_search, pack

# How many winnable guesses are drawn: for a move with no rival, for one safe in each, and else.
FULL = 10, 32, 160
GLANCE = 1, 6, 30
_BUDGET_FOR_EACH = 250  # positions that finding one winnable guess may take, on average
_COST_OF_A_GUESS = 4  # drawing one takes about as long as this many positions
_BUDGET_FOR_ONE = 3000  # positions for one search of a sample
_BUDGET_IF_EXACT = 50_000
_BUDGET_IF_PARKING = 500  # where a loss is seldom proved at any price


@dataclass(frozen=True)
class Odds:
    """A move's `keeps` is the share of the winnable guesses that it leaves winnable."""

    keeps: dict[Move, float]  # the best first; empty if no winnable guess was found
    guesses: int  # how many winnable ones the shares rest on
    exact: bool  # whether every arrangement of the hidden cards was tried, and decided
    undecided: int = 0  # searches that ran out of budget: they count neither way


class Guess(NamedTuple):
    order: Sequence[Card]
    renaming: bytes  # from the stand-ins to these cards, for `bytes.translate`
    search: Search  # which remembers what it has settled
    safe: list[int]  # the builds that cannot lose it


class MoveOdds:
    """Weighs the moves of one view, on a sample that can be made larger."""

    def __init__(self, view: Position, sizes: tuple[int, int, int] = FULL) -> None:
        self.view = view
        self.choices = Choices(view)
        self.guesses: list[Guess] = []
        self.is_whole = len(unseen_cards(view)) <= MOST_TRIED_IN_FULL
        self._orders = arrangements(view)
        self._spent = self._undecided = 0
        self._verdicts: dict[int, list[bool | None]] = defaultdict(
            list
        )  # by choice, for each guess
        self._budget = _BUDGET_IF_EXACT if self.is_whole else _BUDGET_FOR_ONE
        if not view.variant.kings_only:
            self._budget = _BUDGET_IF_PARKING
        for_no_rival, for_a_safe_move, for_a_risk = sizes
        self.draw(for_a_safe_move if len(self.choices.all) > 1 else for_no_rival)
        if len(self.choices.all) > 1 and not any(map(self.is_safe, self.choices.main)):
            self.draw(for_a_risk)

    def draw(self, count: int) -> None:
        """Go on until there are so many winnable guesses, or the budget for them is spent."""
        rules, (table, stock) = self.view.rules, pack(self.choices.start)
        stand_ins = _both_sides(unseen_cards(self.view))
        is_foreseeable = rules.kings_only and (rules.stock_rule.waits or not stock)
        budget = max(count, FULL[1]) * _BUDGET_FOR_EACH
        while self.is_whole or (len(self.guesses) < count and self._spent < budget):
            if (order := next(self._orders, None)) is None:
                return
            renaming = bytes.maketrans(stand_ins, _both_sides(order))
            search = new_search(rules, 0)
            verdict = search.can_win(table, stock, renaming, self._budget)
            self._spent += search.nodes + _COST_OF_A_GUESS
            self._undecided += verdict is None
            if verdict:
                safe = (
                    safe_builds(table, stock, renaming, rules.runs_stay) if is_foreseeable else []
                )
                self.guesses.append(Guess(order, renaming, search, safe))

    def is_safe(self, move: Move) -> bool:
        """Whether it is a build that no win could be the worse for, in any of the guesses."""
        return bool(self.guesses) and self.times_safe(move) == len(self.guesses)

    def times_safe(self, move: Move) -> int:
        code = self._code_of_build(move)
        return sum(code in guess.safe for guess in self.guesses)

    def verdicts(self, choice: Choice, most_losses: float = inf) -> list[bool | None]:
        """For each guess, whether it is still winnable. Cut short after so many losses."""
        verdicts = self._verdicts[id(choice)]
        losses = verdicts.count(False)
        code = 0 if choice.delay else self._code_of_build(choice.move)
        for guess in self.guesses[len(verdicts) :]:
            if losses >= most_losses:
                break
            verdict = code in guess.safe or guess.search.can_win(
                choice.table, choice.stock, guess.renaming, self._budget
            )
            verdicts.append(verdict)
            losses += verdict is False
            self._undecided += verdict is None
        return verdicts

    def share(self, choice: Choice) -> float:
        verdicts = self.verdicts(choice)
        wins = verdicts.count(True)
        return wins / (wins + verdicts.count(False)) if wins else 0.0

    def best(self) -> Choice:
        """Of equal choices the soonest, then the most often safe, then the likeliest."""
        if safe := next(filter(self.is_safe, self.choices.main), None):
            return self.choices.main[safe]
        main = set(map(id, self.choices.main.values()))
        weighed = [choice for choice in self.choices.all if id(choice) in main]
        fewest = min((self._misses(choice) for choice in weighed), default=inf)
        for choice in self.choices.all:
            # Any other matters only if it is better than all before it.
            if (
                id(choice) not in main
                and fewest
                and len(self.verdicts(choice, fewest)) == len(self.guesses)
            ):
                weighed.append(choice)
                fewest = min(fewest, self._misses(choice))
        return min(
            weighed,
            key=lambda c: (-self.share(c), self._misses(c), c.delay, -self.times_safe(c.move)),
        )

    def keeps(self, move: Move) -> float:
        """A move that puts the choice off keeps as much as the best choice does."""
        return self.share(self.choices.of(move) or self.best())

    def odds(self, hinted: Move) -> Odds:
        moves = (
            dict.fromkeys([hinted, *self.choices.main, *pressing_moves(self.view)])
            if self.guesses
            else {}
        )
        keeps = sorted(((move, self.keeps(move)) for move in moves), key=lambda item: -item[1])
        return Odds(dict(keeps), len(self.guesses), self.is_exact, self._undecided)

    @property
    def is_exact(self) -> bool:
        return self.is_whole and not self._undecided

    def _misses(self, choice: Choice) -> int:
        return len(self.guesses) - self.verdicts(choice).count(True)

    def _code_of_build(self, move: Move) -> int:
        return (
            CODES[move.card]
            if move.card and move.column and self.view.columns[move.column - 1]
            else 0
        )


def _both_sides(cards: Iterable[Card]) -> bytes:
    face_up = codes(cards)
    return face_up + face_up.translate(TURN_DOWN)
