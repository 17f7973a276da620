"""The reviews of saved games. Each is made once, and then cached in the store, a database.

What is kept of a review is the game's accuracy and its slips: the moves that gave up some of the
chance to win.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from notation import Record
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.review import review
from scorpion_cli.batch.workers import processes, spread, usable_jobs
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.training_store import KeptReview, Slip, Store

# A watch shows progress. It hands on each review as it is made, and is told how many there will be.
Watch = Callable[[Iterator[KeptReview], int], Iterable[KeptReview]]


class ReviewedGame(NamedTuple):
    game: Game
    review: KeptReview


def reviewed(games: list[Game], store: Store, watch: Watch) -> list[ReviewedGame]:
    """Give each game with its review. One that the store lacks is made now, and stored at once."""
    kept = [store.review_of(game) for game in games]
    reviews = {index: each for index, each in enumerate(kept) if each}
    missing = [index for index in range(len(games)) if index not in reviews]
    with processes(min(usable_jobs(None), len(missing))) as pool:
        made = spread(_review_each, (games[index].to_record() for index in missing), pool)
        for index, each in zip(missing, watch(made, len(missing)), strict=True):
            store.keep_review(games[index], each)
            reviews[index] = each
    return [ReviewedGame(game, reviews[index]) for index, game in enumerate(games)]


def _review_each(records: list[Record]) -> list[KeptReview]:
    kept = []
    for record in records:
        found = review(Game.from_record(record))
        slips = [
            Slip(number, judged.mark, judged.kind, judged.share_kept)
            for number, judged in enumerate(found.moves, 1)
            if judged.kind and judged.mark
        ]
        kept.append(KeptReview(found.final_accuracy, slips))
    return kept


def costs_by_kind(games: list[ReviewedGame]) -> dict[SlipKind, float]:
    """Give the mean share of a game's chances that each kind of slip gave up, the largest first."""
    costs: dict[SlipKind, float] = {}
    for each in games:
        chances_left = 1.0
        for slip in each.review.slips:
            given_up = chances_left * (1 - slip.share_kept)
            costs[slip.kind] = costs.get(slip.kind, 0) + given_up / len(games)
            chances_left -= given_up
    return dict(sorted(costs.items(), key=lambda item: -item[1]))
