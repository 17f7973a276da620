"""A player's results, worked out from the saved games."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from notation.deals import Seed
from notation.variants import Result, Variant
from scorpion_cli.storage.saved import Saved, Tally, read_saved, saved_paths

_GAMES_FOR_A_STREAK = 25


class Best(NamedTuple):
    moves: int
    seconds: int
    seed: Seed | None


@dataclass(slots=True)
class Stats:
    played: int = 0
    won: int = 0  # with no hint and no undo
    won_with_help: int = 0
    lost: int = 0
    unfinished: int = 0
    streak: int = 0
    best_streak: int = 0
    best: Best | None = None
    best_score: int | None = None

    @property
    def share_won(self) -> float | None:
        """Of the games that were finished, with or without help."""
        wins = self.won + self.won_with_help
        return wins / (wins + self.lost) if wins + self.lost else None

    def add(self, saved: Saved) -> None:
        game, tally = saved.game, Tally.of(saved.game)
        if not game.moves_made and not tally.undos:  # a deal that was only looked at
            return
        self.played += 1
        self.best_score = max(self.best_score or 0, game.position.score)
        if not game.is_finished:
            self.unfinished += 1
        elif game.status is not Result.WON or tally.had_help:
            self.lost += game.status is not Result.WON
            self.won_with_help += game.status is Result.WON
            self.streak = 0
        else:
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            this = Best(game.moves_made, tally.seconds, game.seed)
            self.best = this if self.best is None or this[:2] < self.best[:2] else self.best


def gather(games: Iterable[Saved]) -> dict[Variant, Stats]:
    """The first three variants are always there, and any other once it has been played."""
    always = (Variant.CLASSIC, Variant.HARD, Variant.EASY)
    stats = {variant: Stats() for variant in Variant}
    for saved in games:
        stats.setdefault(saved.game.position.variant, Stats()).add(saved)
    return {variant: each for variant, each in stats.items() if each.played or variant in always}


def streak(variant: Variant) -> tuple[int, bool]:
    """The wins in a row, and whether that is all. Few games are read, since a player is waiting."""
    wins, paths = 0, saved_paths(by_last_move=False)
    for _path, game in read_saved(islice(paths, _GAMES_FOR_A_STREAK)):
        if game.position.variant is variant and game.is_finished:
            if game.status is not Result.WON or Tally.of(game).had_help:
                return wins, True
            wins += 1
    return wins, not any(paths)
