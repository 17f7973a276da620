"""What the last move of a game and `games --limit 3` cost, with many saved games and with few."""

import time
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pexpect

from benchmarks.measure import ENV, SCORPION, seconds
from notation import format_game
from scorpion_cli import Game, solve

WON = Path(__file__).parent.parent / "examples/won.sco"


def last_move_seconds(home):
    """From the Enter of a win without help to its streak on the screen."""
    lines = WON.read_text(encoding="utf-8").partition("---")[2].splitlines()
    *moves, last = filter(None, (line.partition("#")[0].strip() for line in lines))
    env = ENV | {"SCORPION_HOME": str(home), "TERM": "xterm", "SCORPION_LANG": "en"}
    game = pexpect.spawn(SCORPION, ["play", "--seed", "5"], env=env, dimensions=(24, 80))
    game.delaybeforesend = None
    game.expect("Tab shows")
    game.send(" ".join(moves) + "\r")
    game.expect("certain")
    start = time.perf_counter()
    game.send(f"{last}\r")
    game.expect("row")
    took = time.perf_counter() - start
    game.close()
    max(Path(home).glob("*.sco")).unlink()  # a deal is won only once
    return took


def opening_seconds(home, call):
    """From the start of the program to its first board."""
    env = ENV | {"SCORPION_HOME": str(home), "TERM": "xterm", "SCORPION_LANG": "en"}
    start = time.perf_counter()
    game = pexpect.spawn(SCORPION, call.split(), env=env, dimensions=(24, 80))
    game.expect("help")
    took = time.perf_counter() - start
    game.close()
    return took


def list_seconds(home):
    return seconds(["env", f"SCORPION_HOME={home}", SCORPION, "games", "--limit", "3"])


def other_wins():
    for seed in range(6, 10**6):
        game = Game.from_seed(seed)
        for move in solve(game.position).moves:
            game.play(move)
        if game.moves:
            yield format_game(game.to_record())


def run():
    wins = [*islice(other_wins(), 50)]
    with TemporaryDirectory() as many, TemporaryDirectory() as few:
        for home, count in ((many, 5000), (few, 50)):
            for number in range(count):  # all won, so that the streak has no end to stop at
                Path(home, f"2020-{number:04}.sco").write_text(wins[number % 50], "utf-8")
        for what, measure in (
            ("the last move of a game", last_move_seconds),
            ("a new game opens", partial(opening_seconds, call="play --seed 37")),
            ("a file's game opens", partial(opening_seconds, call=f"play {WON} --at 9")),
            ("`games --limit 3`", list_seconds),
        ):
            times = [(measure(many), measure(few)) for _ in range(15)]
            slow, quick = (median(column) * 1000 for column in zip(*times, strict=True))
            yield (
                f"{what}, 5,000 saved games",
                f"{slow:.0f} ms",
                f"50: {quick:.0f} ms",
                f"{slow / quick:.2f}",
            )
