"""Where simulated players settle in a drill, and how long a drill makes one wait."""

import time
from itertools import count
from random import Random
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

from benchmarks.habits import by_chains
from benchmarks.training import seconds_to_open
from notation import StockRule, Variant
from scorpion_cli.advice.dealing import DealFilter, wanted_deals
from scorpion_cli.play.actions import Play
from scorpion_cli.play.drill import Drill
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.play.length import LONGEST, SHORTEST, Length
from scorpion_cli.play.new_positions import position_with_a_chain

EXERCISES = 80
# A player starts at the shortest length, so these first exercises say nothing of where they settle.
WARM_UP = 20
SAMPLES = 40


def deals_from(seed):
    return wanted_deals(count(seed), Variant.CLASSIC, StockRule.WHEN_STUCK, DealFilter())


def is_answered_rightly(view, sight, random):
    """The player plays a chain of up to `sight` moves if there is one, and else guesses a move."""
    drill = Drill(Exercise(view))
    while not drill.is_done:
        drill.play(Play(random.choice(by_chains(drill.game.position, longest=sight))))
    return bool(drill.right)


def settled_length(sight):
    deals = deals_from(6_000_001)
    random = Random(sight)
    length = Length()
    lengths = []
    for _ in range(EXERCISES):
        lengths.append(length.moves)
        view = position_with_a_chain(length.moves, deals)
        length = length.after(is_answered_rightly(view, sight, random))
    return fmean(lengths[WARM_UP:])


def settling():
    settled = {sight: settled_length(sight) for sight in (2, 4, 6)}
    for sight, length in settled.items():
        what = f"mean length of a player who traces {sight} moves"
        yield what, f"{length:.1f}", f"2 moves: {settled[2]:.1f}", f"{length / settled[2]:.2f}"


def slowest_in_20(times):
    return quantiles(times, n=20)[-1]


def seconds_to_find(length, deals):
    start = time.perf_counter()
    assert position_with_a_chain(length, deals)
    return time.perf_counter() - start


def waits():
    with TemporaryDirectory() as home:
        rounds = [
            [seconds_to_open(home, "drill"), seconds_to_open(home, "play")] for _ in range(SAMPLES)
        ]
    drill, play = map(slowest_in_20, zip(*rounds, strict=True))
    beside = f"`play` opens: {play:.2f} s"
    yield (
        "a first `drill` opens, the slowest in 20",
        f"{drill:.2f} s",
        beside,
        f"{drill / play:.1f}",
    )
    deals = deals_from(7_000_001)
    for length in range(SHORTEST, LONGEST + 1):
        took = slowest_in_20([seconds_to_find(length, deals) for _ in range(SAMPLES)])
        what = f"a new position of length {length}, the slowest in 20"
        yield what, f"{took:.2f} s", beside, f"{took / play:.1f}"
