import csv
import os
import re
from pathlib import Path

import pytest

from notation import read_games
from tests.games import BLUNDER, LOSS, WIN, put, record_text
from tests.programs import run_program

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
        ("--unique", [1, 2, 3, 4, 5, 6]),
        ("--sort round --limit 3", [2, 1, 3]),
        ("--sort round --reverse --limit 3", [1, 2, 3]),
        ("--sort moves_made", [5, 4, 2, 6, 3, 1]),
        ("--reverse --limit 2", [6, 5]),
        ("--limit 1", [1]),
        ("--where result=WON", [1]),
        ("--where deal=5 --where 'moves<52' --where stock='when stuck'", [3]),
        ("--sort deal,-moves", [1, 3, 2, 6, 4, 5]),
        ("--sort deal,-moves --reverse --limit 3", [5, 4, 2]),
        ("--sort -round,moves", [1, 2, 5, 4, 6, 3]),
    ],
)
def test_picking_and_sorting(scorpion, flags, numbers):
    assert [row["game"] for row in scorpion(f"games all --json {flags}").objects] == numbers


def test_a_free_key_comes_before_a_heading_of_its_name(scorpion):
    games = record_text(header="deal: the first\n") + record_text(seed=7)
    assert scorpion("games - --json --where deal~first", games).last["game"] == 1
    assert scorpion("games - --json --where deal=7", games).last["game"] == 2


@pytest.mark.parametrize(
    ("flags", "nearest"), [("--where staus!=won", "status"), ("--sort=-playr", "player")]
)
def test_a_key_that_no_game_has_gets_a_warning(scorpion, flags, nearest):
    assert f"the nearest is {nearest}" in scorpion(f"games all {flags}").err
    assert scorpion("games all --sort notes").err == ""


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
        "-o all.html",
        "--sort score,",
        "--split -",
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


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("paths", ["f", "all/a.sco f --limit 2", "all/a.sco link.sco", "- < f"])
def test_a_split_writes_nothing_if_it_would_write_over_a_file_being_read(paths):
    put("f/000001.sco", "".join(GAMES[:2]))
    os.symlink(put("f/000002.sco", GAMES[4]), "link.sco")
    before, line = files_in("f"), f"scorpion games {paths} --split f --force"
    outcome = run_program(["sh", "-c", line.replace("< f", "< f/000001.sco")], status=2)
    assert ("being read" in outcome.err, files_in("f")) == (True, before)


def test_a_split_beside_its_input_does_not_read_what_it_writes(scorpion):
    assert "6 games are written" in scorpion("games all --split all/each").err


def test_a_split_that_one_file_stops_writes_no_other(scorpion):
    put("each/000003.sco", "mine")
    scorpion("games all --split each", status=2)
    assert files_in("each") == {"000003.sco": b"mine"}


def test_a_smaller_split_names_the_older_files(scorpion):
    scorpion("games all --split each")
    err = scorpion("games all --limit 4 --split each --force").err
    assert ("000005.sco, 000006.sco" in err, len(files_in("each"))) == (True, 6)


def test_a_smaller_site_removes_the_earlier_pages_and_no_other_file(scorpion):
    scorpion("games all --format html -o site")
    mine = ["123456.html", "notes.html"]
    for name in mine:
        scorpion(f"export --seed 123456 -o site/{name}")
    scorpion("games all --limit 2 --format html -o site --force")
    assert sorted(files_in("site")) == sorted(["000001.html", "000002.html", "index.html", *mine])


def test_a_mistyped_path_withdraws_no_page(scorpion):
    scorpion("games all --format html -o site")
    scorpion("games al all --limit 1 --format html -o site --force", status=2)
    assert len(files_in("site")) == 7


@pytest.mark.parametrize("name", ["a.yaml", "a.txt", "a"])
def test_games_are_not_replaced_by_a_table_that_nobody_asked_for(scorpion, name):
    scorpion(f"games {put(name, GAMES[0])} -o {name} --force", status=2)
    assert Path(name).read_text("utf-8") == GAMES[0]


@pytest.mark.parametrize(
    "flags",
    [
        "--where 'accuracy>0.5'",
        "--where 'точность>50%'",
        "--where review-accuracy=75%",
        "--where 'accuracy>50'",
        "--where 'lost by=bad luck'",
        "--where 'промахи<2'",
        "--sort -accuracy --limit 1",
    ],
)
def test_the_headings_of_a_review_are_keys_and_its_accuracy_may_be_a_percentage(scorpion, flags):
    keys = (
        "review-accuracy: 0.49\nreview-slips: 2\n",
        "review-accuracy: 0.75\nreview-slips: 1\nreview-cause: bad-luck\n",
    )
    found = scorpion(f"games - --json {flags}", "".join(record_text(header=each) for each in keys))
    assert ([row["game"] for row in found.objects], found.err) == ([2], "")


def test_a_key_of_the_review_that_no_game_has_points_to_the_review(scorpion):
    assert (
        "'accuracy', which scorpion review adds"
        in scorpion("games - --sort accuracy", record_text()).err
    )


def test_the_table_shows_the_value_that_each_game_was_sorted_by(scorpion):
    games = record_text(header="accuracy: high\n") + record_text(header="review-accuracy: 0.33\n")
    lines = scorpion("games - --sort accuracy", games).out.splitlines()
    assert [line.split()[-1] for line in lines] == ["accuracy", "33%", "high"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_heading_of_the_table_is_a_key_to_sort_by(scorpion, language):
    keys = "stock-rule: anytime\nplayer: Ann\ndate: 2026-01-05\n"
    games = record_text(header=keys) * 2
    top = scorpion(f"games - --lang {language}", games).out.splitlines()[0]
    headings = re.split(" {2,}", top)
    assert len(headings) >= 10
    assert scorpion(f"games - --sort '{','.join(headings)}' --lang {language}", games).err == ""


@pytest.mark.parametrize(("key", "heading"), [("score", "score"), ("moves-made", "moves")])
def test_a_free_key_with_the_name_of_an_own_key_adds_no_column_to_a_site(scorpion, key, heading):
    scorpion("games - --format html -o site", record_text(header=f"{key}: many\n"))
    assert Path("site/index.html").read_text("utf-8").count(f">{heading}</button>") == 1
