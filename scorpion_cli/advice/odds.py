"""The chance to win a view, and how much of it each move keeps."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import erfc, exp, inf, pi, sqrt

from notation import Move
from scorpion_cli.advice.choices import Choice
from scorpion_cli.advice.sample import Sample
from scorpion_cli.engine.position import Position, pressing_moves

# How many winnable guesses there are in each round. Only close choices go on to the next.
ROUNDS = (40, 160, 400, 760)
_ENOUGH_IF_NONE_IS_LOST = 160
_GUESSES_FOR_A_SURE_BUILD = 200  # winnable or not, since safety needs no search
_LEAST_GAIN = 0.001  # of the chance: for less, another round is not worth its time
# The chance is then within 0.05, or a quarter of itself, well over nineteen times in twenty.
_WINS_FOR_A_CHANCE, _FEWEST_WINS_FOR_A_CHANCE, _DRAWS_FOR_A_CHANCE = 85, 24, 340
_DRAWS_FOR_NO_CHANCE = 800  # before it is given as 0


@dataclass(frozen=True)
class Odds:
    """What `odds` finds. A guess is one way that the hidden cards could lie.

    The `chance` is the share of all guesses that can be won, by someone who sees every card. A
    move's `keeps` is the share of the winnable guesses that are still winnable after it.
    """

    keeps: dict[Move, float]  # the best first; empty if no winnable guess was found
    guesses: int  # how many winnable ones the shares rest on
    exact: bool  # whether every arrangement of the hidden cards was tried, and decided
    undecided: int = 0  # searches that ran out of budget: they count neither way
    chance: float | None = None  # None if the budget decided too little
    whole: bool = True  # False if some moves into an empty column were not weighed


class MoveOdds:
    """Weighs the moves of one view, and draws no more guesses than each question needs."""

    def __init__(self, view: Position, earlier: "MoveOdds | None" = None) -> None:
        """`earlier` saves time, and changes no answer: see `Sample`."""
        self.sample: Sample = Sample(view, earlier.sample if earlier else None)
        self.choices = self.sample.choices

    @cached_property
    def chance(self) -> float | None:
        return self._draw_for_chance()

    def _draw_for_chance(self) -> float | None:
        sample, wins, drawn = self.sample, 0, 0
        while drawn < len(sample.truths) or sample.draw_one():
            wins, drawn = wins + bool(sample.truths[drawn]), drawn + 1
            needed = max(_FEWEST_WINS_FOR_A_CHANCE, _WINS_FOR_A_CHANCE * (1 - wins / drawn))
            most = _DRAWS_FOR_A_CHANCE if wins else _DRAWS_FOR_NO_CHANCE
            if not sample.is_exhaustive and (wins >= needed or drawn >= most):
                break
        undecided = sample.truths[:drawn].count(None)
        chance = (wins + undecided / 2) / drawn
        error = undecided / 2 / drawn
        if not (sample.is_exhaustive and drawn == sample.size):
            error += sqrt((wins + 1) * (drawn - wins + 1) / (drawn + 2) ** 3)
        return chance if error <= max(0.05, chance / 4) else None

    @cached_property
    def best(self) -> Choice:
        """The choice that keeps the most."""
        return deque(self._rounds(), maxlen=1)[0][0]

    def is_best(self, choice: Choice) -> bool:
        """As `choice is self.best`, but it stops at the round that the choice is out of."""
        return all(choice in left for left in self._rounds())

    def _rounds(self) -> Iterator[list[Choice]]:
        """The choices that are left after each round. The last round leaves one."""
        sample, left = self.sample, self.choices.all
        if sample.is_hard:  # its budget goes to the chance first, whatever is asked first
            self._draw_for_chance()
        if sure := self.without_search():
            yield [sure]
            return
        for size in ROUNDS:
            count = sample.draw(size)
            leader = self.leader(count, left)
            fewest = sample.misses(leader, count)
            is_flawless = not fewest and size >= _ENOUGH_IF_NONE_IS_LOST
            if count < size or sample.is_exhaustive or is_flawless:
                break
            if fewest:
                # Equal choices are told apart alike from each position, or hints could circle.
                equal = (each for each in left if sample.misses(each, count, fewest + 1) == fewest)
                bar = min(equal, key=lambda each: each.key)
                left = [each for each in left if each is bar or self._may_beat(each, bar, count)]
                if len(left) == 1:
                    break
                yield [*left, leader]
        yield [leader]

    def without_search(self, count: int = 0) -> Choice | None:
        """The only choice, or the first build that is safe in each of so many guesses."""
        if len(self.choices.all) == 1:
            return self.choices.all[0]
        sample = self.sample
        guesses = range(sample.size if sample.is_exhaustive else count or _GUESSES_FOR_A_SURE_BUILD)
        safe = (c for c in self.choices.all if all(sample.is_safe(c, guess) for guess in guesses))
        return next(safe, None)

    def riskless_move(self, sizes: Sequence[int]) -> Move | None:
        """A move that loses no guess, in samples of these sizes in turn."""
        choice = self.without_search(sizes[-1])
        if choice or not self.choices.all:
            return choice.move if choice else None
        for size in sizes:
            choice = self.leader(count := self.sample.draw(size))
            if not count or self.sample.misses(choice, count):
                return None
        return choice.move if choice else None

    def riskless_hint(self) -> Move | None:
        """The best move, if `odds` would say that it keeps everything."""
        best, count = self.best, self.sample.draw(ROUNDS[0])
        return best.move if count and self.share(best, count) == self.share(best) == 1 else None

    def leader(self, count: int, among: list[Choice] | None = None) -> Choice:
        """The choice that wins most of so many guesses; of equals the soonest, then the safest."""
        fewest, ranked = inf, self.by_promise(among or self.choices.all)
        leader = ranked[0]
        for choice in ranked:
            if fewest and (misses := self.sample.misses(choice, count, fewest)) < fewest:
                leader, fewest = choice, misses
        return leader

    def by_promise(self, choices: list[Choice]) -> list[Choice]:
        guesses = self.sample.winnable[: ROUNDS[0]]
        return sorted(
            choices, key=lambda c: (c.delay, -sum(self.sample.is_safe(c, g) for g in guesses))
        )

    def share(self, choice: Choice, count: int | None = None) -> float:
        """The choice's keeps in so many guesses, or in all tried. A spent budget is no loss."""
        verdicts = self.sample.verdicts(choice, count)
        wins, losses = verdicts.count(True), verdicts.count(False)
        return wins / (wins + losses) if losses else 1.0

    def differences(self, one: Choice, other: Choice, count: int) -> tuple[int, int]:
        """How many of the guesses only the one wins, and how many only the other."""
        pairs = list(zip(*(self.sample.verdicts(c, count) for c in (one, other)), strict=True))
        return sum(bool(a and not b) for a, b in pairs), sum(bool(b and not a) for a, b in pairs)

    def odds(self) -> Odds:
        sample, chance, best = self.sample, self.chance, self.best
        count = sample.draw(ROUNDS[0]) if chance != 0 else 0
        moves = dict.fromkeys([best.move, *self.choices.main, *pressing_moves(sample.view)])
        # A move that only puts the choice off keeps as much as the best choice does.
        choices = {move: self.choices.main.get(move, best) for move in moves if count}
        for choice in choices.values():
            sample.verdicts(choice, count)
        # A choice that left in an early round is not put above the winner of the later ones.
        keeps = {move: min(self.share(c), self.share(best)) for move, c in choices.items()}
        keeps = dict(sorted(keeps.items(), key=lambda item: -item[1]))
        is_whole = sample.is_exhaustive and len(sample.truths) == sample.size
        is_exact = is_whole and not sample.undecided
        guesses = len(sample.verdicts(best))
        return Odds(keeps, guesses, is_exact, sample.undecided, chance, self.choices.is_whole)

    def _may_beat(self, choice: Choice, leader: Choice, count: int) -> bool:
        """Whether more guesses can be expected to gain enough by showing that it is the better."""
        fewest = self.sample.misses(leader, count)
        too_many = fewest + 3 * sqrt(fewest) + 3
        if self.sample.misses(choice, count, too_many) >= too_many:
            return False
        behind, ahead = self.differences(leader, choice, count)
        spread = sqrt(behind + ahead + 0.25)
        z = (behind - ahead) / spread
        mean_gain = exp(-z * z / 2) / sqrt(2 * pi) - z * erfc(z / sqrt(2)) / 2  # of a normal error
        return mean_gain * spread / count > _LEAST_GAIN
