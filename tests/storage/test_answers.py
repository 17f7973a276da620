"""What the training store remembers of answers, and the migration of the store of 2.0."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from notation import read_move
from scorpion_cli import Game, __version__
from scorpion_cli.play import events
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.storage.training_store import Store

STORE = Path("home/training.sqlite")
STORE_OF_2_0 = Path(__file__).parents[1] / "releases" / "62eb6de" / STORE
VIEW = Game.from_seed(5).position.masked()
FIRST_DAY = date(2027, 3, 1)
KILLED_AT = """
import os, signal, sqlite3, sys
from scorpion_cli.storage.training_store import Store

def kill_at_the_statement(statement):
    if statement.startswith(sys.argv[1]):
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, real=sqlite3.connect, **settings):
    db = real(*arguments, **settings)
    # With so small a cache, changed pages reach the file before the transaction ends.
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(kill_at_the_statement)
    return db

sqlite3.connect = connect
Store("3", print, may_write=True)
"""


def opened(may_write=True):
    return closing(Store(__version__, pytest.fail, may_write))


@pytest.fixture
def set_day(monkeypatch):
    def set_to(day):
        class Today(date):
            today = staticmethod(lambda: day)

        monkeypatch.setattr("scorpion_cli.storage.training_store.date", Today)

    return set_to


def answer(is_right, exercise=None, slip=None, may_write=True):
    exercise = exercise or Exercise(VIEW)
    with opened(may_write) as store:
        store.hear(events.Answered(Game.from_position(exercise.view), 1, exercise, is_right, slip))


def due():
    with opened() as store:
        return store.due()


def test_a_miss_comes_back_the_next_day_and_a_week_after_that(set_day):
    set_day(FIRST_DAY)
    answer(False, slip=read_move("Jc-5"))
    days_asked = []
    for days in range(30):
        set_day(FIRST_DAY + timedelta(days))
        days_asked += [(each.missed_days_ago, str(each.slip)) for each in due()]
        answer(True)
    assert days_asked == [(1, "Jc-5"), (8, "Jc-5")]
    with opened() as store:
        assert store.count_answers() == (1, 0)


def test_a_further_miss_starts_the_returns_again(set_day):
    days_asked = []
    for days in range(30):
        set_day(FIRST_DAY + timedelta(days))
        days_asked += [days] * len(due())
        answer(is_right=days not in (0, 8))
    assert days_asked == [1, 8, 9, 16]


def test_only_new_positions_of_the_players_own_length_change_it():
    def new(seed, is_of_own_length=True):
        view = Game.from_seed(seed).position.masked()
        return Exercise(view, chain_length=2, is_of_own_length=is_of_own_length)

    def length():
        with opened() as store:
            return store.length().moves

    for exercise in (new(1), new(1), new(2), new(3, is_of_own_length=False), Exercise(VIEW)):
        answer(True, exercise)
    answer(True, new(4), may_write=False)
    assert length() == 2
    answer(True, new(4))
    assert length() == 3


def take_over_the_store_of_2_0():
    STORE.parent.mkdir()
    shutil.copy(STORE_OF_2_0, STORE)


def rows(query):
    with closing(sqlite3.connect(STORE)) as db:
        return db.execute(query).fetchall()


def assert_is_migrated(set_day):
    with closing(sqlite3.connect(f"{STORE_OF_2_0.as_uri()}?immutable=1", uri=True)) as db:
        ((line, missed),) = db.execute("SELECT position, missed FROM answers WHERE slip = '9d-4'")
    set_day(date.fromtimestamp(missed))
    assert due() == []
    set_day(date.fromtimestamp(missed) + timedelta(1))
    (exercise,) = due()
    assert (exercise.view.line, str(exercise.slip), exercise.missed_days_ago) == (line, "9d-4", 1)
    answer(True, exercise)
    set_day(date.fromtimestamp(missed) + timedelta(8))
    assert len(due()) == 1
    with opened() as store:
        assert (store.count_answers(), store.length().moves) == ((2, 1), 2)
    assert rows("PRAGMA user_version") == [(2,)]


def test_the_store_of_2_0_is_migrated_with_every_answer(set_day):
    take_over_the_store_of_2_0()
    assert_is_migrated(set_day)


def test_a_miss_that_had_come_back_once_in_2_0_comes_back_once_more(set_day):
    take_over_the_store_of_2_0()
    missed = datetime(2027, 3, 1, 18).timestamp()
    with closing(sqlite3.connect(STORE)) as db, db:
        db.execute("UPDATE answers SET missed = ?, due = ? WHERE due", (missed, missed + 604800))
    set_day(date(2027, 3, 8))
    (exercise,) = due()
    answer(True, exercise)
    set_day(date(2028, 1, 1))
    assert due() == []


def test_a_pipe_reads_the_store_of_2_0_and_leaves_it_as_it_is():
    take_over_the_store_of_2_0()
    with opened(may_write=False) as store:
        assert store.count_answers() == (2, 1)
    assert STORE.read_bytes() == STORE_OF_2_0.read_bytes()


@pytest.mark.parametrize("statement", ["DROP TABLE", "COMMIT"])
def test_a_kill_in_the_middle_of_the_migration_loses_nothing(set_day, statement):
    take_over_the_store_of_2_0()
    before = rows("SELECT * FROM answers")
    killed = subprocess.run([sys.executable, "-c", KILLED_AT, statement], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert Path(f"{STORE}-journal").exists()
    assert (rows("PRAGMA user_version"), rows("SELECT * FROM answers")) == ([(1,)], before)
    assert_is_migrated(set_day)
