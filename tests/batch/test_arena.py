import os
import re
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.games import put, record_text
from tests.programs import PATIENCE, SCORPION, run_program, started

FUNCTION = """
import os, sys, time
def choose(position):
    assert set(position.stock) <= {"??"}
    legal = position.legal_moves
    return ANSWER if not position.stock else legal[0]
"""
PROGRAM = """
import json, os, sys, time
for line in sys.stdin:
    state = json.loads(line)
    assert state["seed"] is None and set(state["stock"]) <= {"??"}
    legal = state["legal"]
    if legal:
        print((ANSWER if not state["stock"] else legal[0]) or "resign", flush=True)
"""
BAD = {
    "'Kh-Kh'": ("forfeit", "refused"),
    "'solve'": ("forfeit", "not a move"),
    "time.sleep(60)": ("forfeit", "no move within"),
    "1 / 0": ("forfeit", "ZeroDivisionError"),
    "print('x' * 10**7, 'bye', sep=chr(10), file=sys.stderr, flush=True) or os._exit(3)": (
        "forfeit",
        "status 3; its last words: bye",
    ),
    "[print('y' * 9999, end='') for _ in iter(int, 1) if print('y' * 9999, end='')]": (
        "forfeit",
        "",
    ),
    "None": ("resigned", ""),
}


def bot(kind, answer):
    put("mine.py", kind.replace("ANSWER", answer))
    return "mine:choose" if kind is FUNCTION else f"'{sys.executable} mine.py'"


@pytest.mark.parametrize("kind", [FUNCTION, PROGRAM], ids=["function", "program"])
@pytest.mark.parametrize("answer", BAD, ids=range(len(BAD)))
def test_a_bad_bot_spoils_only_its_own_games(scorpion, kind, answer):
    put("a.sco", record_text() * 2)
    rows = scorpion(
        f"arena {bot(kind, answer)} first --deals a.sco --move-time 0.7 --jobs 1 --json"
    ).objects
    outcome, words = BAD[answer]
    assert [row["outcome"] for row in rows[:4]] == [outcome, "lost"] * 2
    assert words in (rows[0]["reason"] or "")
    assert rows[0]["moves_made"] == rows[2]["moves_made"] > 0


@pytest.mark.parametrize(
    "name", ["no-such-program", "nothing:choose", "mine:other", "missing.py:choose", "'a \"b'"]
)
def test_a_bot_that_cannot_be_started_is_a_wrong_call(scorpion, name):
    bot(FUNCTION, "None")
    assert (
        "cannot be started"
        in scorpion(f"arena {name} --seeds 1..2 --jobs 1 --record a.sco", status=2).err
    )
    assert not os.path.exists("a.sco")


def test_too_many_moves_is_a_forfeit(scorpion):
    row = scorpion("arena first --seeds 5..5 --max-moves 3 --json").objects[0]
    assert (row["outcome"], row["moves_made"]) == ("forfeit", 3)


def test_the_results_do_not_depend_on_the_jobs_and_the_record_has_every_game(scorpion):
    call = "arena first careless greedy --seeds 1..100 --winnable --json"
    alone = scorpion(f"{call} --jobs 1 --record a.sco")
    assert run_program([SCORPION, *call.split(), "--jobs", "3"]) == alone
    games = [
        (row["header"]["player"], row["seed"], row["status"], row["score"])
        for row in scorpion("games a.sco --json").objects
    ]
    assert games == [
        (row["bot"], row["seed"], row["outcome"], row["score"]) for row in alone.objects[:-3]
    ]
    assert games[0][1] == "5"


def test_the_table(scorpion, golden):
    out = scorpion("arena first greedy --seeds 1..300 --winnable --jobs 1").out
    assert re.sub(r"(?m)\d+\.\d\d$", "TIME", out) == golden


def is_alive(pid):
    with suppress(FileNotFoundError):
        return Path(f"/proc/{pid}/stat").read_text("ascii").split()[2] != "Z"
    return False


@pytest.mark.skipif(not os.path.exists("/proc/self"), reason="processes cannot be looked at")
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("kind", [FUNCTION, PROGRAM], ids=["function", "program"])
def test_no_child_outlives_ctrl_c(kind, jobs):
    name = bot(kind, "os.mkdir(f'pid{os.getpid()}') or time.sleep(60)")
    with started(f"arena {name} --seeds 42..99 --jobs {jobs} --move-time 60") as process:
        deadline = time.monotonic() + PATIENCE
        while not list(Path().glob("pid*")) and time.monotonic() < deadline:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=PATIENCE)[1], process.returncode) == (b"", 130)
    pids = [path.name[3:] for path in Path().glob("pid*")]
    while any(map(is_alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert pids
    assert not any(map(is_alive, pids))


@pytest.mark.parametrize(
    "call",
    [
        "arena first --deals in/a.sco --record in/a.sco",
        "arena first --deals in --record in/new.sco",
        "arena first --record -",
        "survey in -o in/a.sco",
        "survey -o -",
    ],
)
def test_the_output_is_a_file_apart_from_the_deals(scorpion, call):
    os.mkdir("in")
    put("in/a.sco", record_text([]))
    assert "bad-call" in scorpion(f"{call} --force", status=2).err
    assert (os.listdir("in"), Path("in/a.sco").read_text("utf-8")) == (["a.sco"], record_text([]))
    assert not Path("-").exists()


def test_a_row_says_which_file_its_deal_is_from(scorpion):
    put("a.sco", record_text([]))
    row = scorpion("arena first --deals a.sco --json --jobs 1").objects[0]
    assert (row["file"], row["game"]) == ("a.sco", 1)


def test_a_function_forfeits_in_the_language_asked_for(scorpion):
    put("bad.py", "def choose(position): return 'Kh-1'")
    row = scorpion("arena bad.py:choose --seeds 1..1 --json --lang ru").objects[0]
    assert row["reason"].startswith("его ход отклонён")


def test_an_undecided_deal_is_not_skipped_in_silence(scorpion, monkeypatch):
    monkeypatch.setattr("scorpion_cli.batch.arena.MAX_NODES", 1)
    assert "deal 5 is skipped" in scorpion("arena first --seeds 5..5 --winnable").err
