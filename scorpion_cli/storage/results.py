"""A player's wins, losses and streaks in each variant, added up from the saved games."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from os.path import basename
from typing import NamedTuple

from notation import Variant
from notation.deals import Seed
from scorpion_cli.engine.counts import count_in
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.counting import Counted, History
from scorpion_cli.storage.saved import Saved, read_saved, saved_paths

_ALWAYS_LISTED = (Variant.CLASSIC, Variant.HARD, Variant.EASY)
# A player who has just won is waiting, so at most this many games are read to find the streak.
_GAMES_FOR_A_STREAK = 25


class Best(NamedTuple):
    """An unaided win, as a candidate for the player's best."""

    moves: int
    seconds: int
    seed: Seed | None

    def beats(self, other: "Best") -> bool:
        """Whether this win took fewer moves, or as many moves and less time."""
        return (self.moves, self.seconds) < (other.moves, other.seconds)


@dataclass(slots=True)
class Stats:
    """The results in one variant."""

    played: int = 0
    won: int = 0
    """How many games were won unaided: at the first try, with no hint and no undo."""
    won_with_help: int = 0
    lost: int = 0
    unfinished: int = 0
    streak: int = 0
    """How many of the latest finished games in a row were won unaided."""
    best_streak: int = 0
    best: Best | None = None
    best_score: int | None = None

    @property
    def wins(self) -> int:
        """How many games were won, with or without help."""
        return self.won + self.won_with_help

    @property
    def finished(self) -> int:
        return self.wins + self.lost

    @property
    def share_won(self) -> float | None:
        """The share of the finished games that were won, with or without help."""
        return self.wins / self.finished if self.finished else None

    def add(self, game: Game, counted: Counted) -> None:
        self.played += 1
        self.best_score = max(self.best_score or 0, game.position.score)
        if counted is Counted.UNFINISHED:
            self.unfinished += 1
        elif counted is Counted.UNAIDED:
            self._add_unaided_win(game)
        elif counted is Counted.LOST:
            self.lost += 1
            self.streak = 0
        else:
            self.won_with_help += 1
            self.streak = 0

    def _add_unaided_win(self, game: Game) -> None:
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        win = Best(game.moves_made, count_in(game.header, "seconds"), game.seed)
        if self.best is None or win.beats(self.best):
            self.best = win


class _Results:
    """The results in all variants. Games are added in the order that they were begun."""

    def __init__(self) -> None:
        self.by_variant = {variant: Stats() for variant in Variant}
        self._history = History()

    def add(self, game: Game) -> Counted:
        counted = self._history.add(game)
        if counted is not Counted.NOT_AT_ALL:
            stats = self.by_variant.setdefault(game.position.variant, Stats())
            stats.add(game, counted)
        return counted


def gather(games: Iterable[Saved]) -> dict[Variant, Stats]:
    """Add up games that come in the order that they were begun.

    `classic`, `hard` and `easy` are always listed, and any other variant once it has been played.
    """
    results = _Results()
    for saved in games:
        results.add(saved.game)
    return {
        variant: stats
        for variant, stats in results.by_variant.items()
        if stats.played or variant in _ALWAYS_LISTED
    }


class Win(NamedTuple):
    """What a player is told of a game that has just been won."""

    counted: Counted
    streak: int
    """How many unaided wins in a row the player has in the game's variant."""
    is_whole: bool
    """Whether that is the whole streak. If not, it may reach back to games that were not read."""


def saved_win(path: str) -> Win | None:
    """Say how the win in this file counts, or give None if the file cannot be read."""
    all_paths = saved_paths(by_last_move=False)
    latest_paths = [*islice(all_paths, _GAMES_FOR_A_STREAK), path]
    # The file of the win may be among the latest already, under another spelling of its path.
    by_name = {basename(each): each for each in latest_paths}
    results = _Results()
    counted = None
    variant = None
    for saved in read_saved(by_name[name] for name in sorted(by_name)):
        how_it_counts = results.add(saved.game)
        if saved.path == path:
            counted = how_it_counts
            variant = saved.game.position.variant
    if counted is None or variant is None:
        return None
    stats = results.by_variant.get(variant, Stats())
    saw_the_streak_begin = stats.streak < stats.finished
    has_unread_games = next(all_paths, None) is not None
    return Win(counted, stats.streak, is_whole=saw_the_streak_begin or not has_unread_games)
