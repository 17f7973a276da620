"""The real program, on pipes."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).parent.parent
EXAMPLES = PROJECT / "examples"
BIN = Path(sys.executable).parent
SCORPION = str(BIN / "scorpion")
ON_PATH = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
PATIENCE = 30  # seconds: only a program that hangs takes this long


class Outcome(NamedTuple):
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def last(self):
        return self.objects[-1]


def run_program(command, stdin=b"", status=0, env=None, **options):
    """Runs any program, with the `scorpion` and `python` under test first on its path."""
    done = subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        env=os.environ | ON_PATH | (env or {}),
        timeout=PATIENCE,
        **options,
    )
    outcome = Outcome(done.stdout.decode(), done.stderr.decode())
    assert done.returncode == status, outcome
    return outcome


@contextmanager
def started(arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([SCORPION, *shlex.split(arguments)], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, line=None):
    """One line to `play --json`, and the one object that answers it."""
    if line is not None:
        process.stdin.write(f"{line}\n".encode())
        process.stdin.flush()
    return json.loads(process.stdout.readline())
