"""Timing whole programs."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

SCORPION = str(Path(sys.executable).with_name("scorpion"))
# A user's Python keeps its bytecode and buffers its output.
ENV = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


def seconds(command, statuses=(0,)):
    start = time.perf_counter()
    done = subprocess.run(command, env=ENV, stdout=subprocess.DEVNULL)
    assert done.returncode in statuses, command
    return time.perf_counter() - start


def median_seconds(commands, rounds):
    """The commands take turns, so that a busy moment of the machine falls on all of them."""
    times = [[seconds(command) for command in commands] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def peak_megabytes(command):
    """Measured from a small parent: a child's peak starts at the size of what forked it."""
    script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script, *command], env=ENV))
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)
