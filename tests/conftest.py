import gc
import io
import shlex
import signal
import sys
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from notation import language
from scorpion_cli.commands.app import build_app, run
from tests.programs import Outcome
from tests.samples import SMALL_BUDGET, scaled

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=scaled(100),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
build_app()  # the help is worded as it loads, and must not be in the language of the first test
gc.set_threshold(50_000)  # as the program does
# Under `&` or `nohup` these are ignored, and the programs that the tests stop would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so no collection need look at them


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def golden(snapshot):
    return snapshot.use_extension(TextFile)


@pytest.fixture(autouse=True)
def away_from_home(tmp_path, monkeypatch):
    """Each test has a folder of its own, and none of the settings of whoever runs it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCORPION_HOME", str(tmp_path / "home"))
    language.set_language("en")
    random = Random(1)
    monkeypatch.setattr("scorpion_cli.advice.dealing.SystemRandom", lambda: random)
    monkeypatch.setenv("LANG", "C.UTF-8")
    # PYTHONUNBUFFERED would hide a missing flush.
    for name in ("PYTHONUNBUFFERED", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    for name in (
        "LC_ALL",
        "LC_MESSAGES",
        "LC_CTYPE",
        "SCORPION_LANG",
        "LANGUAGE",
        "PYTHONDONTWRITEBYTECODE",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def scorpion(monkeypatch, capsys):
    """Runs a command line in this process, and checks its exit status: one, a few, or any."""

    def call(arguments, stdin="", status=0):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        ended_with = run(shlex.split(arguments))
        outcome = Outcome(*capsys.readouterr())
        allowed = status if isinstance(status, tuple) else (status,)
        assert status is None or ended_with in allowed, outcome
        return outcome

    return call


@pytest.fixture
def terminal():
    from tests.terminals import Terminal  # Windows has no pty

    opened = []

    def start(arguments, **settings):
        opened.append(Terminal(arguments, **settings))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def set_budget(monkeypatch):
    """Gives the commands another budget. A function of the library is passed one instead."""
    return lambda budget: monkeypatch.setattr("scorpion_cli.advice.budget._usual", budget)


@pytest.fixture
def small_samples(set_budget):
    set_budget(SMALL_BUDGET)
