"""The last commit beside the release. Both are installed from the project's history."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import ENV, median_seconds, seconds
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


def advice():
    """Each on one core: a review of one game has no pool."""
    programs = now_and_then()
    with TemporaryDirectory() as folder:
        games = Path(folder, "games.sco")
        arena = ["arena", "greedy", "careless", "--seeds=1..130", "--winnable", "--record", games]
        seconds([programs[0], *arena])
        calls = {
            "`review`, the median of 20 bots' games": [
                ["review", games, f"--game={number}"] for number in range(1, 21)
            ],
            "`deal --fair`, the median of 12 starts": [
                ["deal", "--fair", f"--seed={seed}"] for seed in range(10_000, 22_000, 1000)
            ],
        }
        for what, each in calls.items():
            times = [median_seconds([[p, *call] for p in programs], 1) for call in each]
            yield row(what, *map(median, zip(*times, strict=True)))


def hints():
    """Deal by deal, on deals that nothing was tuned on. It takes an hour or more."""
    arena = ["arena", "hint", "--seeds=700001..706400", "--winnable", "--json"]
    outputs = (subprocess.check_output([program, *arena], env=ENV) for program in now_and_then())
    now, then = (
        [json.loads(line)["outcome"] == "won" for line in out.splitlines()[:-1]] for out in outputs
    )
    gained = sum(ours > theirs for ours, theirs in zip(now, then, strict=True))
    ours = f"{sum(now) / len(now):.1%}; {gained} that the release lost"
    theirs = f"release {RELEASE}: {sum(then) / len(then):.1%}"
    return [
        (f"hints, won of {len(now)} winnable deals", ours, theirs, f"{sum(now) / sum(then):.3f}")
    ]


def row(what, now, then):
    return what, f"{now:.3g} s", f"release {RELEASE}: {then:.3g} s", f"{now / then:.2f}"
