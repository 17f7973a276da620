"""The last commit beside the release. Both are installed from the project's history."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import median_seconds
from benchmarks.reading import write_scorpion_games

RELEASE = "0a02de8"
PROJECT = Path(__file__).parent.parent


@cache
def installed(commit):
    """Each is installed alike, since an editable install starts more slowly."""
    folder = PROJECT / ".venv" / f"installed-{commit}"
    if not (folder / "bin" / "scorpion").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = [folder / "bin" / "pip", "install", "--quiet", f"git+{PROJECT.as_uri()}@{commit}"]
        subprocess.run(install, check=True, stdout=sys.stderr)
    return folder / "bin" / "scorpion"


def now_and_then():
    head = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], cwd=PROJECT, text=True)
    return installed(head.strip()), installed(RELEASE)


def run():
    programs = now_and_then()
    rows = []
    with TemporaryDirectory() as folder:
        games = Path(folder, "games.sco")
        moves = write_scorpion_games(games, 10_000)
        for what, arguments, rounds in [
            ("piped `replay`", ["replay", PROJECT / "examples" / "won.sco"], 60),
            (f"`validate`, 10,000 games of {moves // 10_000} moves", ["validate", games], 9),
        ]:
            now, then = median_seconds([[program, *arguments] for program in programs], rounds)
            rows.append(row(what, now, then))
    return rows


def row(what, now, then):
    return what, f"{now:.3g} s", f"release {RELEASE}: {then:.3g} s", f"{now / then:.2f}"
