"""Workers behave alike under each start method, whichever one a Python takes by default."""

import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from notation.language import Language, _, speaking
from scorpion_cli.batch.workers import Pool, spread
from tests.games import put
from tests.programs import PATIENCE, run_program
from tests.samples import some

# The fork server comes first, since most can go wrong with it.
METHODS = [
    m for m in ("forkserver", "spawn", "fork") if m in multiprocessing.get_all_start_methods()
]
LAUNCHER = """
import multiprocessing, sys
from scorpion_cli.commands.app import main
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    main()
"""


@pytest.fixture(params=some(METHODS))
def command(request):
    """Like the installed script, it lies outside the current folder."""
    os.mkdir("bin")
    return [sys.executable, str(put("bin/launcher.py", LAUNCHER)), request.param]


def test_workers_import_nothing_from_the_current_folder(scorpion, command):
    for name in ("select", "signal", "random"):
        put(f"{name}.py", "raise SystemExit('a module of the user was imported')")
    call = "survey --seeds 1..20 --json --jobs"
    assert run_program([*command, *call.split(), "2"]) == scorpion(f"{call} 1")


def test_a_worker_words_its_messages_in_the_language_of_the_user(command):
    call = "arena first --seeds 5..6 --max-moves 1 --jobs 2 --json --lang ru"
    reason = run_program([*command, *call.split()]).objects[0]["reason"]
    assert reason.startswith("партия")


def test_a_bot_gets_the_environment_of_the_user_from_a_worker(command):
    put(
        "bot.py",
        "import os\nexit(f\"{os.getenv('PYTHONSAFEPATH')} {os.environ['PYTHONWARNINGS']}\")",
    )
    call = ["arena", f"{sys.executable} bot.py", *"--seeds 1..2 --jobs 2 --json".split()]
    rows = run_program([*command, *call], env={"PYTHONWARNINGS": "once"}).objects
    assert rows[0]["reason"].endswith("its last words: None once")


@pytest.mark.skipif(os.name == "nt", reason="Windows has neither these signals nor groups")
@pytest.mark.parametrize(
    ("name", "to_group"),
    [("SIGHUP", False), ("SIGHUP", True), ("SIGTERM", True), ("SIGINT", True), ("SIGKILL", False)],
)
def test_a_signal_ends_the_workers_quietly(command, name, to_group, tmp_path_factory):
    number, temporary = signal.Signals[name], tmp_path_factory.mktemp("t")
    with subprocess.Popen(
        [*command, *"survey --seeds 1..9999999 --jobs 2 --json".split()],
        bufsize=0,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(temporary)},
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        os.kill(-process.pid if to_group else process.pid, number)
        out, err = process.communicate(timeout=PATIENCE)  # the workers hold these pipes too
    assert (process.returncode, err) == (130 if name == "SIGINT" else -number, b"")
    if name != "SIGKILL":
        assert b"summary" in out.splitlines()[-1]
        assert list(temporary.iterdir()) == []


def test_two_tasks_on_threads_of_one_worker_each_keep_their_language():
    both_have_begun = Barrier(2)

    def work(chunk):
        both_have_begun.wait(PATIENCE)
        return [_("resigned")]

    def run_in(code):
        with speaking(Language(code)):
            return next(spread(work, [1], pool))

    with ThreadPoolExecutor(2) as worker, ThreadPoolExecutor(2) as users:
        pool = Pool(lambda: 1, lambda task: worker.submit(task).result)
        english, russian = users.map(run_in, ["en", "ru"])
    assert (english, russian.isascii()) == ("resigned", False)
