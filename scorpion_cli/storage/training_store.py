"""The training store: one SQLite file that remembers how a player's training goes.

It holds three things:

- the answers that the player has given in drills, and the day on which a missed exercise is due;
- the player's length, which is how many moves long the next new exercises are to be;
- what the review of each saved game has found, since a review is slow to make.
"""

import json
import os
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from hashlib import sha256
from typing import Any, NamedTuple

from notation import ScorpionError, read_move
from notation.language import _
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.play import events
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.play.length import Length
from scorpion_cli.storage.failures import Tell
from scorpion_cli.storage.home import home_folder, make_home_folder
from scorpion_cli.storage.training_tables import bring_up_to_date

# A missed exercise comes back the next day and, once it has been right, a week after that.
_RETURNS = 2
_FIRST_WAIT = timedelta(days=1)
_SECOND_WAIT = timedelta(weeks=1)
# Another terminal may be writing, and is given this long to finish.
_WAIT_SECONDS = 10
# Python raises `UnicodeDecodeError` if SQLite's error message quotes a file's damaged bytes.
_FAULTS = (sqlite3.Error, UnicodeDecodeError)


class Slip(NamedTuple):
    """A move that gave up some of the player's chance to win."""

    move_number: int
    mark: str
    kind: SlipKind
    share_kept: float
    """The share of that chance which was left after the move."""


class KeptReview(NamedTuple):
    """As much of a game's review as the store keeps."""

    accuracy: float | None
    slips: list[Slip]


class AnswerCount(NamedTuple):
    answered: int
    """How many different exercises the player has answered."""
    right: int
    """How many of those exercises were right when they were first asked."""


class Store:
    """The open store. A file that cannot be used is left alone, and memory is used instead."""

    def __init__(self, version: str, warn: Tell, may_write: bool) -> None:
        """Open the store. Reviews that another `version` of Scorpion made are ignored.

        A store that may not write works on a copy of the file in memory.
        """
        self._version = version
        self._warn = warn
        self._path = os.path.join(home_folder(), "training.sqlite")
        self._db = _connect(":memory:")
        try:
            if may_write:
                make_home_folder()
                self._change_to(_connect(self._path))
            elif os.path.exists(self._path):
                with closing(_connect(self._path)) as file:
                    file.backup(self._db)
            bring_up_to_date(self._db)
        except (*_FAULTS, ScorpionError) as error:
            self._give_up(error)

    def close(self) -> None:
        self._db.close()

    def review_of(self, game: Game) -> KeptReview | None:
        query = "SELECT accuracy, slips FROM reviews WHERE game = ? AND made_by = ?"
        for accuracy, text in self._run(query, _digest(game), self._version):
            try:
                return KeptReview(accuracy, _slips_in(text))
            except (ValueError, TypeError) as error:
                self._give_up(error)
        return None

    def keep_review(self, game: Game, found: KeptReview) -> None:
        query = "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)"
        self._run(query, _digest(game), self._version, found.accuracy, json.dumps(found.slips))

    def is_answered(self, view: Position) -> bool:
        return bool(self._run("SELECT 1 FROM answers WHERE position = ?", view.line))

    def count_answers(self) -> AnswerCount:
        rows = self._run("SELECT count(*), total(first_was_right) FROM answers")
        answered, right = rows[0]
        return AnswerCount(answered, int(right))

    def has_a_length(self) -> bool:
        """Whether a length is stored, as it is once a new exercise of that length is answered."""
        return bool(self._run("SELECT 1 FROM length"))

    def length(self) -> Length:
        rows = self._run("SELECT moves, streak FROM length")
        return Length(*rows[0]) if rows else Length()

    def due(self) -> list[Exercise]:
        """Give the missed exercises whose day has come, the longest waiting first."""
        query = "SELECT position, slip, missed_on FROM answers WHERE due_on <= ? ORDER BY due_on"
        try:
            return [_missed_exercise(*row) for row in self._run(query, str(date.today()))]
        except (ScorpionError, TypeError, ValueError) as error:
            self._give_up(error)
            return []

    def hear(self, event: events.Event) -> None:
        if not isinstance(event, events.Answered):
            return
        view = event.exercise.view
        # Only a first answer moves the length, and only if that length chose the exercise.
        if event.exercise.is_of_own_length and not self.is_answered(view):
            length = self.length().after(event.is_right)
            self._run("INSERT OR REPLACE INTO length VALUES (1, ?, ?)", *length)
        query = "INSERT OR IGNORE INTO answers (position, first_was_right) VALUES (?, ?)"
        self._run(query, view.line, event.is_right)
        if event.is_right:
            self._put_off(view)
        else:
            self._bring_back(view, None if event.slip is None else str(event.slip))

    def _put_off(self, view: Position) -> None:
        """After a right answer, have a missed exercise come back later, or never again.

        A right answer before the exercise's day has come changes nothing.
        """
        today = date.today()
        query = """
            UPDATE answers
            SET due_on = CASE WHEN returns_left > 1 THEN ? END, returns_left = returns_left - 1
            WHERE due_on <= ? AND position = ?
        """
        self._run(query, str(today + _SECOND_WAIT), str(today), view.line)

    def _bring_back(self, view: Position, slip: str | None) -> None:
        """After a wrong answer, have the exercise come back tomorrow."""
        today = date.today()
        query = """
            UPDATE answers
            SET slip = coalesce(?, slip), missed_on = ?, due_on = ?, returns_left = ?
            WHERE position = ?
        """
        self._run(query, slip, str(today), str(today + _FIRST_WAIT), _RETURNS, view.line)

    def _run(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except _FAULTS as error:
            self._give_up(error)
            return self._db.execute(query, values).fetchall()

    def _change_to(self, db: sqlite3.Connection) -> None:
        self._db.close()
        self._db = db

    def _give_up(self, cause: Exception) -> None:
        """Warn that the file cannot be used, and go on with an empty store in memory."""
        message = _(
            "{file} is left as it is, and no training is remembered: {cause}",
            file=self._path,
            cause=_("it is damaged") if isinstance(cause, UnicodeDecodeError) else cause,
        )
        self._warn(message)
        self._change_to(_connect(":memory:"))
        bring_up_to_date(self._db)


def _connect(path: str) -> sqlite3.Connection:
    # A plain path is given, since a `file:` address cannot name a Windows network path.
    return sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)


def _digest(game: Game) -> str:
    """Give a digest of all that a game's review depends on."""
    text = " ".join([game.start.line, *map(str, game.moves)])
    return sha256(text.encode()).hexdigest()


def _slips_in(text: str) -> list[Slip]:
    return [
        Slip(move_number, mark, SlipKind(kind), share_kept)
        for move_number, mark, kind, share_kept in json.loads(text)
    ]


def _missed_exercise(line: str, slip: str | None, missed_on: str) -> Exercise:
    view = Position.from_line(line)
    move = None if slip is None else read_move(slip, len(view.columns))
    days = (date.today() - date.fromisoformat(missed_on)).days
    return Exercise(view, move, missed_days_ago=days)
