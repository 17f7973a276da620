"""What a release wrote still opens, whole."""

import io
import json
import os
import shutil
from pathlib import Path

import pytest

from notation import read_games
from notation.record import all_variations
from scorpion_cli import Game

HERE = Path(__file__).parent
FIRST = HERE / "968a65c"
SECOND = HERE / "0a02de8"
THIRD = HERE / "ee95ab1"
FOURTH = HERE / "62eb6de"
FILES = sorted(path for path in HERE.glob("*/*.*") if path.parent.name != "__pycache__")


def name_of(path):
    return f"{path.parent.name}/{path.name}"


def assert_holds(objects, path, changed=None):
    """Keys may have been added since. Those `changed` in the first object are in the changelog."""
    kept = [json.loads(line) for line in path.read_bytes().splitlines()]
    kept[0] |= changed or {}
    assert [{key: new[key] for key in old} for old, new in zip(kept, objects, strict=True)] == kept


@pytest.mark.parametrize("path", FILES, ids=name_of)
def test_a_file_is_read_as_its_release_read_it(scorpion, path):
    outcome = scorpion("replay - --json --reveal --quiet", path.read_bytes())
    assert outcome.err == "" or path.suffix == ".txt"  # a notice says how a board is read
    assert_holds(outcome.objects, path.parent / "states" / f"{path.name}.jsonl")


@pytest.mark.parametrize("path", FILES, ids=name_of)
def test_a_file_keeps_all_that_it_held_when_it_is_written_again(scorpion, path):
    def held(data):
        games = (Game.from_record(each).to_record() for each in read_games(io.BytesIO(data)))
        return [(g.layout, g.moves, g.marks, g.header, notes(g)) for g in games]

    def notes(line):
        others = [(each.moves, each.marks, notes(each)) for each in all_variations(line)]
        return sorted(comment.text for comment in line.comments), others

    assert held(scorpion("fmt -", path.read_bytes()).out.encode()) == held(path.read_bytes())


def test_a_record_is_gone_on_with_and_keeps_all_that_it_held(scorpion):
    shutil.copy(FIRST / "record.sco", "a.sco")
    state = scorpion("play a.sco --record a.sco --json", "3h-6").last
    assert state["moves_made"] == 4
    told = scorpion("replay a.sco").out
    for words in ("Friday", "lucky", "player: No", "size: 1e3", "010", "первая", "the plan", "2s"):
        assert words in told


def take_over_the_home_of(release):
    shutil.copytree(release / "home", "home", copy_function=shutil.copyfile)
    for seconds, path in enumerate(sorted(Path("home").iterdir())):
        os.utime(path, (seconds, seconds))  # git does not keep the order of playing


@pytest.mark.parametrize(
    ("release", "resumed"),
    [
        (FIRST, ("easy", "5d-2")),
        (SECOND, ("three-blind-mice", "3d-5")),
        (THIRD, ("classic", "5h-3")),
        (FOURTH, ("classic", "5d-2")),
    ],
)
def test_saved_games_count_and_resume(scorpion, release, resumed):
    take_over_the_home_of(release)
    # The first release's player won deal 5 twice.
    recounted = {"played": 2, "won_with_help": 0} if release is FIRST else None
    assert_holds(scorpion("stats --json").objects, release / "states" / "stats.jsonl", recounted)
    state = scorpion("play --resume --json").last
    assert (state["variant"], state["last_move"]) == resumed


def test_a_played_a_coached_and_a_marked_game_are_listed_and_the_coach_goes_on(scorpion):
    take_over_the_home_of(SECOND)
    assert_holds(scorpion("games --json").objects, SECOND / "states" / "home.jsonl")
    state = scorpion("coach --resume --json").last
    assert (state["last_move"], state["columns"][0]) == ("5h-3", ["??", "??", "3c"])


@pytest.mark.parametrize("extension", ["jsonl", "csv"])
@pytest.mark.parametrize(
    ("name", "deals"), [("seeds", "--seeds 1..8 --grade"), ("files", "deals.sco")]
)
def test_a_half_done_survey_is_finished_as_its_release_would_have(scorpion, name, deals, extension):
    shutil.copytree(SECOND / "surveys", ".", copy_function=shutil.copyfile, dirs_exist_ok=True)
    half, whole = (Path(f"{name}-{part}.{extension}") for part in ("half", "whole"))
    scorpion(f"survey {deals} -o {half} --resume --jobs 1")
    assert half.read_bytes() == whole.read_bytes()


def test_a_resigned_game_is_listed_as_resigned(scorpion):
    take_over_the_home_of(THIRD)
    assert_holds(scorpion("games --json").objects, THIRD / "states" / "home.jsonl")
    assert scorpion("games --json --where result=resigned").last["seed"] == "42"


def test_the_answers_of_a_training_store_are_kept(scorpion):
    take_over_the_home_of(FOURTH)
    outcome = scorpion("stats --progress --json")
    progress = outcome.last["progress"]
    assert (progress["answered"], progress["right"], outcome.err) == (2, 1, "")
