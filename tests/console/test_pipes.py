"""What only a real pipe can show."""

import os
import signal
import sys
import time
from types import SimpleNamespace

import pytest

from scorpion_cli.console import output
from tests.games import LOSS, put, record_text
from tests.programs import PATIENCE, SCORPION, ask, run_program, started


def test_a_program_can_hold_a_conversation():
    with started("play --seed 42 --json --keep-going") as process:
        assert ask(process)["moves_made"] == 0
        assert ask(process, "oops")["error"]["code"] == "bad-move"
        assert ask(process, "2d")["last_move"] == "2d-7"
        process.stdin.close()
        assert process.wait() == 1


@pytest.mark.parametrize(
    "call", ["replay a.sco", "deal --count 9999", "survey --seeds 1..999999 --json --jobs 2"]
)
def test_a_reader_that_goes_away_ends_the_run_in_silence(call):
    put("a.sco", record_text(LOSS) * 500)
    with started(call) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_stops_a_search(jobs):
    with started(f"survey --seeds 1..999999 --json --jobs {jobs}") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        # The pipe closes only when every worker has gone.
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("call", ["export --seed 1", "--help"])
def test_output_to_a_full_disk_is_a_clear_error(call):
    err = run_program(["sh", "-c", f"scorpion {call} > /dev/full"], status=2).err
    assert err.endswith("no space left on device [bad-call]\n")


def test_input_and_output_are_utf8_in_any_locale():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    outcome = run_program([SCORPION, "fmt", "-"], "seed: 42\n2♦ # ход".encode(), env=env)
    assert outcome.out.endswith("2d-7  # ход\n")


def test_a_piped_replay_loads_only_what_it_needs():
    command = [sys.executable, "-X", "importtime", "-m", "scorpion_cli", "replay", "-"]
    report = run_program(command, record_text(LOSS).encode()).err
    loaded = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "typer" in loaded
    slow = {"rich", "prompt_toolkit", "yaml", "platformdirs", "scorpion_cli.solver.packed.search"}
    assert loaded.isdisjoint(slow)


def test_ctrl_c_stops_one_long_search():
    # The first game is answered at once, and the second would take many minutes.
    put("a.sco", record_text() + record_text(seed=6183, header="variant: easy\n"))
    with started("solve a.sco --json --max-nodes 900000000") as process:
        process.stdout.readline()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert (*process.communicate(timeout=PATIENCE), process.returncode) == (b"", b"", 130)


def test_on_windows_nul_is_no_terminal(monkeypatch):
    """It says that it is one, and only a console has a mode."""
    kernel = SimpleNamespace(GetConsoleMode=lambda handle, mode: handle.value == 1)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr(output, "sys", SimpleNamespace(platform="win32"))
    console, nul = (SimpleNamespace(isatty=lambda: True, fileno=n.__int__) for n in (1, 2))
    assert (output.is_terminal(console), output.is_terminal(nul)) == (True, False)
