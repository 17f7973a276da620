"""What the saved games say of a player: their progress, and the positions to drill."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from statistics import fmean
from typing import NamedTuple

from notation import Record
from notation.moves import BAD_MARKS
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.review import review
from scorpion_cli.batch.intervals import SIGNIFICANCE_LEVEL, chance_of_a_gap
from scorpion_cli.batch.workers import processes, spread, usable_jobs
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game
from scorpion_cli.play.drill import Exercise
from scorpion_cli.storage.results import began_at_the_deal
from scorpion_cli.storage.saved import Tell, read_saved, saved_paths
from scorpion_cli.storage.training import KeptReview, Slip, Store

RECENT_GAMES = 20  # they are compared with as many before them
_NEW_DEALS_TO_CHOOSE_FROM = 3
# Hands on each review as it is made, and is told how many there will be.
Watch = Callable[[Iterator[KeptReview], int], Iterable[KeptReview]]


class ReviewedGame(NamedTuple):
    game: Game
    review: KeptReview


def _shows_skill(game: Game) -> bool:
    return game.is_finished and began_at_the_deal(game) and not Counts.of(game.header).hints


def reviewed_games(store: Store, tell: Tell, watch: Watch, latest: int = 0) -> list[ReviewedGame]:
    """The games that progress rests on, and so many of the `latest` of any sort; the latest first.

    A review that the store lacks is made now, and is kept as soon as it is done.
    """
    games, rated = [], 0
    saved = (each.game for each in read_saved(saved_paths(tell, by_last_move=False), tell))
    for number, game in enumerate(game for game in saved if game.moves_made):
        if _shows_skill(game) or number < latest:
            games.append(game)
        if (rated := rated + _shows_skill(game)) == 2 * RECENT_GAMES:
            break
    found = {at: kept for at, game in enumerate(games) if (kept := store.review_of(game))}
    missing = [at for at in range(len(games)) if at not in found]
    with processes(min(usable_jobs(None), len(missing))) as pool:
        made = spread(_reviews, (games[at].to_record() for at in missing), pool)
        for at, each in zip(missing, watch(made, len(missing)), strict=True):
            store.keep_review(games[at], each)
            found[at] = each
    return [ReviewedGame(game, found[at]) for at, game in enumerate(games)]


def _reviews(records: list[Record]) -> list[KeptReview]:
    kept = []
    for found in (review(Game.from_record(record)) for record in records):
        moves = enumerate(found.moves, 1)
        slips = [Slip(at, m.mark, m.kind, m.share_kept) for at, m in moves if m.kind and m.mark]
        kept.append(KeptReview(found.final_accuracy, slips))
    return kept


def costs_by_kind(reviews: list[KeptReview]) -> dict[SlipKind, float]:
    """The share of a game's chances that each kind of slip gave up, on average; the most first."""
    costs: dict[SlipKind, float] = {}
    for each in reviews:
        left = 1.0
        for slip in each.slips:
            costs[slip.kind] = costs.get(slip.kind, 0) + left * (1 - slip.share_kept) / len(reviews)
            left *= slip.share_kept
    return dict(sorted(costs.items(), key=lambda item: -item[1]))


def _unanswered(games: list[ReviewedGame], store: Store) -> Iterator[Exercise]:
    for game, found in games:
        for number, mark, kind, _kept in found.slips:
            view, date = game.steps[number - 1].position.masked(), game.header.get("date", "")
            if mark in BAD_MARKS and not store.is_answered(view):
                yield Exercise(view, game.moves[number - 1], kind, number, date=date)


def exercises(
    store: Store, tell: Tell, watch: Watch, new: Iterator[Exercise]
) -> Iterator[Exercise]:
    """The misses that are due, then the player's own slips, and then those of `new` deals."""
    games = reviewed_games(store, tell, watch, latest=RECENT_GAMES)
    yield from store.due()
    rated = [each.review for each in games if _shows_skill(each.game)]
    worst = next(iter(costs_by_kind(rated) or costs_by_kind([each.review for each in games])), None)
    yield from _leaning(_unanswered(games, store), worst, None)
    fresh = (each for each in new if not store.is_answered(each.view))
    yield from _leaning(fresh, worst, _NEW_DEALS_TO_CHOOSE_FROM) if worst else fresh


def _leaning(
    found: Iterator[Exercise], kind: SlipKind | None, ahead: int | None
) -> Iterator[Exercise]:
    """Two in three are of this kind, if there is one within so many `ahead`."""
    waiting: list[Exercise] = []
    for wants_the_kind in cycle((True, True, False)):
        while wants_the_kind and len(waiting) != ahead and kind not in (e.kind for e in waiting):
            if (more := next(found, None)) is None:
                break
            waiting.append(more)
        waiting = waiting or [*islice(found, 1)]
        if not waiting:
            return
        fitting = (at for at, each in enumerate(waiting) if wants_the_kind and each.kind is kind)
        yield waiting.pop(next(fitting, 0))


@dataclass(frozen=True)
class Progress:
    recent: list[float | None]  # each game's accuracy, in the order of play
    earlier: list[float | None]
    slips: Counter[SlipKind]
    costs: dict[SlipKind, float]
    answered: int
    right: int
    waiting: int  # positions that a drill would ask before it takes new deals

    @classmethod
    def of(cls, store: Store, tell: Tell, watch: Watch) -> "Progress":
        games = reviewed_games(store, tell, watch)
        reviews = [each.review for each in reversed(games)]
        shares = [each.accuracy for each in reviews]
        slips = Counter(slip.kind for each in reviews for slip in each.slips)
        waiting = len(store.due()) + len({each.view for each in _unanswered(games, store)})
        halves = shares[-RECENT_GAMES:], shares[:-RECENT_GAMES]
        return cls(*halves, slips, costs_by_kind(reviews), *store.first_answers(), waiting)

    @property
    def games(self) -> int:
        return len(self.recent) + len(self.earlier)

    @property
    def accuracy(self) -> float | None:
        return fmean(shares) if (shares := _known(self.recent)) else None

    @property
    def earlier_accuracy(self) -> float | None:
        return fmean(shares) if (shares := _known(self.earlier)) else None

    @cached_property
    def p(self) -> float | None:
        """How often chance alone would part the two accuracies so far."""
        recent, earlier = _known(self.recent), _known(self.earlier)
        return chance_of_a_gap(recent, earlier) if recent and earlier else None

    @property
    def change(self) -> str | None:
        """`better` or `worse`, if the gap could hardly be chance."""
        if self.p is None or self.p >= SIGNIFICANCE_LEVEL:
            return None
        return "better" if (self.accuracy or 0) > (self.earlier_accuracy or 0) else "worse"


def _known(shares: list[float | None]) -> list[float]:
    return [share for share in shares if share is not None]
