"""The tables of the training database, and the migration of those that Scorpion 2.0 wrote."""

import sqlite3

from notation.language import _

# This is the version of the tables, and not that of Scorpion.
VERSION = 2
# The column `slips` holds a JSON list, with the fields of a `Slip` for each poor move.
_REVIEWS = (
    "CREATE TABLE reviews (game TEXT PRIMARY KEY, made_by TEXT NOT NULL, accuracy REAL,"
    " slips TEXT NOT NULL)"
)
# A row is one exercise of a drill. The columns from `slip` on describe the latest wrong answer, or
# miss. Days are ISO dates, in local time. A missed exercise comes back twice, and `returns_left`
# says how many right answers it still needs.
_ANSWERS = (
    "CREATE TABLE answers (position TEXT PRIMARY KEY, first_was_right INTEGER NOT NULL, slip TEXT,"
    " missed_on TEXT, due_on TEXT, returns_left INTEGER NOT NULL DEFAULT 0)"
)
# This table says how many moves long the player's next exercises are to be. It has one row, once a
# new position has been answered.
_LENGTH = (
    "CREATE TABLE length (only_row INTEGER PRIMARY KEY CHECK (only_row = 1),"
    " moves INTEGER NOT NULL CHECK (moves BETWEEN 2 AND 7), streak INTEGER NOT NULL)"
)
# In version 1, `missed` and `due` were times in seconds since 1970.
_ANSWERS_OF_VERSION_1 = (
    "CREATE TABLE answers (position TEXT PRIMARY KEY, first_was_right INTEGER NOT NULL, slip TEXT,"
    " missed REAL, due REAL)"
)
# A miss that was due a week or more after it happened had been answered rightly once already.
_COPY_THE_ANSWERS = """
    INSERT INTO answers
    SELECT
        position,
        first_was_right,
        slip,
        date(missed, 'unixepoch', 'localtime'),
        date(due, 'unixepoch', 'localtime'),
        CASE WHEN due IS NULL THEN 0 WHEN due < missed + 7 * 24 * 3600 THEN 2 ELSE 1 END
    FROM old_answers
"""
_TABLES_BY_VERSION = {1: {_REVIEWS, _ANSWERS_OF_VERSION_1}, 2: {_REVIEWS, _ANSWERS, _LENGTH}}
# These statements bring a store of each version up to date. An empty file has the version 0.
_STEPS_BY_VERSION = {
    0: [_REVIEWS, _ANSWERS, _LENGTH],
    1: [
        "ALTER TABLE answers RENAME TO old_answers",
        _ANSWERS,
        _COPY_THE_ANSWERS,
        "DROP TABLE old_answers",
        _LENGTH,
    ],
}


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """Make or migrate the tables in one transaction, so that a kill leaves the store as it was.

    Raises `sqlite3.Error` if the store is damaged, or is from a later version.
    """
    db.execute("BEGIN IMMEDIATE")
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise sqlite3.DatabaseError(_("a later version of scorpion has written it"))
    if not _is_sound(db, version):
        raise sqlite3.DatabaseError(_("it is damaged"))
    if version < VERSION:
        for statement in _STEPS_BY_VERSION[version]:
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")
    db.execute("COMMIT")


def _is_sound(db: sqlite3.Connection, version: int) -> bool:
    tables = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE type = 'table'")}
    if version not in _TABLES_BY_VERSION:
        return version == 0 and not tables
    # SQLite's own check passes a column with a damaged name, so the tables are compared too.
    passes_the_check = db.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    return passes_the_check and tables >= _TABLES_BY_VERSION[version]
