import re
import shutil
import sys
from pathlib import Path

import pytest

import scorpion_cli
from scorpion_cli.commands.app import COMMANDS, with_stars_expanded
from tests.games import LOSS, put, record_text
from tests.programs import SCORPION, run_program


def test_the_version(scorpion):
    assert scorpion("--version").out.startswith(f"scorpion {scorpion_cli.__version__} (")


def test_it_runs_as_a_module_beside_a_file_named_as_one_of_pythons():
    put("select.py", "raise SystemExit('mine')")
    command = [sys.executable, "-m", "scorpion_cli", "play", "--seed", "42", "--quiet"]
    assert run_program(command, b"2d-7").out == "playing\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_an_example(scorpion, command):
    assert command in scorpion("").out.split()
    assert scorpion(f"help {command}").out == scorpion(f"{command} --help").out
    assert f"Example: scorpion {command}" in scorpion(f"{command} --help").out


@pytest.mark.parametrize(
    "call",
    [
        "shuffle",
        "play --seed x",
        "play --seed -1",
        "play --variant spider",
        "play -",
        "play a.sco --seed 1",
        "play --resume",
        "play --seed 1 --fair",
        "deal --seed 1 --daily",
        "review a.sco -o a.sco",
        "play --resume --seed 1",
        "play --seed 1 --record no/such/folder.sco",
        "play --seed 1 --record .",
        "replay",
        "replay missing.sco",
        "replay a.sco --step",
        "replay a.sco --game 2",
        "replay a.sco --at 15",
        "replay a.sco --at -15",
        "replay a.sco --delay nan",
        "replay a.sco --encoding klingon",
        "export",
        "export a.sco --hide --reveal",
        "export a.sco -o a.sco",
        "deal --count 0",
        f"deal --seed {'9' * 20} --count 2",
        "solve --seed 1 --max-nodes 0",
        "survey --seeds 5..1",
    ],
)
def test_a_wrong_call_is_status_2_and_prints_no_result(scorpion, call):
    put("a.sco", record_text(LOSS))
    outcome = scorpion(call, status=2)
    assert outcome.out == ""
    assert "[bad-call]" in outcome.err


def test_stars_are_expanded_where_no_shell_does_it():
    put("b.sco", "")
    put("a.sco", "")
    assert with_stars_expanded(["validate", "*.sco", "*.no"]) == [
        "validate",
        "a.sco",
        "b.sco",
        "*.no",
    ]


def test_with_json_a_wrong_call_is_an_object(scorpion):
    assert scorpion("play --json --seed x", status=2).last["error"]["code"] == "bad-call"


def test_a_fault_of_our_own_is_one_line(scorpion, monkeypatch):
    monkeypatch.setattr("scorpion_cli.render.replies.rules", lambda *_: 1 / 0)
    assert "ZeroDivisionError: division by zero [internal]" in scorpion("rules", status=70).err


def test_a_fault_of_our_own_says_how_to_see_its_traceback(scorpion, monkeypatch):
    monkeypatch.setattr("scorpion_cli.render.replies.rules", lambda *_: 1 / 0)
    monkeypatch.delenv("SCORPION_DEBUG", raising=False)
    for call in ("rules", "rules --lang ru"):
        err = scorpion(call, status=70).err
        assert ("SCORPION_DEBUG=1" in err, "Traceback" in err) == (True, False)
    monkeypatch.setenv("SCORPION_DEBUG", "1")
    out, err = scorpion("rules", status=70)
    assert (out, err.startswith("Traceback"), "SCORPION_DEBUG" in err) == ("", True, False)
    assert 'test_app.py", line' in err and "division by zero [internal]" in err


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("play --sed 5", "did you mean --seed?"),
        ("play --zzzzzz", "there is no option '--zzzzzz'"),
        ("play --seed", "--seed is given no value where it needs one"),
        ("play --fair=1", "or one where it takes none"),
        ("arena", "BOT... is missing"),
        ("deal --count 0", "it takes a whole number from 1 up"),
        ("deal --format gif", "choose sco, yaml or json"),
        ("rules classic", "more arguments than the command takes"),
    ],
)
def test_each_kind_of_wrong_call_has_its_own_words(scorpion, call, said):
    assert said in scorpion(call, status=2).err


def test_the_help_gives_defaults_and_limits(scorpion):
    words = " ".join(scorpion("help arena").out.split())
    assert "BOT... [required]" in words and "[default: 500; 1<=x<=" in words


def test_the_bare_command_leads_to_play_review_and_drill_in_few_lines(scorpion):
    out = scorpion("").out
    assert re.findall(r"(?m)^  scorpion (\w+)", out) == ["play", "review", "drill"]
    assert out.count("\n") < 15 and out == scorpion("help").out
    assert "did you mean review?" in scorpion("help reveiw", status=2).err


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rep", ["replay"]),
        ("play --variant h", ["hard"]),
        ("play --lang r", ["ru"]),
        ("arena gr", ["greedy"]),
        ("games --group-by pl", ["player"]),
        ("games --where res", ["result"]),
    ],
)
def test_tab_completes(typed, offered):
    words = {"COMP_WORDS": f"scorpion {typed}", "COMP_CWORD": str(len(typed.split()))}
    env = words | {"_SCORPION_COMPLETE": "complete_bash"}
    assert run_program([SCORPION], env=env).out.split() == offered


@pytest.mark.skipif(not shutil.which("zsh"), reason="there is no zsh on PATH")
def test_the_first_tab_in_a_new_zsh_completes(terminal):
    home = {"HOME": str(Path.cwd())}
    run_program(["zsh", "-fc", "scorpion --install-completion; true"], env=home)
    shell = terminal("-d", program="zsh", PS1="ready> ", **home)
    shell.shows("ready>")
    shell.press("scorpion rep\t")
    shell.shows("scorpion replay")


@pytest.mark.skipif(not shutil.which("zsh"), reason="there is no zsh on PATH")
def test_zsh_is_shown_the_script_that_would_be_installed():
    call = "scorpion --install-completion >&2; scorpion --show-completion; true"
    shown = run_program(["zsh", "-fc", call], env={"HOME": str(Path.cwd())}).out
    assert shown == Path(".zfunc/_scorpion").read_text("utf-8")
