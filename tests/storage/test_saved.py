import os
from pathlib import Path

from scorpion_cli.storage.saved import Autosave, saved_games
from tests.games import BLUNDER, LOSS, WIN, played, put, record_text, written


def save(*games):
    for number, text in enumerate(games):
        os.utime(put(f"home/{number}.sco", text), (number, number))


def test_stats_are_worked_out_from_the_files(scorpion, golden):
    def win(header):
        return record_text(WIN, 5, header)

    save(
        *(win("seconds: 700\n"), win("seconds: 615\n"), record_text(LOSS)),
        *(win("hints: 1\n"), win("undos: 2\n"), win("seconds: 900\n"), record_text(LOSS[:2])),
        *(record_text(), record_text(LOSS[:1], header="variant: easy\n")),
    )
    classic, hard, easy = scorpion("stats --json").objects
    assert classic == {
        "variant": "classic",
        "played": 7,
        "won": 3,
        "won_with_help": 2,
        "lost": 1,
        "unfinished": 1,
        "streak": 1,
        "best_streak": 2,
        "best": {"moves": 52, "seconds": 615, "seed": "5"},
    }
    assert (hard["played"], hard["best"], easy["played"]) == (0, None, 1)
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
    assert scorpion("analyze --json").last["losing_move"] == 6


def test_two_terminals_on_one_game_keep_both_lines():
    save(record_text(LOSS[:1]))
    saves = [Autosave(played([LOSS[0], move]), Path("home/0.sco")) for move in ("5d-2", "3h-6")]
    for autosave in saves:
        autosave.save()
    assert sorted(written(game.moves)[1] for _, game in saved_games()) == ["3h-6", "5d-2"]
