"""Saved games: one ordinary record for each game played on a terminal."""

import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple, Self

from platformdirs import user_data_path

from notation.errors import ScorpionError
from notation.layout import is_opening
from notation.reading.reader import read_games
from notation.record import Record
from notation.syntax.spelling import as_name
from notation.variants import Result
from notation.writing import format_game
from scorpion_cli.engine.game import Game
from scorpion_cli.fronts.output import warn
from scorpion_cli.storage.files import file_error, stamp, write_file


def folder() -> Path:
    chosen = os.environ.get("SCORPION_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("scorpion", appauthor=False)


@dataclass(slots=True)
class Tally:
    """How a game was played. Each field is a free key of its saved record."""

    seconds: int = 0
    hints: int = 0  # also `solve`, `analyze`, `--reveal`, and a start in the middle of a game
    undos: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        texts = (game.header.get(key, "") for key in ("seconds", "hints", "undos"))
        return cls(*(int(t) if t.isascii() and t.isdigit() and len(t) < 10 else 0 for t in texts))

    @property
    def had_help(self) -> bool:
        return bool(self.hints or self.undos)


class Saved(NamedTuple):
    path: Path
    game: Game


def saved_games(by_last_change: bool = False) -> Iterator[Saved]:
    """Oldest first, or the last played first. A file that cannot be read is only a warning."""
    try:
        paths = sorted(path for path in folder().iterdir() if path.suffix == ".sco")
    except FileNotFoundError:
        return
    except OSError as error:
        warn(file_error("read", str(folder()), error).message)
        return
    if by_last_change:
        paths.sort(key=lambda path: (stamp(str(path)) or (0, 0, 0))[2])
        paths.reverse()
    yield from _readable(paths)


def _readable(paths: Iterable[Path]) -> Iterator[Saved]:
    for path in paths:
        try:
            games = [Game.from_record(record) for record in read_games(path, encoding="utf-8")]
        except (ScorpionError, OSError) as error:
            warn(f"the saved game {path} is passed over: {getattr(error, 'message', error)}")
        else:
            yield from (Saved(path, game) for game in games)


def last_game(unfinished: bool = False) -> Path:
    """The game last played. With `unfinished`, the last one that is, if there is any."""
    newest = None
    for path, game in saved_games(by_last_change=True):
        if not unfinished or game.status is Result.PLAYING:
            return path
        newest = newest or path
    if newest is None:
        advice = "a game is saved when you play on a terminal: scorpion play"
        raise ScorpionError("bad-call", "there is no saved game", advice)
    return newest


class Autosave:
    """Keeps one game's file and its tally up to date."""

    def __init__(self, game: Game, resumed: Path | None = None) -> None:
        self.game = game
        self.path = resumed or self._new_path()
        self.stamp = stamp(str(self.path))
        self.is_saved = False
        is_from_the_deal = not game.moves_made and is_opening(game.position.layout)
        self.tally = Tally.of(game) if resumed else Tally(hints=int(not is_from_the_deal))
        self._started = time.monotonic() - self.tally.seconds
        self._was_won = game.status is Result.WON
        self._today = date.today().isoformat()

    def save(self) -> None:
        if not self._was_won:  # the clock stops with the winning move
            self.tally.seconds = round(time.monotonic() - self._started)
        self._was_won = self.game.status is Result.WON
        if stamp(str(self.path)) != self.stamp:
            # Another terminal has gone on with the same game, and both lines are worth keeping.
            self.path = self._new_path()
        self.is_saved = False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_error("make", str(self.path.parent), error) from None
        write_file(str(self.path), [format_game(self._record())], force=True)
        self.stamp = stamp(str(self.path))
        self.is_saved = True

    def _record(self) -> Record:
        record = self.game.to_record()
        tally = self.tally
        own = {"seconds": tally.seconds, "hints": tally.hints, "undos": tally.undos}
        header = {key: value for key, value in record.header.items() if as_name(key) not in own}
        if "date" not in map(as_name, header):
            header["date"] = self._today
        return replace(record, header=header | {key: str(value) for key, value in own.items()})

    def _new_path(self) -> Path:
        # Names sort in the order that games were begun, and two programs never pick the same.
        return folder() / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.getpid()}.sco"
