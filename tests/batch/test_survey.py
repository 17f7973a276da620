import json
import os
import re
import signal
import subprocess
import sys
from itertools import count, islice
from pathlib import Path
from threading import Thread

import pytest

from scorpion_cli import __version__
from scorpion_cli.batch.intervals import chance_of_a_split, interval
from scorpion_cli.batch.workers import processes, spread, usable_jobs
from tests.games import LOSS, WIN, played, put, record_text
from tests.programs import EXAMPLES, PATIENCE, SCORPION, run_program, started


def test_wilsons_interval():
    assert interval(10, 0, 100) == pytest.approx((0.05523, 0.17437), abs=1e-5)
    assert interval(0, 0, 10) == pytest.approx((0, 0.27753), abs=1e-5)
    assert interval(10, 0, 10)[1] == 1


def test_undecided_deals_may_fall_either_way():
    assert interval(10, 5, 100) == (interval(10, 0, 100)[0], interval(15, 0, 100)[1])


def test_the_sign_test():
    assert [chance_of_a_split(*pair) for pair in ((0, 0), (5, 5), (0, 6), (9, 1))] == pytest.approx(
        [1, 1, 1 / 32, 22 / 1024]
    )


def test_work_is_streamed_with_few_chunks_under_way():
    items = count()
    with processes(2) as pool:
        assert list(islice(spread(list, items, pool), 3)) == [0, 1, 2]
    assert next(items) < 100


def test_the_default_jobs_are_the_cores_that_may_be_used(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3), raising=False)
    assert (usable_jobs(None), usable_jobs(99)) == (3, 99)
    with monkeypatch.context() as windows:
        windows.setattr(os, "name", "nt")
        assert usable_jobs(99) == 61


def started_after(code, call):
    main = "from scorpion_cli.commands.app import main; main()"
    return [sys.executable, "-c", f"{code}\n{main}", *call.split()]


def test_a_thread_that_cannot_start_is_a_clear_error():
    code = "def fail(self): raise RuntimeError('no new thread')\n"
    code += "import threading; threading.Thread.start = fail"
    err = run_program(started_after(code, "survey --jobs 2"), status=2).err
    assert ("could not be started" in err, "Traceback" in err) == (True, False)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_ctrl_c_is_quiet_and_still_gives_the_summary(method):
    code = f"import multiprocessing; multiprocessing.set_start_method('{method}')"
    command = started_after(code, "survey --seeds 1..9999999 --jobs 4 --json")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, bufsize=0, start_new_session=True) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err, "summary" in json.loads(out.splitlines()[-1])) == (
        130,
        b"",
        True,
    )


def test_a_survey_of_files_with_grades(scorpion):
    games = (
        record_text(LOSS)
        + record_text(header="variant: easy\n")
        + record_text(["deal"])
        + played(WIN[:50], 5).position.line
    )
    rows = scorpion("survey - --grade --json --jobs 1", games, status=1).objects
    found = [(row["game"], row.get("verdict"), row.get("ease") is None) for row in rows[:-1]]
    assert sorted(found) == [
        (1, "unwinnable", True),
        (2, "winnable", False),
        (3, None, True),
        (4, "winnable", False),
    ]
    assert re.search(
        r"gentle +1\nmedium +0", scorpion("survey - --grade", played(WIN[:50], 5).position.line).out
    )


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize("kept", [0, 5, 300, None])
def test_a_survey_is_resumed_to_the_same_file(scorpion, name, kept):
    call = f"survey --seeds {10**19}..{10**19 + 30} --grade --jobs 1 -o {name}"
    summary, whole = scorpion(call).out, Path(name).read_bytes()
    put(name, whole[:kept])
    assert (scorpion(f"{call} --resume").out, Path(name).read_bytes()) == (summary, whole)


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize(
    "other", ["--variant hard", "--seeds 2..9", "--seeds 1..3", "--grade", "--max-nodes 2"]
)
def test_a_file_from_another_survey_is_left_alone(scorpion, name, other):
    scorpion(f"survey --seeds 1..9 --jobs 1 -o {name}")
    path = put(name, before := Path(name).read_bytes()[:-4])
    assert (
        "not from this survey"
        in scorpion(f"survey --seeds 1..9 -o {name} --resume {other}", status=2).err
    )
    scorpion(f"survey --seeds 1..9 -o {name}", status=2)
    assert path.read_bytes() == before


def test_the_summary(scorpion):
    *deals, last = scorpion("survey --seeds 1..60 --json --jobs 1").objects
    assert [deal["seed"] for deal in deals] == [str(seed) for seed in range(1, 61)]
    low, high = interval(6, 0, 60)
    counts = {"deals": 60, "winnable": 6, "unwinnable": 54, "unknown": 0}
    assert last == {"summary": counts | {"low": low, "high": high}}


def test_an_undecided_deal_is_status_4(scorpion):
    out = scorpion("survey --seeds 5..5 --max-nodes 1", status=4).out
    assert "0 winnable, 0 unwinnable, 1 unknown" in out


def test_processes_give_the_same_survey(scorpion):
    shared = run_program([SCORPION, "survey", "--seeds", "1..90", "--json", "--jobs", "3"])
    assert shared == scorpion("survey --seeds 1..90 --json --jobs 1")


@pytest.fixture
def cluster(request):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    options |= getattr(request, "param", {})
    with distributed.LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as made:
        yield made


def test_a_cluster_gives_the_same_survey_and_arena_and_refuses_another_version(
    scorpion, cluster, monkeypatch
):
    for call in (
        "survey --seeds 1..90 --json",
        f"arena first {EXAMPLES}/function_bot.py:choose --seeds 1..6 --json",
    ):
        there, here = (
            re.sub(r'"ms_a_move": [0-9.]+', "", scorpion(f"{call} {where}").out)
            for where in (f"--scheduler {cluster.scheduler_address}", "--jobs 1")
        )
        assert there == here
    monkeypatch.setattr("scorpion_cli.batch.cluster.__version__", "0.9")
    outcome = scorpion(f"survey --json --scheduler {cluster.scheduler_address}", status=2)
    assert len(outcome.objects) == 1
    assert f"a worker has scorpion {__version__}, and this is 0.9" in outcome.out


@pytest.mark.parametrize(
    "cluster", [{"n_workers": 0, "processes": False}], ids=["in this process"], indirect=True
)
def test_with_no_worker_it_waits_for_one_but_not_for_ever(scorpion, cluster, monkeypatch):
    call = f"survey --seeds 1..9 --scheduler {cluster.scheduler_address}"
    with monkeypatch.context() as hasty:
        hasty.setattr("scorpion_cli.batch.cluster.WAIT_SECONDS", 0)
        assert "has had no worker" in scorpion(call, status=2).err
    with started(call) as process:
        assert b"waiting up to 60 s" in process.stderr.readline()
        cluster.scale(1)
        assert process.communicate(timeout=PATIENCE)[0].startswith(b"9 deals")


def test_when_the_scheduler_goes_the_rows_so_far_are_kept(cluster):
    with started(
        f"survey --seeds 1..9999999 -o a.jsonl --json --scheduler {cluster.scheduler_address}",
        bufsize=0,
    ) as process:
        process.stdout.readline()
        closing = Thread(target=cluster.close)
        closing.start()
        out, err = process.communicate(timeout=2 * PATIENCE)
        closing.join()
    assert (process.returncode, b"Traceback" in err) == (2, False)
    assert "failed" in json.loads(out.splitlines()[-1])["error"]["message"]
    assert len(Path("a.jsonl").read_bytes().splitlines()) == len(out.splitlines())


def test_without_dask_the_extra_is_named(scorpion, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in scorpion("survey --scheduler 127.0.0.1:1", status=2).err


def test_seeds_takes_a_list(scorpion):
    *rows, last = scorpion("survey --seeds 37,1..2,#5 --json --jobs 1").objects
    assert ([row["seed"] for row in rows], last["summary"]["deals"]) == (["37", "1", "2", "5"], 4)
    assert scorpion("survey --seeds 5,37").out.startswith("2 deals\n")


@pytest.mark.parametrize("rows", ["rows.jsonl", "rows.csv"])
def test_a_row_is_held_to_its_position(scorpion, rows):
    put("a.sco", scorpion("export --seed 5 --format line").out)
    scorpion(f"survey a.sco -o {rows} --jobs 1")
    put("a.sco", scorpion("export --seed 1 --format line").out)
    assert "not from this" in scorpion(f"survey a.sco -o {rows} --resume", status=2).err


@pytest.mark.parametrize("rows", ["rows.jsonl", "rows.csv"])
def test_rows_with_odd_file_names_are_resumed_from_any_byte(scorpion, rows):
    for name in (b'a\n"b"\r\n.sco', b"\xff.sco"):
        put(f"in/{os.fsdecode(name)}", "seed: 1")
    scorpion(f"survey in -o {rows} --jobs 1")
    whole = Path(rows).read_bytes()
    for end in {*range(0, len(whole), 37), *(n + 1 for n, byte in enumerate(whole) if byte == 10)}:
        put(rows, whole[:end])
        scorpion(f"survey in -o {rows} --jobs 1 --resume")
        assert Path(rows).read_bytes() == whole


@pytest.mark.parametrize(("flags", "start"), [("-o -", '{"seed"'), ("--format csv", "seed,")])
def test_rows_on_standard_output_leave_the_summary_to_standard_error(scorpion, flags, start):
    out, err = scorpion(f"survey --seeds 5 {flags}")
    assert (out.startswith(start), "1 winnable" in out, "1 winnable" in err) == (True, False, True)
