"""The last commit beside an earlier one, `$BESIDE`. Both are installed from the history."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import ENV, median_seconds, peak_megabytes, seconds
from benchmarks.reading import write_scorpion_games
from benchmarks.recording import LOSS
from notation import format_game
from scorpion_cli import Game

PROJECT = Path(__file__).parent.parent

# Each hint along the games that hints play on the winnable deals of 1 to 200.
_HINT_TIMES = """
import time
from statistics import quantiles
from scorpion_cli import Game, hint, solve

times = []
for seed in range(1, 201):
    position = Game.from_seed(seed).position
    is_winnable = solve(position).verdict == "winnable"
    while is_winnable and position.status == "playing":
        start = time.perf_counter()
        if (move := hint(position).move) is None:
            break
        times.append(time.perf_counter() - start)
        position = position.play(move).position
print(quantiles(times, n=20)[-1])
"""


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
        tries = Path(folder, "tries.sco")
        write_tries(tries, 3000)
        record = f"play --seed 42 --force --record {folder}/record.sco"
        for what, shell, rounds in [
            ("piped `replay`", f"exec $0 replay {PROJECT}/examples/won.sco", 60),
            (
                f"`validate`, 10,000 games of {moves // 10_000} moves",
                f"exec $0 validate {games}",
                9,
            ),
            ("`games --merge`, 3,000 games of one deal", f"exec $0 games {tries} --merge", 9),
            ("piped `play --record`, 1,000 games", f"cat {typed} | $0 {record}", 5),
        ]:
            commands = [["sh", "-c", shell, program] for program in now_and_then()]
            yield row(what, *median_seconds(commands, rounds))
            yield row(f"{what}: memory", *map(peak_megabytes, commands), unit="MB")


def write_tries(path, count):
    """Writes random games of one deal, by twenty players."""
    random = Random(1)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            game = Game.from_seed(5)
            game.header["player"] = f"player {random.randrange(20)}"
            while game.moves_made < 12 and game.position.legal_moves:
                game.play(random.choice(game.position.legal_moves))
            file.write(format_game(game.to_record()))


def row(what, now, then, unit="s"):
    return what, f"{now:.3g} {unit}", f"{earlier()}: {then:.3g} {unit}", f"{now / then:.2f}"


def advice():
    """Each on one core."""
    with TemporaryDirectory() as folder:
        games = Path(folder, "games.sco")
        record = f"arena greedy --seeds 1..400 --winnable --record {games}"
        seconds([installed("HEAD"), *record.split()])
        for what, call, rounds in [
            ("`review`, the games of `greedy` on deals 1-400", f"review {games} --jobs 1", 5),
            ("`survey`, 30,000 deals", "survey --seeds 1..30000 --jobs 1", 5),
            ("`deal --seed 1000 --count 4 --fair`", "deal --seed 1000 --count 4 --fair", 9),
        ]:
            commands = [[program, *call.split()] for program in now_and_then()]
            yield row(what, *median_seconds(commands, rounds))
    pythons = (program.with_name("python") for program in now_and_then())
    times = (subprocess.check_output([each, "-I", "-c", _HINT_TIMES]) for each in pythons)
    yield row("a hint, the slowest in 20", *map(float, times))


def strength():
    """Hints, deal by deal, on deals that neither commit was tuned on."""
    for variant, seeds in [
        ("classic", "2000001..2010600"),
        ("hard", "2000001..2028000"),
        ("easy", "2000001..2000370"),
    ]:
        call = f"arena hint --seeds {seeds} --variant {variant} --winnable --json".split()
        outputs = (subprocess.check_output([each, *call], env=ENV) for each in now_and_then())
        games = ([*map(json.loads, each.splitlines()[:-1])] for each in outputs)
        now, then = ({game["seed"]: game["outcome"] == "won" for game in each} for each in games)
        deals = now.keys() & then.keys()
        wins, earlier_wins = (
            sum(each[seed] for seed in deals) / len(deals) for each in (now, then)
        )
        what = f"hints: won of {len(deals)} winnable deals of `{variant}`"
        yield what, f"{wins:.1%}", f"{earlier()}: {earlier_wins:.1%}", f"{wins / earlier_wins:.2f}"
