"""Files that others write too, and files that are no plain files."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from notation import read_games
from scorpion_cli.storage.failures import ChangedError
from scorpion_cli.storage.files import write_texts
from tests.games import LOSS, put, read_one, record_text, written
from tests.programs import PATIENCE, SCORPION, ask, run_program, started

THEIRS = record_text(["9h-1  # theirs"], 5)
MESSY = "seed: 42\n2d"
KOI8 = record_text(LOSS[:1], header="notes: вечерняя партия\n").encode("koi8-r")


def moves_in(name):
    return [written(record.moves) for record in read_games(name)]


def append(name, text=THEIRS):
    with open(name, "a", encoding="utf-8") as file:
        file.write(text)


def finish(process):
    return process.communicate(timeout=PATIENCE)[1].decode()


@pytest.mark.parametrize("line", ["5d-2", "undo", "new 7", "restart"])
def test_after_an_append_from_outside_the_record_goes_on_beside_it(line):
    with started("play --seed 42 --json --record a.sco") as process:
        for each in (None, "new 42", "2d-7"):
            ask(process, each)
        append("a.sco")
        before = Path("a.sco").read_bytes()
        state = ask(process, line)
        assert "goes on in a-2.sco" in finish(process)
    assert Path("a.sco").read_bytes() == before
    assert len(moves_in("a-2.sco")) == state["game"]
    assert len(moves_in("a-2.sco")[-1]) == state["moves_made"]


@pytest.mark.parametrize("call", ["a.sco --record a.sco", "--seed 42 --record a.sco --force"])
def test_two_recorders_keep_both_games(scorpion, call):
    put("a.sco", record_text())
    with started(f"play {call} --json") as first:
        ask(first)
        ask(first, "2d-7")
        scorpion(f"play {call}", "3h-6")
        finish(first)
    kept = [game for path in Path().glob("*.sco") for game in moves_in(path)]
    assert sorted(game[-1] for game in kept) == (["2d-7", "3h-6"] if "force" in call else ["3h-6"])


def test_recorders_that_race_lose_nothing(scorpion):
    put("a.sco", record_text())
    with ExitStack() as stack:
        racers = [stack.enter_context(started("play a.sco --record a.sco --json")) for _ in "abc"]
        for racer in racers:
            ask(racer)
        for number, racer in enumerate(racers):
            racer.stdin.write(b"2d-7 undo " * 20 + b"2d-7 # of %d\n" % number)
        for racer in racers:
            racer.stdin.flush()
        for racer in racers:
            finish(racer)
    scorpion("validate .")
    notes = [c.text for path in Path().glob("*.sco") for r in read_games(path) for c in r.comments]
    assert sorted(notes) == [" of 0", " of 1", " of 2"]


def test_a_file_that_appears_meanwhile_is_not_replaced():
    def texts():
        put("a.sco", "theirs")
        yield "ours"

    with pytest.raises(ChangedError):
        write_texts("a.sco", texts(), None)
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("a.sco", b"theirs")]


def test_a_file_that_changes_under_fmt_is_left_alone(scorpion, monkeypatch):
    path = put("a.sco", MESSY + "\n")
    monkeypatch.setattr(os, "fsync", lambda _: append("a.sco"))
    assert "changed by another program" in scorpion("fmt a.sco", status=2).err
    assert path.read_bytes().decode() == f"{MESSY}\n{THEIRS}"


@pytest.mark.parametrize(
    ("call", "typed"),
    [
        ("play k.sco --record k.sco", "5d-2"),
        ("play k.sco --record ./k.sco --force", "5d-2"),
        ("play k.sco --force", "save k.sco"),
        ("export k.sco -o k.sco --force", ""),
    ],
)
def test_a_code_page_that_is_not_named_is_never_rewritten(scorpion, call, typed):
    path = put("k.sco", KOI8)
    assert "--encoding" in scorpion(call, typed, status=1).err
    assert path.read_bytes() == KOI8


def test_a_code_page_that_is_named_is_rewritten(scorpion):
    path = put("k.sco", KOI8)
    scorpion("play k.sco --record k.sco --encoding koi8-r", "5d-2")
    assert read_one(path.read_bytes()).header == {"notes": "вечерняя партия"}


@pytest.mark.parametrize("call", ["fmt a.sco", "play a.sco --record a.sco"])
@pytest.mark.parametrize("padding", ["", " " * 200], ids=["grows", "shrinks"])
def test_a_file_with_two_names_keeps_both(scorpion, call, padding):
    os.link(put("a.sco", MESSY + padding), "b.sco")
    scorpion(call, "5d-2")
    assert b"---\n2d-7\n" in Path("b.sco").read_bytes() == Path("a.sco").read_bytes()
    assert sorted(os.listdir()) == ["a.sco", "b.sco"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_a_rewrite_keeps_the_owner(scorpion):
    os.chown(put("a.sco", MESSY), 1234, 5678)
    scorpion("fmt a.sco")
    assert os.stat("a.sco")[4:6] == (1234, 5678)


def test_a_rewrite_keeps_extended_attributes(scorpion):
    try:
        os.setxattr(put("a.sco", MESSY), "user.tag", b"best")
    except (OSError, AttributeError):
        pytest.skip("this disk has no extended attributes")
    scorpion("fmt a.sco")
    assert (os.getxattr("a.sco", "user.tag"), moves_in("a.sco")) == (b"best", [["2d-7"]])


@pytest.mark.parametrize(
    "call",
    [
        "deal --seed 1 -o /dev/stdout --force",
        "deal --seed 1 -o /dev/fd/1",
        "play --seed 1 --record /dev/fd/3 3>&1 >/dev/null",
    ],
)
def test_a_log_behind_a_device_is_added_to(call):
    log = put("log", "earlier\n")
    run_program(["sh", "-c", f"(scorpion {call}; echo later) >> log"])
    lines = log.read_text("utf-8").splitlines()
    assert (*lines[:2], lines[-1]) == ("earlier", "scorpion: 2", "later")


@pytest.mark.parametrize("closed", ["<&-", "0>/dev/null"])
def test_nothing_is_overwritten_by_a_game_that_cannot_start(closed):
    path = put("old.sco", THEIRS)
    run_program(["sh", "-c", f"scorpion play --seed 1 --record old.sco --force {closed}"], status=2)
    assert path.read_bytes().decode() == THEIRS


@pytest.mark.parametrize("sign", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_draft_behind(sign):
    with started("deal --seed 1 --count 99999999 -o a.yaml") as process:
        deadline = time.monotonic() + PATIENCE
        while not os.listdir() and time.monotonic() < deadline:
            time.sleep(0.01)
        process.send_signal(sign)
        assert (finish(process), process.returncode, os.listdir()) == ("", -sign, [])


def test_a_record_is_sent_through_a_named_pipe(scorpion):
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        scorpion("play --seed 42 --record pipe", "2d 5d undo\nnew 5\n9h-1")
        put("heard.sco", reader.communicate(timeout=PATIENCE)[0])
    assert moves_in("heard.sco") == [["2d-7"], ["9h-1"]]


@pytest.mark.parametrize(
    "line",
    [
        "scorpion fmt /dev/stdin < a",
        "cat a | scorpion fmt /dev/stdin",
        "cat a > p & scorpion fmt p",
    ],
)
def test_fmt_of_a_pipe_goes_to_standard_output(line):
    os.mkfifo("p")
    path = put("a", MESSY)
    assert run_program(["sh", "-c", line]).out.endswith("---\n2d-7\n")
    assert path.read_bytes().decode() == MESSY


@pytest.mark.parametrize("call", ["fmt pipe", "play --seed 1 --record pipe"])
def test_a_named_pipe_with_nobody_at_the_other_end_is_a_wrong_call(scorpion, call):
    os.mkfifo("pipe")
    assert "no program" in scorpion(call, status=2).err


def test_a_save_that_found_nobody_at_a_pipe_does_not_keep_it_open(scorpion):
    os.mkfifo("pipe")
    assert "no program" in scorpion("play --seed 42", "save pipe", status=1).err
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        try:
            scorpion("play --seed 42", "2d\nsave pipe")
            assert reader.communicate(timeout=PATIENCE)[0].endswith(b"2d-7\n")
        finally:
            reader.kill()


@pytest.mark.parametrize("call", ["validate home", "fmt home", "stats", "replay @1"])
def test_a_pipe_in_a_folder_is_passed_over(call):
    put("home/a.sco", THEIRS)
    os.mkfifo("home/b.sco")
    assert "b.sco is passed over" in run_program([SCORPION, *call.split()]).err


def test_folders_may_be_deeper_than_pythons_stack(scorpion):
    deep = "/".join("d" * 1200)
    run_program(["mkdir", "-p", deep])
    try:
        put(f"{deep}/a.sco", THEIRS)
        assert scorpion("validate d").out.startswith("1 game")
    finally:
        run_program(["rm", "-r", "d"])
