"""Whether progress tells players apart, and how long the drill and the tutor make one wait."""

import json
import subprocess
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import pexpect

from benchmarks.measure import ENV, SCORPION
from notation import format_game, read_games

FOLDERS = 10


def games_of(bot, first_seed, count, folder):
    """Each on a winnable deal of its own, as a player's are."""
    deals, games = Path(folder, "deals.sco"), Path(folder, "games.sco")
    for call in (
        f"deal --seed {first_seed} --count {count} --winnable -o {deals} --force",
        f"arena {bot} --deals {deals} --record {games} --force",
    ):
        subprocess.run([SCORPION, *call.split()], env=ENV, check=True, capture_output=True)
    return [*read_games(games)]


def progress_of(home, records):
    for number, record in enumerate(records):
        Path(home, f"2020-{number:04}.sco").write_text(format_game(record), "utf-8")
    env = ENV | {"SCORPION_HOME": home}
    found = subprocess.check_output([SCORPION, "stats", "--progress", "--json"], env=env)
    return json.loads(found)["progress"]


def on_a_terminal(home, *arguments):
    env = ENV | {"SCORPION_HOME": home, "TERM": "xterm", "SCORPION_LANG": "en"}
    program = pexpect.spawn(SCORPION, [*arguments], env=env, dimensions=(24, 80), timeout=120)
    program.delaybeforesend = None
    return program


def seconds_to_open(home, *arguments):
    start, program = time.perf_counter(), on_a_terminal(home, *arguments)
    program.expect("Tab shows")
    took = time.perf_counter() - start
    program.close()
    return took


def progress():
    half = 20 * FOLDERS
    with TemporaryDirectory() as folder:
        poor = iter(games_of("careless", 800_001, 2 * half, folder))
        good = iter(games_of("hint", 900_001, 2 * half, folder))
    improving, steady, openings = [], [], []
    for number in range(FOLDERS):
        for found, halves in ((improving, (poor, good)), (steady, [(poor, good)[number % 2]] * 2)):
            with TemporaryDirectory() as home:
                games = [next(bot) for bot in halves for _ in range(20)]
                found.append(progress_of(home, games)["change"] == "better")
                if found is improving:
                    calls = ["drill"], ["play", "--seed", "5"]
                    openings.append([seconds_to_open(home, *call) for call in calls])
    what = f"`stats --progress` tells of an improvement, in {FOLDERS} folders"
    yield (
        what,
        f"`careless`, then `hint`: {sum(improving)}",
        f"one bot throughout: {sum(steady)}",
        "",
    )
    drill, play = map(median, zip(*openings, strict=True))
    yield (
        "`drill` opens, on 40 reviewed games",
        f"{drill:.2f} s",
        f"`play`: {play:.2f} s",
        f"{drill / play:.1f}",
    )


def tutor():
    """A player looks at each position for a second, and then plays what `careless` did."""
    with TemporaryDirectory() as home:
        records = games_of("careless", 1, 8, home)
        slow, quick = (answer_times(home, records, *flag) for flag in (["--tutor"], []))
    what = "the tutor's answer, the slowest in 20"
    yield what, f"{slow:.2f} s", f"a move with no tutor: {quick:.2f} s", f"{slow / quick:.1f}"


def answer_times(home, records, *flags):
    times = []
    for record in records:
        game = on_a_terminal(home, "play", "--seed", str(record.seed), *flags)
        game.expect("Tab shows")
        for number, move in enumerate(record.moves[:25]):
            time.sleep(1 if flags else 0.1)
            for attempt in range(2):
                start = time.perf_counter()
                game.send(f"{move}; save {home}/{record.seed}-{len(flags)}-{number}.txt\r")
                is_held = wait_for(game, Path(home, f"{record.seed}-{len(flags)}-{number}.txt"))
                times += [] if attempt else [time.perf_counter() - start]
                if not is_held:
                    break
        game.close()
    return quantiles(times, n=20)[-1]


def wait_for(game, saved):
    """Whether the move was held back. If it was not, the rest of its line has made this file."""
    while not saved.exists():
        if game.expect(["held", pexpect.TIMEOUT], timeout=0.005) == 0:
            return True
    return False
