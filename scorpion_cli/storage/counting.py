"""How each saved game counts in a player's results.

A player may try one deal many times, and a later try is helped by the cards that an earlier one
showed. So a deal counts as lost at most once and as won at most once, and only a first try can be
an unaided win. Four tries at one deal count like this:

    lost    lost          won        won
    LOST    NOT_AT_ALL    RETRIED    NOT_AT_ALL
"""

from enum import Enum, auto

from notation import Result
from notation.layout import is_opening
from scorpion_cli.engine.counts import HEAD_START, Counts, count_in, had_help
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import start_of


class Counted(Enum):
    """How a saved game enters the results."""

    NOT_AT_ALL = auto()
    """It has no move and no undo, or its deal was won before, or it is a repeated loss."""
    UNFINISHED = auto()
    LOST = auto()
    UNAIDED = auto()
    """It was won at the first try, from the deal, with no hint and no undo."""
    HELPED = auto()
    """It was won with a hint or an undo, or the player did not make all of its moves."""
    RETRIED = auto()
    """It was won with no hint and no undo, but not at the first try."""


class Tries:
    """Tells a first try at a deal from a later one. Games are added in the order of play."""

    def __init__(self) -> None:
        self._starts: set[object] = set()

    def add(self, game: Game) -> None:
        if game.moves_made or had_help(game.header):
            self._starts.add(start_of(game.start))

    def is_a_later_try(self, game: Game) -> bool:
        """Whether this game's deal was tried before. Ask this before the game is added."""
        # The header does not always tell, since a game saved by Scorpion 2.0 has no key `try`.
        return Counts.of(game.header).try_number > 1 or start_of(game.start) in self._starts


class History:
    """The deals that a player has tried, won and lost so far."""

    def __init__(self) -> None:
        self._tries = Tries()
        self._won_starts: set[object] = set()
        self._lost_starts: set[object] = set()

    def add(self, game: Game) -> Counted:
        """Add a game, and say how it counts. Games must come in the order that they were begun."""
        start = start_of(game.start)
        counted = self._how_it_counts(game, start)
        self._tries.add(game)
        if counted is Counted.LOST:
            self._lost_starts.add(start)
        elif counted in (Counted.UNAIDED, Counted.HELPED, Counted.RETRIED):
            self._won_starts.add(start)
        return counted

    def _how_it_counts(self, game: Game, start: object) -> Counted:
        counts = Counts.of(game.header)
        was_only_looked_at = not (game.moves_made or counts.undos)
        if was_only_looked_at or start in self._won_starts:
            return Counted.NOT_AT_ALL
        if not game.is_finished:
            return Counted.UNFINISHED
        if game.status is not Result.WON:
            return Counted.NOT_AT_ALL if start in self._lost_starts else Counted.LOST
        if had_help(game.header) or not began_at_the_deal(game):
            return Counted.HELPED
        return Counted.RETRIED if self._tries.is_a_later_try(game) else Counted.UNAIDED


def began_at_the_deal(game: Game) -> bool:
    """Whether the player made every move of a saved game, from a table as it is dealt."""
    start = game.start
    return is_opening(start.layout, start.rules) and not count_in(game.header, HEAD_START)
