"""A player's results, worked out from the saved games."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from os.path import basename
from typing import NamedTuple

from notation import Result, Variant
from notation.deals import Seed
from notation.layout import is_opening
from scorpion_cli.engine.counts import HEAD_START, Counts, count_in, had_help
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import start_of
from scorpion_cli.storage.saved import Saved, read_saved, saved_paths

_GAMES_FOR_A_STREAK = 25


class Counted(Enum):
    """How a saved game enters the results."""

    NOT_AT_ALL = auto()
    """It was only looked at, or its deal had been won, or it loses a deal that had been lost."""
    UNFINISHED = auto()
    LOST = auto()
    UNAIDED = auto()
    HELPED = auto()
    RETRIED = auto()
    """It was won with no hint and no undo, but not at the first try."""


class Best(NamedTuple):
    moves: int
    seconds: int
    seed: Seed | None


@dataclass(slots=True)
class Stats:
    played: int = 0
    won: int = 0  # unaided
    won_with_help: int = 0
    lost: int = 0
    unfinished: int = 0
    streak: int = 0
    best_streak: int = 0
    best: Best | None = None
    best_score: int | None = None

    @property
    def wins(self) -> int:
        return self.won + self.won_with_help

    @property
    def share_won(self) -> float | None:
        """Of the games that were finished, with or without help."""
        return self.wins / (self.wins + self.lost) if self.wins + self.lost else None

    def add(self, game: Game, counted: Counted) -> None:
        self.played += 1
        self.best_score = max(self.best_score or 0, game.position.score)
        if counted is Counted.UNFINISHED:
            self.unfinished += 1
        elif counted is Counted.UNAIDED:
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            this = Best(game.moves_made, count_in(game.header, "seconds"), game.seed)
            self.best = this if self.best is None or this[:2] < self.best[:2] else self.best
        else:
            self.lost += counted is Counted.LOST
            self.won_with_help += counted is not Counted.LOST
            self.streak = 0


class Tries:
    """Tells a first try at a deal from a later one. Games are added in the order of play."""

    def __init__(self) -> None:
        self._starts: set[object] = set()

    def add(self, game: Game) -> None:
        if game.moves_made or had_help(game.header):
            self._starts.add(start_of(game.start))

    def is_a_later_try(self, game: Game) -> bool:
        """It is asked before the game is added. A game of version 2.0 has no key `try`."""
        return Counts.of(game.header).try_number > 1 or start_of(game.start) in self._starts


class Results:
    """Games are added in the order that they were begun."""

    def __init__(self) -> None:
        self.by_variant = {variant: Stats() for variant in Variant}
        self._tries = Tries()
        # Each of these holds the starts of deals.
        self._won: set[object] = set()
        self._lost: set[object] = set()

    def add(self, game: Game) -> Counted:
        start = start_of(game.start)
        counted = self._how_it_counts(game, start)
        self._tries.add(game)
        if counted is Counted.NOT_AT_ALL:
            return counted
        if game.is_finished:
            (self._lost if counted is Counted.LOST else self._won).add(start)
        self.by_variant.setdefault(game.position.variant, Stats()).add(game, counted)
        return counted

    def _how_it_counts(self, game: Game, start: object) -> Counted:
        counts = Counts.of(game.header)
        was_only_looked_at = not (game.moves_made or counts.undos)
        if was_only_looked_at or start in self._won:
            return Counted.NOT_AT_ALL
        if not game.is_finished:
            return Counted.UNFINISHED
        if game.status is not Result.WON:
            return Counted.NOT_AT_ALL if start in self._lost else Counted.LOST
        if had_help(game.header) or not began_at_the_deal(game):
            return Counted.HELPED
        return Counted.RETRIED if self._tries.is_a_later_try(game) else Counted.UNAIDED


def began_at_the_deal(game: Game) -> bool:
    """Whether the player made every move of a saved game, from a table as it is dealt."""
    start = game.start
    return is_opening(start.layout, start.rules) and not count_in(game.header, HEAD_START)


def gather(games: Iterable[Saved]) -> dict[Variant, Stats]:
    """The first three variants are always there, and any other once it has been played."""
    always, results = (Variant.CLASSIC, Variant.HARD, Variant.EASY), Results()
    for saved in games:
        results.add(saved.game)
    return {
        name: each for name, each in results.by_variant.items() if each.played or name in always
    }


class Win(NamedTuple):
    counted: Counted
    streak: int
    is_whole: bool  # or else the streak may have begun before the games that were read


def saved_win(path: str) -> Win | None:
    """How the win in this file counts. Few games are read, since a player is waiting."""
    results, older, win = Results(), saved_paths(by_last_move=False), None
    latest = {basename(each): each for each in [*islice(older, _GAMES_FOR_A_STREAK), path]}
    for saved in read_saved(latest[name] for name in sorted(latest)):
        counted = results.add(saved.game)
        if saved.path == path:
            win = counted, saved.game.position.variant
    if win is None:
        return None
    stats = results.by_variant.get(win[1], Stats())
    return Win(win[0], stats.streak, stats.streak < stats.wins + stats.lost or not any(older))
