"""The compiled search and the plain one are the same search."""

import shutil
import sys

import pytest

from scorpion_cli.solver.packing import IS_COMPILED
from tests.programs import PROJECT, SCORPION, run_program
from tests.samples import scaled

pytestmark = pytest.mark.skipif(not IS_COMPILED, reason="the search is not compiled")
PLAIN = {"SCORPION_PLAIN": "1"}


def test_the_version_says_which_it_is():
    assert "compiled" in run_program([SCORPION, "--version"]).out
    assert "plain" in run_program([SCORPION, "--version"], env=PLAIN).out


@pytest.mark.parametrize(
    "rules", ["classic", "easy", "three-blind-mice", "hard,runs=stay --stock-rule anytime"]
)
def test_both_give_the_same_answers_and_node_counts(scorpion, rules):
    survey = f"survey --seeds 1..{scaled(40)} --jobs 1 --json --variant {rules}"
    assert scorpion(survey) == run_program([SCORPION, *survey.split()], env=PLAIN)


def test_an_edit_is_never_hidden_by_what_was_compiled_before(tmp_path):
    for package in ("notation", "scorpion_cli"):
        shutil.copytree(PROJECT / package, tmp_path / package)
    version = [sys.executable, "-m", "scorpion_cli", "--version"]
    assert "compiled" in run_program(version).out
    with open("scorpion_cli/solver/packed/knots.py", "a", encoding="utf-8") as file:
        file.write("print('edited')\n")
    assert run_program(version).out.splitlines()[0] == "edited"
