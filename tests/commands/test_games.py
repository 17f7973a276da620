import csv
import os
from pathlib import Path

import pytest

from notation import read_games
from tests.games import BLUNDER, LOSS, WIN, put, record_text

GAMES = [
    record_text(WIN, 5, "player: Ann\nround: 10\n"),
    record_text(LOSS, header="Player: '=1+1'\nround: 9\nscore: high\n"),
    record_text(BLUNDER, 5, 'notes: "../a\\e[2J, \\"b\\"\\nc"\n'),
    record_text(["2d-7"], header="variant: easy\n"),
    record_text(seed=71234098765432109876),
    record_text(["2♦", *LOSS[1:]]),
]


@pytest.fixture(autouse=True)
def collection(away_from_home):
    put("all/a.sco", "".join(GAMES))


def test_the_table(scorpion, golden):
    out = scorpion("games all --where round!=0").out
    assert len(out.splitlines()) == 7
    assert out == golden


def test_a_row(scorpion):
    assert scorpion("games all --json").objects[0] == {
        "file": "all/a.sco",
        "game": 1,
        "seed": "5",
        "variant": "classic",
        "stock_rule": "when-stuck",
        "status": "won",
        "moves_made": 52,
        "score": 100,
        "header": {"player": "Ann", "round": "10"},
    }


@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        ("--where status=lost", [2, 3, 6]),
        ("--where Status=LOST --where seed!=42", [3]),
        ("--where variant=wasp", [4]),
        ("--where 'round>9'", [1]),
        ("--where 'round<=10'", [1, 2]),
        ("--where 'moves-made>=21'", [1, 3]),
        ("--where 'player<B'", [1, 2]),
        ("--where player~aN", [1]),
        ("--where player=", [3, 4, 5, 6]),
        ("--where seed=71234098765432109876", [5]),
        ("--game 2,4..5", [2, 4, 5]),
        ("--unique", [1, 2, 3, 4, 5]),
        ("--sort round --limit 3", [2, 1, 3]),
        ("--sort round --reverse --limit 3", [1, 2, 3]),
        ("--sort moves_made", [5, 4, 2, 6, 3, 1]),
        ("--reverse --limit 2", [6, 5]),
        ("--limit 1", [1]),
    ],
)
def test_picking_and_sorting(scorpion, flags, numbers):
    assert [row["game"] for row in scorpion(f"games all --json {flags}").objects] == numbers


def test_no_game_found_is_status_3_and_writes_nothing(scorpion):
    assert scorpion("games all --where seed=71234098765432109877 -o a.csv", status=3).out == ""
    assert not os.path.exists("a.csv")


@pytest.mark.parametrize(
    "flags",
    [
        "--where won",
        "--game 0",
        "--game 5..2",
        "--format html",
        "--split a --json",
        "--split all/a.sco",
    ],
)
def test_a_wrong_call(scorpion, flags):
    scorpion(f"games all {flags}", status=2)


def test_a_bad_game_is_reported_and_the_rest_go_on(scorpion):
    rows = scorpion("games - --json", record_text(["deal"]) + GAMES[0], status=1).objects
    assert (rows[0]["error"]["code"], rows[1]["status"]) == ("moves-remain", "won")


def test_it_streams(scorpion):
    assert scorpion("games - --limit 1 --json", GAMES[0] + "scorpion: 9\n").err == ""


def test_with_no_path_it_is_the_players_history(scorpion):
    assert "no saved game" in scorpion("games", status=3).err
    for number, text in enumerate(GAMES[:2]):
        os.utime(put(f"home/{number}.sco", text), (number, number))
    assert [(row["file"], row["status"]) for row in scorpion("games --json").objects] == [
        ("@1", "lost"),
        ("@2", "won"),
    ]


def test_a_spreadsheet_is_given_text(scorpion):
    scorpion("games all -o a.csv")
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [rows[1][key] for key in ("player", "score", "header.score")] == ["'=1+1", "13", "high"]
    assert (rows[2]["notes"], rows[4]["seed"]) == ('../a\x1b[2J, "b"\nc', "'71234098765432109876")


def test_the_games_themselves_are_whole(scorpion):
    assert scorpion("games all --format sco").out == scorpion("fmt -", "".join(GAMES)).out


def test_split_numbers_its_files_and_overwrites_none(scorpion):
    scorpion("games all --game 3..4 --split each")
    assert sorted(os.listdir("each")) == ["000001.sco", "000002.sco"]
    assert next(read_games("each/000002.sco")).variant == "easy"
    before = Path("each/000001.sco").read_bytes()
    scorpion("games all --split each", status=2)
    assert Path("each/000001.sco").read_bytes() == before
