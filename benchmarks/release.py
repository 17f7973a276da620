"""Today's commands beside those of the release, which is installed from the project's history."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import SCORPION, median_seconds
from benchmarks.reading import write_scorpion_games

RELEASE = "968a65c"
PROJECT = Path(__file__).parent.parent


def installed_release():
    folder = PROJECT / ".venv" / f"release-{RELEASE}"
    if not (folder / "bin" / "scorpion").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = [
            folder / "bin" / "pip",
            "install",
            "--quiet",
            f"git+{PROJECT.as_uri()}@{RELEASE}",
        ]
        subprocess.run(install, check=True, stdout=sys.stderr)
    return folder / "bin" / "scorpion"


def run():
    programs = SCORPION, installed_release()
    rows = []
    with TemporaryDirectory() as folder:
        games = Path(folder, "games.sco")
        moves = write_scorpion_games(games, 10_000)
        for what, arguments, count, unit in [
            ("`validate`, 10,000 games", ["validate", games], moves, "moves/s"),
            (
                "`survey`, 10,000 deals, one job",
                ["survey", "--seeds=1..10000", "--jobs=1"],
                10_000,
                "deals/s",
            ),
            (
                "the same, 60 deals of `easy` with `anytime`",
                ["survey", "--seeds=1..60", "--jobs=1", "--variant=easy", "--stock-rule=anytime"],
                60,
                "deals/s",
            ),
        ]:
            now, then = median_seconds([[program, *arguments] for program in programs], 5)
            beside = f"release {RELEASE}: {count / then:,.0f} {unit}"
            rows.append((what, f"{count / now:,.0f} {unit}", beside, f"{then / now:.2f}"))
    return rows
