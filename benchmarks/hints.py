"""Games won by following hints, beside random and greedy play.

The hints were tuned on the winnable deals after 2,000, and are measured on those up to 2,000.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median

from notation.layout import locate
from scorpion_cli import Game, hint
from scorpion_cli.solver.solution import decide

RANDOM_GAMES = 20  # for each deal


def useful_moves(position):
    """Each legal move but the shifts, with the number of cards that it leaves behind."""
    for move in position.legal_moves:
        index, depth = locate(position.columns, move.card) if move.card else (0, -1)
        if depth or position.columns[move.column - 1]:
            yield move, index, depth


def greedy(position):
    """Turn a card up; or else empty a column; or else take the first move."""

    def worth(found):
        _, index, depth = found
        return depth == position.face_down[index] > 0, depth == 0

    return max(useful_moves(position), key=worth)[0]


def wins(seed, choose):
    game = Game.from_seed(seed)
    while game.status == "playing" and (move := choose(game.position)) is not None:
        game.play(move)
    return game.status == "won"


def play_deal(seed):
    times = []
    random = Random(seed)

    def timed_hint(position):
        start = time.perf_counter()
        move = hint(position).move
        times.append(time.perf_counter() - start)
        return move

    def at_random(position):
        return random.choice(list(useful_moves(position)))[0]

    by_chance = sum(wins(seed, at_random) for _ in range(RANDOM_GAMES)) / RANDOM_GAMES
    return wins(seed, timed_hint), by_chance, wins(seed, greedy), times


def run():
    seeds = [n for n in range(1, 2001) if decide(Game.from_seed(n).position)[0] == "winnable"]
    with ProcessPoolExecutor(2) as pool:
        *results, times = zip(*pool.map(play_deal, seeds), strict=True)
    hinted, by_chance, by_greed = (sum(column) / len(seeds) for column in results)
    times = [each for game in times for each in game]
    what = f"hints: games won of {len(seeds)} winnable deals"
    spread = f"median {median(times):.2f} s, worst {max(times):.1f} s"
    return [
        (what, f"{hinted:.1%}", f"random play: {by_chance:.1%}", f"{hinted / by_chance:.2f}"),
        (what, f"{hinted:.1%}", f"a greedy rule: {by_greed:.1%}", f"{hinted / by_greed:.2f}"),
        (f"hints: time for each of {len(times):,}", spread, "", ""),
    ]
