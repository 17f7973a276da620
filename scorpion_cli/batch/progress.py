"""A player's progress: the accuracy of their latest games, compared with that of earlier ones.

A game's accuracy is the share of the chance to win that the player's moves kept, and a slip is a
move that gave up some of that chance. A game counts only if it shows the player's own skill: it was
their first try at its deal, began before the first move, and had no hint.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from notation import Variant
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.batch.intervals import SIGNIFICANCE_LEVEL, chance_of_a_gap
from scorpion_cli.batch.own_slips import unanswered_slips
from scorpion_cli.batch.saved_reviews import ReviewedGame, Watch, costs_by_kind, reviewed
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.counting import Tries, began_at_the_deal
from scorpion_cli.storage.failures import Tell
from scorpion_cli.storage.saved import saved_games
from scorpion_cli.storage.training_store import AnswerCount, Store

# This many of the latest games are compared with as many before them.
RECENT_GAMES = 20


@dataclass
class LeftOut:
    """How many finished games say nothing of the player's skill, for each reason."""

    with_a_hint: int = 0
    later_tries: int = 0
    begun_halfway: int = 0

    @property
    def total(self) -> int:
        return self.with_a_hint + self.later_tries + self.begun_halfway


@dataclass
class _FinishedGames:
    """The finished games of one variant."""

    latest: deque[Game] = field(default_factory=lambda: deque(maxlen=2 * RECENT_GAMES))
    """These are the latest of the games that count, in the order of play."""
    counted: int = 0
    left_out: LeftOut = field(default_factory=LeftOut)

    def add(self, game: Game, is_a_later_try: bool) -> None:
        if Counts.of(game.header).hints:
            self.left_out.with_a_hint += 1
        elif is_a_later_try:
            self.left_out.later_tries += 1
        elif not began_at_the_deal(game):
            self.left_out.begun_halfway += 1
        else:
            self.counted += 1
            self.latest.append(game)


@dataclass(frozen=True)
class Progress:
    """All that `stats --progress` tells of one variant."""

    variant: Variant
    games: list[ReviewedGame]
    """These are the latest games that count, in the order of play."""
    left_out: LeftOut
    """This counts the games of this variant that were left out."""
    of_other_variants: int
    """How many finished games were left out because they are of another variant."""
    answers: AnswerCount
    """This counts the player's answers in drills."""
    length: int
    """How many moves it takes to turn up a card in the exercises that a drill now sets."""
    has_slips_to_drill: bool

    @property
    def recent(self) -> list[float | None]:
        """The accuracy of each of the latest games."""
        return [each.review.accuracy for each in self.games[-RECENT_GAMES:]]

    @property
    def earlier(self) -> list[float | None]:
        return [each.review.accuracy for each in self.games[:-RECENT_GAMES]]

    @property
    def accuracy(self) -> float | None:
        return _mean(self.recent)

    @property
    def earlier_accuracy(self) -> float | None:
        return _mean(self.earlier)

    @cached_property
    def slips(self) -> Counter[SlipKind]:
        return Counter(slip.kind for each in self.games for slip in each.review.slips)

    @cached_property
    def costs(self) -> dict[SlipKind, float]:
        return costs_by_kind(self.games)

    @cached_property
    def p(self) -> float | None:
        """How often chance alone would put the recent and the earlier accuracy so far apart."""
        recent = _known(self.recent)
        earlier = _known(self.earlier)
        return chance_of_a_gap(recent, earlier) if recent and earlier else None

    @property
    def change(self) -> str | None:
        """This is `better` or `worse`, or None if the gap in accuracy could be chance."""
        if self.p is None or self.p >= SIGNIFICANCE_LEVEL:
            return None
        return "better" if (self.accuracy or 0) > (self.earlier_accuracy or 0) else "worse"


def find_progress(store: Store, variant: Variant | None, tell: Tell, watch: Watch) -> Progress:
    """Review the saved games of a variant, by default the one with the most games that count."""
    by_variant = _finished_by_variant(each.game for each in saved_games(tell, latest_first=False))

    def size(name: Variant) -> tuple[int, int]:
        return by_variant[name].counted, by_variant[name].left_out.total

    variant = variant or max(by_variant, key=size, default=Variant.CLASSIC)
    finished = by_variant.pop(variant, _FinishedGames())
    games = reviewed(list(finished.latest), store, watch)
    return Progress(
        variant,
        games,
        finished.left_out,
        of_other_variants=sum(each.counted + each.left_out.total for each in by_variant.values()),
        answers=store.count_answers(),
        length=store.length().moves,
        has_slips_to_drill=bool(store.due()) or any(unanswered_slips(games, store)),
    )


def _finished_by_variant(games: Iterable[Game]) -> dict[Variant, _FinishedGames]:
    """Group the finished games by variant. `games` must be in the order that they were begun."""
    by_variant: dict[Variant, _FinishedGames] = defaultdict(_FinishedGames)
    tries = Tries()
    for game in games:
        if game.is_finished and game.moves_made:
            by_variant[game.position.variant].add(game, tries.is_a_later_try(game))
        tries.add(game)
    return by_variant


def _known(shares: list[float | None]) -> list[float]:
    return [share for share in shares if share is not None]


def _mean(shares: list[float | None]) -> float | None:
    known = _known(shares)
    return fmean(known) if known else None
