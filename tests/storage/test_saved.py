import os
from pathlib import Path

import pytest

from tests.games import BLUNDER, LOSS, WIN, put, record_text, winning_moves


def save(*games):
    for number, text in enumerate(games):
        os.utime(put(f"home/{number}.sco", text), (number, number))


def test_stats_are_worked_out_from_the_files(scorpion, golden):
    def win(seed, header):
        return record_text(WIN if seed == 5 else winning_moves(seed), seed, header)

    save(
        *(win(37, "seconds: 700\n"), win(5, "seconds: 615\n"), record_text(LOSS)),
        *(win(49, "hints: 1\n"), win(56, "Undos: 2\n"), win(58, ""), record_text(LOSS[:2])),
        *(record_text(), record_text(LOSS[:1], header="variant: easy\n")),
    )
    fewest = min(
        (len(winning_moves(37)), 700, "37"), (52, 615, "5"), (len(winning_moves(58)), 0, "58")
    )
    classic, hard, easy = scorpion("stats --json").objects
    assert classic == {
        "variant": "classic",
        "share_won": 5 / 6,
        "played": 7,
        "won": 3,
        "won_with_help": 2,
        "lost": 1,
        "unfinished": 1,
        "streak": 1,
        "best_streak": 2,
        "best_score": 100,
        "best": dict(zip(("moves", "seconds", "seed"), fewest, strict=True)),
    }
    assert (hard["played"], hard["best"], easy["played"]) == (0, None, 1)
    assert scorpion("stats").out == golden


def test_another_variant_gets_its_line_once_it_is_played(scorpion, golden):
    names = ["classic,face-down=2222000,runs=stay", "scorpion-ii"]
    save(*(record_text(LOSS[:2], header=f"variant: {name}\n") for name in names))
    found = [(each["variant"], each["best_score"]) for each in scorpion("stats --json").objects]
    assert found == [
        ("classic", None),
        ("hard", None),
        ("easy", None),
        (names[1], 12),
        (names[0], 15),
    ]
    assert scorpion("stats").out == golden


def test_with_no_games_stats_says_how_to_start(scorpion):
    assert "scorpion play" in scorpion("stats").out


def test_a_damaged_file_is_a_warning(scorpion):
    save(record_text(LOSS), b"\xff\0", record_text(["deal"]))
    outcome = scorpion("stats --json")
    assert (outcome.objects[0]["played"], outcome.err.count("warning")) == (1, 2)
    assert scorpion("replay --quiet").out == "lost\n"


def test_resume_takes_the_last_unfinished_game_and_the_others_the_last(scorpion):
    save(record_text(LOSS[:1]), record_text(LOSS[:2]), record_text(BLUNDER, 5))
    assert scorpion("play --resume --json").last["moves_made"] == 2
    assert scorpion("replay --json").last["seed"] == "5"
    assert scorpion("review --json").last["losing_move"] == 6


def test_at_1_is_the_latest_game_wherever_a_file_is_read(scorpion):
    save(record_text(LOSS), record_text(WIN, 5))
    assert [scorpion(f"replay @{n} --quiet").out for n in (1, 2)] == ["won\n", "lost\n"]
    assert scorpion("validate @1 @2").out.startswith("2 games: 1 won, 1 lost")
    assert scorpion("export @2 --at 1 --format moves").out == "2d-7\n"
    assert "2 games are saved" in scorpion("replay @3", status=2).err
    put("@1", record_text())
    assert scorpion("replay @1 --quiet").out == "playing\n"


def test_resume_says_when_the_latest_game_is_over(scorpion):
    save(record_text(LOSS))
    assert "is over" in scorpion("play --resume").err


@pytest.mark.parametrize("call", ["play --resume", "replay", "replay @1", "replay home/0.sco"])
def test_a_saved_game_is_utf8_whatever_the_flag_says(scorpion, call):
    save(record_text(["2d-7  # ёлка"]))
    assert "ёлка" in scorpion(f"{call} --encoding cp1251").out


def test_a_home_under_no_user_is_a_wrong_call(scorpion, monkeypatch):
    monkeypatch.setenv("SCORPION_HOME", "~nosuch/x")
    assert "no such user" in scorpion("stats", status=2).err


def test_a_finished_game_is_not_taken_for_a_record(scorpion):
    save(text := record_text(LOSS, header="undos: 0\n"))
    assert (
        "your saved games" in scorpion("play @1 --record home/0.sco --force", "undo", status=2).err
    )
    assert Path("home/0.sco").read_bytes().decode() == text


def test_a_game_is_resigned_wherever_its_outcome_stands(scorpion):
    keys = "date: 2026-12-24\nhints: 0\noutcome: resigned\nscorpion: 1\nseed: 42\nundos: 0\n"
    put("home/a.sco", f"{keys}---\n2d-7\n")
    assert scorpion("stats --json").objects[0]["lost"] == 1


@pytest.mark.parametrize(
    ("games", "counts"),
    [
        ([record_text(WIN, 5)] * 3 + [record_text(BLUNDER, 5)], (1, 1, 0, 0, 1)),
        ([record_text(BLUNDER, 5), record_text(WIN, 5)], (2, 0, 1, 1, 0)),
        ([record_text(WIN[:1], 5), record_text(WIN, 5)], (2, 0, 1, 0, 0)),
        ([record_text([], 5), record_text(WIN, 5)], (1, 1, 0, 0, 1)),
        ([record_text(WIN[:1], 5, "stock-rule: anytime\n"), record_text(WIN, 5)], (2, 1, 0, 0, 1)),
        ([record_text([], 5, "hints: 1\n"), record_text(WIN, 5)], (1, 0, 1, 0, 0)),
        ([record_text(WIN, 5, "try: 2\n")], (1, 0, 1, 0, 0)),
        ([record_text(WIN, 5, "head-start: 9\n")], (1, 0, 1, 0, 0)),
        ([record_text(BLUNDER, 5)] * 4, (1, 0, 0, 1, 0)),
    ],
    ids=[
        *("won again", "lost before", "begun before", "only looked at", "under other rules"),
        *("solved before", "the first try deleted", "a head start", "lost again"),
    ],
)
def test_a_deal_is_won_once_and_unaided_only_at_the_first_try(scorpion, games, counts):
    save(*games)
    found = scorpion("stats --json").objects[0]
    assert tuple(map(found.get, ("played", "won", "won_with_help", "lost", "streak"))) == counts
    assert len(scorpion("games --json").objects) == len(games)


def test_the_tables_columns_mean_what_the_keys_of_their_names_do(scorpion):
    save(*(record_text(winning_moves(seed), seed, "hints: 1\n") for seed in (5, 37, 49)))
    headings, classic = scorpion("stats").out.splitlines()[:2]
    assert headings.split()[:4] == ["played", "won", "with", "help"]
    assert classic.split()[1:4] == ["3", "0", "3"]
