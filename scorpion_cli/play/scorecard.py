"""The bookkeeping of the game that is being played.

Only a `Scorecard` counts the hints, the undos and the tries, which are attempts at the same deal.
It also marks a game as resigned. It writes these facts into the game, where the record, the saved
game and the screen all read them.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from enum import Enum, auto

from notation.free_keys import by_name
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game

# Such a function counts the saved games that have the rules and the start of a given game.
CountSavedGames = Callable[[Game], int]


class Stage(Enum):
    """How far one try at a deal has come. On a terminal, each try is a saved game of its own."""

    NOT_BEGUN = auto()
    """The player has made no move, and has been given no advice."""
    UNDER_WAY = auto()
    ENDED = auto()
    """It was won, lost or resigned. To go back and forth in it is only to look at it."""


class Scorecard:
    def __init__(
        self, game: Game, count_saved: CountSavedGames | None, stage: Stage = Stage.NOT_BEGUN
    ) -> None:
        """With no `count_saved`, as on a pipe, the game gets neither a date nor a try number."""
        self.stage = stage
        self._game = game
        self._counts = Counts.of(game.header)
        self._count_saved = count_saved
        # A game may be opened with a review or an outcome, which hold until its moves change.
        self._may_tell_of_its_end = True
        if stage is Stage.NOT_BEGUN:
            self._number_the_try()
        self._write()

    def count_hint(self) -> None:
        self._counts = replace(self._counts, hints=self._counts.hints + 1)
        self._write()

    def count_undo(self) -> None:
        self._counts = replace(self._counts, undos=self._counts.undos + 1)
        self._write()

    def begin_try(self) -> None:
        self.stage = Stage.UNDER_WAY
        self._number_the_try()
        self._write()

    def restart(self) -> None:
        """Count an undo, and let the next move or advice begin a further try."""
        self.stage = Stage.NOT_BEGUN
        self._number_the_try()
        self.count_undo()

    def go_on(self) -> None:
        """Drop the game's outcome and review, since its moves are about to change."""
        if self._may_tell_of_its_end:
            self._may_tell_of_its_end = False
            self._game.reopen()
            self._write()

    def resign(self) -> None:
        self._game.resign()
        self._may_tell_of_its_end = True
        self.note_any_end()

    def note_any_end(self) -> None:
        """End the try, if the game has just been won, lost or resigned."""
        if self.stage is Stage.UNDER_WAY and self._game.is_finished:
            self.stage = Stage.ENDED

    def _number_the_try(self) -> None:
        if self._count_saved:
            try_number = self._count_saved(self._game) + 1
            self._counts = self._counts.at_least(Counts(try_number=try_number))

    def _write(self) -> None:
        """Put the counts and the date into the game's header."""
        game = self._game
        # Advice on a finished game cannot have helped the player, so its counts stay as they are.
        if game.is_finished:
            return
        if self._count_saved and "date" not in by_name(game.header):
            game.header["date"] = date.today().isoformat()
        game.header = self._counts.written_into(game.header)
