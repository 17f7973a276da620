"""Which try at a deal a game is, and going on in one's own file."""

import re
import shlex
from datetime import date
from pathlib import Path

import pytest

from notation import read_games
from scorpion_cli.storage.saved import saved_games
from tests.games import LOSS, WIN, played, put, record_text, written


@pytest.fixture
def sit(terminal):
    """Types one line and leaves. Gives the arguments of the command that the last words name."""

    def call(arguments, *typed):
        return leave(opened(terminal, arguments), *typed)

    return call


def opened(terminal, arguments):
    game = terminal(arguments)
    game.prompts("")
    return game


def leave(game, *typed):
    assert game.end("; ".join([*typed, "quit"]) + "\r") == 0
    named = re.search(rb": scorpion (.*)\r", game.raw)
    return named and shlex.join(shlex.split(named[1].decode()))


def header(path="a.sco"):
    (record,) = read_games(path)
    assert record.header.pop("date") == date.today().isoformat()
    return record.header


def saved():
    """Each saved game's moves, try and hints, in the order that they were begun."""
    games = (each.game for each in saved_games(latest_first=False))
    return [(g.moves_made, g.header.get("try"), int(g.header["hints"])) for g in games]


def counts(scorpion):
    stats = scorpion("stats --json").objects[0]
    return [stats[key] for key in ("played", "won", "won_with_help", "lost")]


@pytest.mark.parametrize(("flags", "typed"), [("", ["solve"]), ("--reveal", [])])
def test_a_win_after_a_look_at_the_cards_is_a_second_try(sit, scorpion, flags, typed):
    sit(f"play --seed 5 {flags}", *typed)
    sit("play --seed 5 --record a.sco", *WIN)
    assert (header(), saved()) == ({"try": "2"}, [(0, None, 1), (52, "2", 0)])
    assert counts(scorpion) == [1, 0, 1, 0]


def test_a_deal_is_the_same_whether_it_is_numbered_or_spelled_out(sit):
    line = played([], 5).position.line
    sit("play --seed 5", WIN[0])
    sit(f"play {line}", "5h-3")
    sit("play --seed 5", "Jc-5")
    sit("play --seed 5 --stock-rule anytime", "Jc-5")
    assert [each[1] for each in saved()] == [None, "2", "3", None]


@pytest.mark.parametrize("seed", ["ms40000", "12345678901234567890"])
def test_tries_are_counted_for_each_kind_of_deal_number(sit, seed):
    for arguments in (f"play --seed {seed}", "play --seed 5", f"play --seed {seed}"):
        sit(arguments, "chains", "resign")
    assert [each[1] for each in saved()] == [None, None, "2"]


def test_a_record_takes_the_new_try_once_its_main_line_is_that_games(sit):
    sit("play --seed 42 --record a.sco", *LOSS, "restart")
    assert header() == {}
    sit("play a.sco --record a.sco", "restart", "3h-6")
    assert header() == {"undos": "1", "try": "2"}


def test_a_break_is_neither_help_nor_a_further_try(sit, scorpion):
    again = sit("play --seed 5 --record a.sco", *WIN[:3])
    assert again == "play a.sco --record a.sco"
    sit(again, *WIN[3:])
    assert (header(), saved(), counts(scorpion)) == ({}, [(52, None, 0)], [1, 1, 0, 0])


def test_both_files_take_the_larger_counts_and_the_rest_comes_from_the_file(sit):
    sit("play --seed 5 --record a.sco", WIN[0])
    sit("play --resume", "hint")
    put("a.sco", Path("a.sco").read_text("utf-8").replace("---", "undos: 4\n---") + "# mine\n")
    sit("play a.sco --record a.sco")
    assert header() == {"undos": "4", "hints": "1"}
    sit("play a.sco", WIN[1])
    (game,) = (each.game for each in saved_games())
    assert (game.header["undos"], game.to_record().comments[0].text) == ("4", " mine")


def test_the_last_words_lead_to_where_the_player_stood(sit):
    sit("play --seed 5 --record a.sco", *WIN[:5])
    again = sit("play a.sco --record a.sco", "undo 2")
    assert again == "play a.sco --at 3 --record a.sco"
    sit(again, *WIN[3:7])
    assert saved() == [(7, None, 0)]


def test_a_later_try_meanwhile_is_a_hint_in_the_earlier_one(sit, scorpion):
    sit("play --seed 5 --record a.sco", WIN[0])
    sit("play --seed 5", "5h-3", "resign")
    sit("play a.sco --record a.sco", *WIN[1:])
    assert (header(), counts(scorpion)[1]) == ({"hints": "1"}, 0)


def test_a_game_from_elsewhere_has_a_head_start_but_its_record_gets_no_hint(sit, scorpion):
    put("a.sco", record_text(WIN[:3], 5))
    sit(sit("play a.sco --record a.sco", WIN[3]), *WIN[4:])
    assert (header(), counts(scorpion)) == ({}, [1, 0, 1, 0])


def test_a_deal_is_lost_once(sit, scorpion):
    sit("play --seed 42", *LOSS, *["undo", LOSS[-1]] * 3)
    assert (len(saved()), counts(scorpion)) == (4, [1, 0, 0, 1])


def test_with_two_terminals_on_one_record_each_is_led_to_its_own_game(terminal, sit):
    sit("play --seed 5 --record a.sco", WIN[0])
    one, other, idle = (opened(terminal, "play a.sco --record a.sco") for _ in range(3))
    one.enter(WIN[1], "move 2")
    assert leave(other, "Jc-5") == "play a-2.sco --record a-2.sco"
    assert leave(one) == "play a.sco --record a.sco"
    assert "a.sco" not in leave(idle)
    assert written(next(read_games("a-2.sco")).moves) == [WIN[0], "Jc-5"]


def test_a_record_that_cannot_be_written_is_not_named_at_the_end(terminal):
    Path("club").mkdir()
    game = opened(terminal, "play --seed 5 --record club/a.sco")
    Path("club").rename("gone")
    game.enter(WIN[0], "is not saved")
    assert leave(game) == "play --resume"
