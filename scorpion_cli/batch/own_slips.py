"""A drill's exercises from the player's own slips, and from the exercises that they missed.

A slip is a move that gave up some of the game's chances. Its exercise is the position before it.
"""

from collections.abc import Iterator
from itertools import cycle, islice

from notation.moves import BAD_MARKS
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.batch.saved_reviews import ReviewedGame, Watch, costs_by_kind, reviewed
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.storage.failures import Tell
from scorpion_cli.storage.saved import read_saved, saved_paths
from scorpion_cli.storage.training_store import Store

_LATEST_GAMES = 40


def own_exercises(store: Store, tell: Tell, watch: Watch) -> list[Exercise]:
    """Give the missed exercises that are due again, and then the latest games' unanswered slips.

    The kind of slip that has cost the player most is favoured.
    """
    saved = read_saved(saved_paths(tell, by_last_move=False), tell)
    with_moves = (each.game for each in saved if each.game.moves_made)
    games = reviewed(list(islice(with_moves, _LATEST_GAMES)), store, watch)
    costliest = next(iter(costs_by_kind(games)), None)
    due = store.due()
    slips = list(unanswered_slips(games, store))
    return [*due, *_favouring(costliest, slips)]


def unanswered_slips(games: list[ReviewedGame], store: Store) -> Iterator[Exercise]:
    """Give an exercise for each bad slip (marked ? or ??) that no drill has had an answer to."""
    for game, review in games:
        date = game.header.get("date", "")
        for number, mark, kind, _share_kept in review.slips:
            view = game.steps[number - 1].position.masked()
            if mark in BAD_MARKS and not store.is_answered(view):
                yield Exercise(view, game.moves[number - 1], kind, number, date=date)


def _favouring(kind: SlipKind | None, waiting: list[Exercise]) -> Iterator[Exercise]:
    """Reorder the exercises so that two in three are of this kind, while any such is left."""
    for wants_the_kind in cycle((True, True, False)):
        if not waiting:
            return
        of_the_kind = (index for index, each in enumerate(waiting) if each.kind is kind)
        yield waiting.pop(next(of_the_kind, 0) if wants_the_kind else 0)
