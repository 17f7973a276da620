"""What each habit is worth: simulated players on the same winnable classic deals.

A player sees the face-up cards alone, and leaves to chance whatever its habit does not settle.
"""

from functools import partial
from itertools import count, islice
from random import Random

from notation import StockRule, Variant
from notation.moves import DEAL
from scorpion_cli import Game, chains
from scorpion_cli.advice.chain_play import chain_move, newly_buried
from scorpion_cli.advice.dealing import DealFilter, wanted_deals
from scorpion_cli.advice.levels import careless_moves
from scorpion_cli.batch.workers import processes, spread, usable_jobs
from scorpion_cli.engine.foresight import foreseen_after
from scorpion_cli.solver.knots import has_knot

DEALS = 3000
FIRST_DEAL = 4_000_001


def preferring(is_good):
    """A habit gives the moves among which chance then picks."""

    def habit(view):
        moves = careless_moves(view)
        return [move for move in moves if is_good(view, move)] or moves

    return habit


def by_chains(view, longest=52, looks_for_knots=False):
    found = [chain.moves for chain in chains(view) if len(chain.moves) <= longest]
    if not looks_for_knots:
        return [found[0][0]] if found else careless_moves(view)
    sound = [moves for moves in found if not has_knot(foreseen_after(view, moves))]
    return [sound[0][0]] if sound else tying_no_knot(view)


def dealing_at_once(view):
    return [DEAL] if view.stock else careless_moves(view)


tying_no_knot = preferring(lambda view, move: not has_knot(foreseen_after(view, [move])))
HABITS = {
    "none, with the stock last": careless_moves,
    "the stock first, under `anytime`": dealing_at_once,
    "bury nothing": preferring(lambda view, move: not newly_buried(view, move)),
    "keep empty columns": preferring(
        lambda view, move: move == DEAL or view.columns[move.column - 1]
    ),
    **{f"chains of up to {most}": partial(by_chains, longest=most) for most in range(1, 8)},
    "chains of any length": by_chains,
    "chains, and no knot": partial(by_chains, looks_for_knots=True),
    "the bot `chain`": lambda view: [chain_move(view)],
}


def wins(seed, habit):
    stock_rule = StockRule.ANYTIME if habit is dealing_at_once else StockRule.WHEN_STUCK
    position = Game.from_seed(seed, stock_rule=stock_rule).position
    random = Random(seed)
    while position.status == "playing":
        position = position.play(random.choice(habit(position.masked()))).position
    return position.status == "won"


def wins_by_habit(seeds):
    return [[wins(seed, habit) for habit in HABITS.values()] for seed in seeds]


def run():
    deals = wanted_deals(count(FIRST_DEAL), Variant.CLASSIC, StockRule.WHEN_STUCK, DealFilter())
    seeds = [deal.seed for deal in islice(deals, DEALS)]
    with processes(usable_jobs(None)) as pool:
        games = list(spread(wins_by_habit, seeds, pool))
    shares = [sum(column) / DEALS for column in zip(*games, strict=True)]
    for name, share in zip(HABITS, shares, strict=True):
        what = f"won of {DEALS:,} winnable deals: {name}"
        yield what, f"{share:.1%}", f"no habit: {shares[0]:.1%}", f"{share / shares[0]:.2f}"
