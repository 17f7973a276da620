"""The listener that saves each game played on a terminal, with its time and its tally."""

import os
import time
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import NamedTuple

from notation.layout import is_opening
from notation.record import RESIGNED, by_name, is_resigned
from notation.writing.records import game_text
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.tags import Tally, count_in, with_keys
from scorpion_cli.play import events
from scorpion_cli.storage.files import Stamp, in_the_background
from scorpion_cli.storage.recorder import GameFile
from scorpion_cli.storage.saved import folder, make_the_folder, was_played_since

_TICK_SECONDS = 0.25


class Clock:
    """A game's clock, which stands while the program does, as after Ctrl-Z.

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
            self._seconds += min(time.monotonic() - before, 2 * _TICK_SECONDS)


class Resumed(NamedTuple):
    """The saved game that a session opens with."""

    path: str
    seen: Stamp | None
    is_whole: bool  # False if it is opened before its end, or under other rules


class Autosave:
    """A game has a file from its first move until it is won, lost, resigned or restarted."""

    def __init__(
        self, resumed: Resumed | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.path: str | None = None  # the file in which this game was last saved
        self.is_finished = False  # whether the game in that file is
        self._resumed = resumed  # until its file is first written, or left behind
        self._file: GameFile | None = None
        self._game: Game | None = None
        self._saved_up_to = 0  # moves that are in a file already: to `redo` them saves nothing
        self._clock, self._started, self._seconds = clock, 0.0, 0
        self._had_a_head_start = False  # which counts as a hint
        self._today = ""

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Opened():
                resumed = self._resumed if event.previous is None else None
                try:
                    self.close()
                finally:
                    self._open(event.game, resumed)
                if event.correction:  # or `--resume` would open the wrong table
                    self._save(event.game)
            case events.Corrected() | events.Resigned():
                is_saved_and_wrong = self.path and isinstance(event, events.Corrected)
                if self._file or self._resumed or is_saved_and_wrong:
                    self._save(event.game)
                self._seconds = self._elapsed()
            case events.Restarted():
                self._leave_file()
            case events.Moved(game):
                is_browsing = event.is_redo and game.moves_made <= self._saved_up_to
                if self._file or self._resumed or not is_browsing:
                    self._save(game)
            case events.Undone() | events.Commented() | events.Marked() | events.Advised():
                if self._file or self._resumed:
                    self._save(event.game)

    @property
    def seconds(self) -> int:
        """How long the game has taken. The clock stops at its end."""
        is_over = self._game is not None and self._game.is_finished
        return self._seconds if is_over else self._elapsed()

    def close(self) -> None:
        if self._file and self._game and self.path is None:  # the last try failed
            self._save(self._game)
        self._leave_file()

    def _elapsed(self) -> int:
        return round(self._clock() - self._started)

    def _open(self, game: Game, resumed: Resumed | None) -> None:
        position = game.position
        is_from_the_deal = not game.moves_made and is_opening(position.layout, position.rules)
        self._seconds = count_in(game.header, "seconds") if resumed else 0
        self._had_a_head_start = not is_from_the_deal
        if resumed and resumed.is_whole:
            self._had_a_head_start = not game.is_finished and was_played_since(resumed.path, game)
        self.path = resumed.path if resumed and resumed.is_whole else None
        self.is_finished = game.is_finished
        self._resumed = resumed if self.path and not self.is_finished else None
        self._game, self._file, self._saved_up_to = game, None, game.moves_made
        self._started = self._clock() - self._seconds
        self._today = date.today().isoformat()

    def _save(self, game: Game) -> None:
        self._seconds = self._elapsed()
        self.path, self._saved_up_to = None, 0
        tally = Tally.of(game.header)
        tally.hints += self._had_a_head_start
        values = {
            "seconds": str(self._seconds),
            "hints": str(tally.hints),
            "undos": str(tally.undos),
        }
        if "date" not in by_name(game.header):
            values["date"] = self._today
        if is_resigned(game.status, game.header):
            values["outcome"] = RESIGNED
        if self._file is None:
            resumed, self._resumed = self._resumed, None
            path, seen = resumed[:2] if resumed else (_new_path(), None)
            self._file = GameFile(path, seen, _new_path)
        make_the_folder()
        record = game.to_record()
        record.header = with_keys(record.header, values)
        self._file.write(game_text(record).encode())
        self.path, self._saved_up_to = self._file.path, game.moves_made
        self.is_finished = game.is_finished
        if self.is_finished:
            self._leave_file()

    def _leave_file(self) -> None:
        file, self._file, self._resumed = self._file, None, None
        if file:
            file.close(insist=False)  # another terminal may have gone on with the game


def _new_path() -> str:
    # Names sort in the order that games were begun, and two programs never pick the same.
    return os.path.join(folder(), f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.getpid()}.sco")
