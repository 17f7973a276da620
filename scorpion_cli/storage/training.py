"""The training store: one SQLite file of the answers to drills, and of reviews."""

import json
import os
import sqlite3
import time
from hashlib import sha256
from typing import Any, NamedTuple

from notation import ScorpionError, read_move
from notation.language import _
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.play import events
from scorpion_cli.play.drill import Exercise, is_right
from scorpion_cli.storage.saved import Tell, folder, make_the_folder

SCHEMA_VERSION = 1
_TABLES = (
    # `slips` is a JSON list, with the fields of a `Slip` for each.
    "CREATE TABLE reviews (game TEXT PRIMARY KEY, made_by TEXT NOT NULL, accuracy REAL,"
    " slips TEXT NOT NULL)",
    # `slip` is the latest wrong answer, given at `missed`. Times are in seconds since 1970.
    "CREATE TABLE answers (position TEXT PRIMARY KEY, first_was_right INTEGER NOT NULL, slip TEXT,"
    " missed REAL, due REAL)",
)
_DAY, _WEEK = 24 * 3600, 7 * 24 * 3600
_WAIT_SECONDS = 10  # for another terminal to finish writing
# Python cannot decode an error message of SQLite's that quotes the damaged bytes of a file.
_FAULTS = (sqlite3.Error, UnicodeDecodeError)


class Slip(NamedTuple):
    move_number: int
    mark: str
    kind: SlipKind
    share_kept: float


class KeptReview(NamedTuple):
    accuracy: float | None
    slips: list[Slip]


class Store:
    """If its file cannot be used, that is left as it is, and the store goes on in memory."""

    def __init__(self, version: str, warn: Tell, may_write: bool) -> None:
        """Only the reviews that were made by this `version` of Scorpion count."""
        self._version, self._warn, self._may_write = version, warn, may_write
        self._path = os.path.join(folder(), "training.sqlite")
        try:
            self._db = self._opened() if may_write or os.path.exists(self._path) else _in_memory()
        except (*_FAULTS, ScorpionError) as error:
            self._give_up(error)

    def close(self) -> None:
        self._db.close()

    def review_of(self, game: Game) -> KeptReview | None:
        query = "SELECT accuracy, slips FROM reviews WHERE game = ? AND made_by = ?"
        for accuracy, text in self._run(query, _digest(game), self._version):
            try:
                slips = [
                    Slip(at, mark, SlipKind(kind), kept)
                    for at, mark, kind, kept in json.loads(text)
                ]
            except (ValueError, TypeError) as error:
                self._give_up(error)
            else:
                return KeptReview(accuracy, slips)
        return None

    def keep_review(self, game: Game, found: KeptReview) -> None:
        values = _digest(game), self._version, found.accuracy, json.dumps(found.slips)
        self._write("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)", *values)

    def is_answered(self, view: Position) -> bool:
        return bool(self._run("SELECT 1 FROM answers WHERE position = ?", view.line))

    def first_answers(self) -> tuple[int, int]:
        """How many there are, and how many of them were right."""
        ((count, right),) = self._run("SELECT count(*), total(first_was_right) FROM answers")
        return count, int(right)

    def due(self) -> list[Exercise]:
        """The missed positions whose time has come, the longest waiting first."""
        now, query = time.time(), "SELECT position, slip, missed FROM answers WHERE due <= ?"
        try:
            rows = self._run(f"{query} ORDER BY due", now)
            return [_missed(line, slip, int((now - then) / _DAY)) for line, slip, then in rows]
        except (ScorpionError, TypeError) as error:
            self._give_up(error)
            return []

    def hear(self, event: events.Event) -> None:
        """A miss comes back after a day and, once that is answered rightly, after a week."""
        if not (isinstance(event, events.Graded) and event.is_first):
            return
        line, now, right = event.game.position.line, time.time(), is_right(event.grade)
        self._write("INSERT OR IGNORE INTO answers VALUES (?, ?, NULL, NULL, NULL)", line, right)
        if right:
            later = "CASE WHEN due < missed + ?1 THEN max(missed + ?1, ?2 + ?3) END"
            query = f"UPDATE answers SET due = {later} WHERE due <= ?2 AND position = ?4"
            self._write(query, _WEEK, now, _DAY, line)
        else:
            query = "UPDATE answers SET slip = ?, missed = ?, due = ? WHERE position = ?"
            self._write(query, str(event.grade.move), now, now + _DAY, line)

    def _opened(self) -> sqlite3.Connection:
        if self._may_write:
            make_the_folder()
        # A plain path is given, since a `file:` address cannot name a Windows network path.
        db = sqlite3.connect(self._path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            db.execute(f"PRAGMA query_only = {not self._may_write}")
            db.execute("BEGIN IMMEDIATE" if self._may_write else "BEGIN")
            ((version,),) = db.execute("PRAGMA user_version")
            if version > SCHEMA_VERSION:
                raise sqlite3.DatabaseError(_("a later version of scorpion has written it"))
            is_new = not version and not db.execute("SELECT 1 FROM sqlite_master").fetchall()
            if not (is_new or (version > 0 and _is_sound(db))):
                raise sqlite3.DatabaseError(_("it is damaged"))
            if is_new and not self._may_write:
                db.close()
                return _in_memory()
            if is_new:
                _create_tables(db)
            db.execute("COMMIT")
        except _FAULTS:
            db.close()
            raise
        return db

    def _run(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except _FAULTS as error:
            self._give_up(error)
            return self._db.execute(query, values).fetchall()

    def _write(self, query: str, *values: object) -> None:
        if self._may_write:
            self._run(query, *values)

    def _give_up(self, cause: Exception) -> None:
        message = _(
            "{file} is left as it is, and no training is remembered: {cause}",
            file=self._path,
            cause=_("it is damaged") if isinstance(cause, UnicodeDecodeError) else cause,
        )
        self._warn(message)
        self._db = _in_memory()


def _is_sound(db: sqlite3.Connection) -> bool:
    """SQLite's own check passes a table whose column has a damaged name, so those are compared."""
    tables = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE type = 'table'")}
    return tables >= set(_TABLES) and db.execute("PRAGMA quick_check").fetchall() == [("ok",)]


def _in_memory() -> sqlite3.Connection:
    _create_tables(db := sqlite3.connect(":memory:", isolation_level=None))
    return db


def _create_tables(db: sqlite3.Connection) -> None:
    for statement in (*_TABLES, f"PRAGMA user_version = {SCHEMA_VERSION}"):
        db.execute(statement)


def _digest(game: Game) -> str:
    """Of all that a review depends on."""
    return sha256(" ".join(map(str, (game.start.line, *game.moves))).encode()).hexdigest()


def _missed(line: str, slip: str, days_ago: int) -> Exercise:
    view = Position.from_line(line)
    return Exercise(view, read_move(slip, len(view.columns)), missed_days_ago=days_ago)
