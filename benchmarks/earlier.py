"""The last commit beside an earlier one, `$BESIDE`. Both are installed from the history."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import median_seconds, peak_megabytes
from benchmarks.reading import write_scorpion_games
from benchmarks.recording import LOSS

PROJECT = Path(__file__).parent.parent


@cache
def installed(name):
    """Each is installed alike, since an editable install starts more slowly."""
    commit = subprocess.check_output(["git", "rev-parse", name], cwd=PROJECT, text=True).strip()
    folder = PROJECT / ".venv" / f"installed-{commit}"
    if not (folder / "bin" / "scorpion").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = [folder / "bin" / "pip", "install", "--quiet", f"git+{PROJECT.as_uri()}@{commit}"]
        subprocess.run(install, check=True, stdout=sys.stderr)
    return folder / "bin" / "scorpion"


def earlier():
    return os.environ.get("BESIDE", "HEAD~1")


def now_and_then():
    return installed("HEAD"), installed(earlier())


def run():
    with TemporaryDirectory() as folder:
        games, typed = Path(folder, "games.sco"), Path(folder, "typed.txt")
        moves = write_scorpion_games(games, 10_000)
        typed.write_text(f"{LOSS} new 42\n".replace(" ", "\n", 14) * 1000, encoding="utf-8")
        record = f"play --seed 42 --force --record {folder}/record.sco"
        for what, shell, rounds in [
            ("piped `replay`", f"exec $0 replay {PROJECT}/examples/won.sco", 60),
            (
                f"`validate`, 10,000 games of {moves // 10_000} moves",
                f"exec $0 validate {games}",
                9,
            ),
            ("piped `play --record`, 1,000 games", f"cat {typed} | $0 {record}", 5),
        ]:
            commands = [["sh", "-c", shell, program] for program in now_and_then()]
            yield row(what, *median_seconds(commands, rounds))
            yield row(f"{what}: memory", *map(peak_megabytes, commands), unit="MB")


def row(what, now, then, unit="s"):
    return what, f"{now:.3g} {unit}", f"{earlier()}: {then:.3g} {unit}", f"{now / then:.2f}"
