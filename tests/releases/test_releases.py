"""What a release wrote still opens, whole, and a program written against it still runs."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.programs import run_program

HERE = Path(__file__).parent
FIRST = HERE / "968a65c"
SECOND = HERE / "0a02de8"
FILES = sorted(path for path in HERE.glob("*/*.*") if path.suffix in (".sco", ".yaml", ".json"))


def name_of(path):
    return f"{path.parent.name}/{path.name}"


def assert_holds(objects, path):
    """Keys may have been added since."""
    kept = [json.loads(line) for line in path.read_bytes().splitlines()]
    assert [{key: new[key] for key in old} for old, new in zip(kept, objects, strict=True)] == kept


@pytest.mark.parametrize("path", FILES, ids=name_of)
def test_a_file_is_read_as_its_release_read_it(scorpion, path):
    outcome = scorpion("replay - --json --reveal --quiet", path.read_bytes())
    assert outcome.err == ""
    assert_holds(outcome.objects, path.parent / "states" / f"{path.name}.jsonl")


@pytest.mark.parametrize("path", [path for path in FILES if path.suffix != ".json"], ids=name_of)
def test_a_file_is_still_in_the_written_form(scorpion, path):
    scorpion("fmt --check -", path.read_bytes())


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
    ("release", "resumed"), [(FIRST, ("easy", "5d-2")), (SECOND, ("three-blind-mice", "3d-5"))]
)
def test_saved_games_count_and_resume(scorpion, release, resumed):
    take_over_the_home_of(release)
    assert_holds(scorpion("stats --json").objects, release / "states" / "stats.jsonl")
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


@pytest.mark.parametrize("path", sorted(HERE.glob("*/program.py")), ids=name_of)
def test_a_program_still_runs(path):
    assert run_program([sys.executable, path]) == ("the program works\n", "")
