"""How often each move keeps a game winnable, over the ways that the hidden cards could lie."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from notation.cards import Card
from notation.moves import Move
from scorpion_cli.advice.choices import Choice, Choices
from scorpion_cli.advice.guesses import MOST_TRIED_IN_FULL, arrangements
from scorpion_cli.engine.hidden import unseen_cards
from scorpion_cli.engine.position import Position, landings, pressing_moves
from scorpion_cli.solver.guess_search import GuessSearch, PackedView


class SampleSizes(NamedTuple):
    """How many winnable guesses are drawn, by how close the choice is."""

    no_rival: int
    safe_move: int  # some move is safe in each guess
    risk: int


FULL_SAMPLE = SampleSizes(10, 32, 160)
SMALL_SAMPLE = SampleSizes(1, 6, 30)
_NODES_PER_WINNABLE_GUESS = 250  # what finding one may take, on average
_NODES_PER_DRAW = 4  # drawing a guess takes about as long as searching this many positions
_MAX_NODES = 3000  # for one search of a sample
_MAX_NODES_IF_EXACT = 50_000
_MAX_NODES_IF_ANY_CARD_PARKS = 500  # there a larger budget seldom proves a loss


@dataclass(frozen=True)
class Odds:
    """What `odds` finds. A guess is one way that the hidden cards could lie.

    A move's `keeps` is the share of the winnable guesses that are still winnable after it.
    """

    keeps: dict[Move, float]  # the best first; empty if no winnable guess was found
    guesses: int  # how many winnable ones the shares rest on
    exact: bool  # whether every arrangement of the hidden cards was tried, and decided
    undecided: int = 0  # searches that ran out of budget: they count neither way


class Guess(NamedTuple):
    search: GuessSearch
    safe: list[Card]  # the cards whose builds cannot lose it


class MoveOdds:
    """Weighs the moves of one view, on a sample that can be made larger."""

    def __init__(self, view: Position, sizes: SampleSizes = FULL_SAMPLE) -> None:
        self.view = view
        self.choices = Choices(view)
        self.guesses: list[Guess] = []
        self.is_whole = len(unseen_cards(view)) <= MOST_TRIED_IN_FULL
        self._orders = arrangements(view)
        self._spent = self._undecided = 0
        # For each choice, by its id: whether it leaves each guess winnable.
        self._verdicts: dict[int, list[bool | None]] = defaultdict(list)
        self._budget = _MAX_NODES_IF_EXACT if self.is_whole else _MAX_NODES
        if not view.variant.kings_only:
            self._budget = _MAX_NODES_IF_ANY_CARD_PARKS
        self.draw(sizes.safe_move if len(self.choices.all) > 1 else sizes.no_rival)
        if len(self.choices.all) > 1 and not any(map(self.is_safe, self.choices.main)):
            self.draw(sizes.risk)

    def draw(self, count: int) -> None:
        """Go on until there are so many winnable guesses, or the budget for them is spent."""
        rules, packed = self.view.rules, PackedView(self.choices.start)
        stand_ins = tuple(unseen_cards(self.view))
        can_tell_safe = rules.kings_only and (rules.stock_rule.waits or not landings(self.view))
        budget = max(count, FULL_SAMPLE.safe_move) * _NODES_PER_WINNABLE_GUESS
        while self.is_whole or (len(self.guesses) < count and self._spent < budget):
            if (order := next(self._orders, None)) is None:
                return
            search = GuessSearch(rules, stand_ins, order)
            verdict = search.can_win(packed, self._budget)
            self._spent += search.nodes + _NODES_PER_DRAW
            self._undecided += verdict is None
            if verdict:
                safe = search.safe_builds(packed) if can_tell_safe else []
                self.guesses.append(Guess(search, safe))

    def is_safe(self, move: Move) -> bool:
        """Whether the move is a build that cannot lose the game, in any of the guesses."""
        return bool(self.guesses) and self.times_safe(move) == len(self.guesses)

    def times_safe(self, move: Move) -> int:
        card = self._card_built(move)
        return sum(card in guess.safe for guess in self.guesses)

    def verdicts(self, choice: Choice, most_losses: float = inf) -> list[bool | None]:
        """For each guess, whether it is still winnable. Cut short after so many losses."""
        verdicts = self._verdicts[id(choice)]
        losses = verdicts.count(False)
        card = None if choice.delay else self._card_built(choice.move)
        for guess in self.guesses[len(verdicts) :]:
            if losses >= most_losses:
                break
            verdict = card in guess.safe or guess.search.can_win(choice.after, self._budget)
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
            # Any other choice is weighed only as long as it could beat all before it.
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

    def _card_built(self, move: Move) -> Card | None:
        return move.card if move.column and self.view.columns[move.column - 1] else None
