"""The event listener that saves each game played on a terminal, with the time that it took.

A try is one game of a deal, and a player who restarts the deal begins a further try. Each try is
saved in a file of its own.
"""

import os
import time
from collections.abc import Callable
from datetime import UTC, datetime

from notation.writing.records import game_text
from scorpion_cli.engine.counts import HEAD_START, Counts, count_in, with_keys
from scorpion_cli.engine.game import Game
from scorpion_cli.play import events
from scorpion_cli.storage.game_file import GameFile
from scorpion_cli.storage.home import home_folder, make_home_folder
from scorpion_cli.storage.signals import in_the_background
from scorpion_cli.storage.tries import Resumed

_TICK_SECONDS = 0.25


class Clock:
    """A game's clock, which stands still while the program is stopped, as by Ctrl-Z.

    It counts its own ticks, since a program is not told of every way that it can be stopped.
    """

    def __init__(self) -> None:
        self._seconds = 0.0
        in_the_background(self._tick)

    def seconds(self) -> float:
        return self._seconds

    def _tick(self) -> None:
        while True:
            before = time.monotonic()
            time.sleep(_TICK_SECONDS)
            # A tick that took far too long means that the program was stopped meanwhile.
            self._seconds += min(time.monotonic() - before, 2 * _TICK_SECONDS)


class Autosave:
    """Saves a try from its first move or hint, until it has ended or is restarted."""

    def __init__(
        self, resumed: Resumed | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.path: str | None = None
        """The file in which this game was last saved. It is None until a write has succeeded,
        and again after one has failed."""
        self.is_finished = False
        """Whether the game in that file is finished."""
        self._resumed = resumed
        self._clock = clock
        self._game: Game | None = None
        # This is the file of the try that is under way. It is made by the first write.
        self._file: GameFile | None = None
        self._started = 0.0
        self._seconds = 0
        # This counts the moves that had already been made when the player took the game over.
        self._head_start = 0

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Opened():
                try:
                    self.close()
                finally:
                    self._open(event.game, None if event.previous else self._resumed)
            case events.TryBegun():
                self._file = GameFile(_new_path(), None, _new_path)
            case events.Restarted(is_further_try=True):
                self._head_start = 0
                self._leave_file()
            case events.Changed() | events.Advised() if self._file:
                self._save(event.game, self._file)
            case events.Resigned():
                self._seconds = self._elapsed()

    @property
    def seconds(self) -> int:
        """How long the game has taken. The clock stops at its end."""
        is_over = self._game is not None and self._game.is_finished
        return self._seconds if is_over else self._elapsed()

    def close(self) -> None:
        last_write_failed = self.path is None
        if self._file and self._game and last_write_failed:
            self._save(self._game, self._file)
        self._leave_file()

    def _elapsed(self) -> int:
        return round(self._clock() - self._started)

    def _open(self, game: Game, resumed: Resumed | None) -> None:
        self._game = game
        self.is_finished = game.is_finished
        self._file = None
        if resumed:
            self.path = resumed.path
            self._head_start = count_in(resumed.header, HEAD_START)
            self._seconds = count_in(resumed.header, "seconds")
            if not game.is_finished:
                self._file = GameFile(resumed.path, resumed.seen, _new_path)
        else:
            self.path = None
            self._head_start = game.moves_made
            self._seconds = 0
        self._started = self._clock() - self._seconds

    def _save(self, game: Game, file: GameFile) -> None:
        self._seconds = self._elapsed()
        self.path = None
        record = game.to_record()
        record.header = with_keys(record.header, self._keys_of_a_saved_game(game))
        make_home_folder()
        file.write(game_text(record).encode())
        self.path = file.path
        self.is_finished = game.is_finished
        if self.is_finished:
            self._leave_file()

    def _keys_of_a_saved_game(self, game: Game) -> dict[str, str]:
        counts = Counts.of(game.header)
        numbers = {"seconds": self._seconds, "hints": counts.hints, "undos": counts.undos}
        if self._head_start:
            numbers[HEAD_START] = self._head_start
        return {key: str(number) for key, number in numbers.items()}

    def _leave_file(self) -> None:
        file = self._file
        self._file = None
        if file:
            # Another terminal may have gone on with the game, and then no copy of ours is needed.
            file.close(rescue_games=False)


def _new_path() -> str:
    # Names sort in the order that games were begun, and two programs never pick the same.
    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.getpid()}.sco"
    return os.path.join(home_folder(), name)
