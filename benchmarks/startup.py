"""A piped replay of one game, beside bare Python and an empty Typer command."""

import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import SCORPION, median_seconds, seconds

GAME = str(Path(__file__).parent.parent / "examples" / "won.sco")
EMPTY = "import typer, yaml; typer.run(lambda: None)"


def run():
    with TemporaryDirectory() as folder:
        venv.create(folder, symlinks=True)  # in the project's, the editable install slows a start
        commands = [
            [SCORPION, "replay", GAME],
            [Path(folder, "bin", "python"), "-c", "pass"],
            [sys.executable, "-c", EMPTY],
        ]
        seconds(commands[0])  # writes the bytecode
        replay, bare, empty = median_seconds(commands, 40)
    ours = f"{replay * 1000:.0f} ms"
    return [
        ("piped `replay`", ours, f"bare Python: {bare * 1000:.0f} ms", f"{replay / bare:.1f}"),
        (
            "piped `replay`",
            ours,
            f"an empty command on Typer and PyYAML: {empty * 1000:.0f} ms",
            f"{replay / empty:.2f}",
        ),
    ]
