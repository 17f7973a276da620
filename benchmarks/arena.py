"""The arena beside a plain loop, and the built-in bots beside each other."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import ENV, SCORPION, median_seconds, peak_megabytes

BOT = Path(__file__).parent.parent / "examples" / "function_bot.py"
PLAIN_LOOP = """
import runpy, sys
from scorpion_cli import Game
choose = runpy.run_path(sys.argv[1])["choose"]
for seed in range(1, 8001):
    position = Game.from_seed(seed).position
    while position.status == "playing" and (move := choose(position.masked())) is not None:
        position = position.play(move).position
"""


def cost():
    def arena(last, jobs):
        return [SCORPION, "arena", f"{BOT}:choose", f"--seeds=1..{last}", f"--jobs={jobs}"]

    one, two, plain = median_seconds(
        [arena(8000, 1), arena(8000, 2), [sys.executable, "-c", PLAIN_LOOP, BOT]], 3
    )
    much, little = (peak_megabytes(arena(last, 2)) for last in (30_000, 3000))
    return [
        (
            "`arena`, a function, 8,000 deals",
            f"{one:.1f} s",
            f"a plain loop: {plain:.1f} s",
            f"{one / plain:.2f}",
        ),
        (
            "the same, two jobs",
            f"{8000 / two:,.0f} deals/s",
            f"one job: {8000 / one:,.0f} deals/s",
            f"{one / two:.2f}",
        ),
        (
            "`arena`, 30,000 deals: memory",
            f"{much:.0f} MB",
            f"3,000: {little:.0f} MB",
            f"{much / little:.2f}",
        ),
    ]


def hints():
    """No bot was tuned on these deals."""
    bots = ["hint", "chain", "greedy", "careless", "first"]
    command = [SCORPION, "arena", *bots, "--seeds=2000001..2010600", "--winnable", "--json"]
    lines = subprocess.check_output(command, env=ENV).splitlines()[-len(bots) :]
    hint, *others = (json.loads(line)["summary"] for line in lines)
    what, share = f"hints: won of {hint['games']} winnable deals", hint["won"] / hint["games"]
    return [
        (
            what,
            f"{share:.1%}",
            f"`{each['bot']}`: {each['won'] / each['games']:.1%}",
            f"{hint['won'] / each['won']:.2f}",
        )
        for each in others
    ]
