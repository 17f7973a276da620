"""A record says who played, and with how much help."""

import os

import pytest

from notation import read_games
from tests.games import LOSS, WIN, put, record_text

pytestmark = pytest.mark.usefixtures("small_samples")


def headers(path="a.sco"):
    return [record.header for record in read_games(path)]


@pytest.mark.parametrize(
    ("flags", "typed", "keys"),
    [
        ("", "2d-7", {}),
        ("", "2d-7 hint", {"hints": "1"}),
        ("", "solve review 2d-7 undo 3h-6 restart", {"hints": "2", "undos": "2"}),
        ("--reveal", "2d-7", {"hints": "1"}),
        ("", " ".join([*LOSS, "review"]), {}),
        ("", " ".join([*LOSS, "review", "undo"]), {}),
        ("", " ".join([*LOSS, "review", "restart", "3h-6"]), {"hints": "1", "undos": "1"}),
    ],
)
def test_the_help_is_counted_once_there_is_any(scorpion, flags, typed, keys):
    scorpion(f"play --seed 42 --record a.sco {flags}", typed)
    assert headers() == [keys]


def test_each_game_has_its_own_tally_and_all_have_the_player(scorpion):
    scorpion("play --seed 42 --record a.sco --player 'No one'", "hint new 5 9h-1 new 42 2d-7")
    signed = {"player": "No one"}
    assert headers() == [signed | {"hints": "1"}, signed, signed | {"hints": "1"}]


def test_to_go_on_later_is_no_help_and_to_go_back_is(scorpion):
    put("a.sco", record_text(WIN[:2], 5, "Hints: 2\n"))
    scorpion("play a.sco --record a.sco", f"{WIN[2]} hint")
    assert headers() == [{"Hints": "3"}]
    scorpion("play a.sco --record a.sco --at 0", "5h-3")
    assert headers() == [{"Hints": "3", "undos": "1"}]


def test_the_variable_signs_only_a_game_that_has_no_player(scorpion, monkeypatch):
    monkeypatch.setenv("SCORPION_PLAYER", "b")
    scorpion("coach --seed 42 --record a.sco", "2d-7")
    assert headers() == [{"player": "b", "hints": "1"}]
    put("a.sco", record_text(header="Player: a\n"))
    scorpion("play a.sco --record a.sco", "2d-7")
    assert headers() == [{"Player": "a"}]
    scorpion("play a.sco --record a.sco --player c", "5d-2")
    assert headers() == [{"Player": "c"}]


def test_a_member_who_starts_again_is_told_how_to_go_on(scorpion):
    scorpion("play --seed 5 --record gus.sco", "Jc-5")
    err = scorpion("play --seed 5 --record gus.sco", status=2).err
    assert "play gus.sco --record gus.sco goes on with it" in err


@pytest.mark.parametrize(
    ("flags", "typed"), [("", "hint"), ("", "solve"), ("", "undo hint"), ("--reveal", "")]
)
def test_advice_counts_in_a_continued_record_though_no_move_follows(scorpion, flags, typed):
    put("a.sco", record_text(WIN[:2], 5))
    scorpion(f"play a.sco --record a.sco {flags}", typed)
    assert (headers(), len(next(read_games("a.sco")).moves)) == ([{"hints": "1"}], 2)


def test_advice_leaves_a_finished_record_as_it_is(scorpion):
    path = put("a.sco", record_text(LOSS))
    scorpion("play a.sco --record a.sco --reveal", "review undo hint")
    assert path.read_text("utf-8") == record_text(LOSS)


@pytest.mark.parametrize(
    "call",
    ["play --seed 42 --player Zo\udceb", "coach --seed 42", "arena Zo\udceb.py:f --seeds 1"],
    ids=["play", "the variable", "arena"],
)
def test_a_name_that_is_no_text_is_a_wrong_call(scorpion, monkeypatch, call):
    monkeypatch.setenv("SCORPION_PLAYER", "Zo\udceb" * call.startswith("coach"))
    error = scorpion(f"{call} --record a.sco --json", "2d-7", status=2).last["error"]
    assert ("is not valid text" in error["message"], os.listdir()) == (True, [])
