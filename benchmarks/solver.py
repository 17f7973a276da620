"""The search beside itself with no pruning, and a survey on two cores beside one."""

import time
from pathlib import Path
from statistics import median

from benchmarks.measure import SCORPION, median_seconds, seconds
from scorpion_cli import Game
from scorpion_cli.solver.packed.search import OutOfBudget
from scorpion_cli.solver.packing import new_search, pack
from scorpion_cli.solver.solution import decide

SEEDS = range(1, 2001)
UNPRUNED_BUDGET = 1_000_000


def pruned(seed):
    verdict, nodes = decide(Game.from_seed(seed).position)
    return verdict == "winnable", nodes


def unpruned(seed):
    position = Game.from_seed(seed).position
    search = new_search(position.rules, UNPRUNED_BUDGET, prune=False)
    try:
        return search.find_win(*pack(position)) is not None, search.nodes
    except OutOfBudget:
        return None, search.nodes


def against_unpruned():
    runs = {pruned: [], unpruned: []}
    for seed in SEEDS:
        for search, results in runs.items():
            start = time.perf_counter()
            is_won, nodes = search(seed)
            results.append((time.perf_counter() - start, seed, nodes, is_won))
    ours, plain = runs.values()
    assert all(b[3] in (a[3], None) for a, b in zip(ours, plain, strict=True)), "verdicts differ"
    undecided = sum(result[3] is None for result in plain)

    def row(what, measure, show, note=""):
        a, b = measure(ours), measure(plain)
        return what, show(a), f"unpruned: {show(b)}{note}", f"{a / b:.3g}"

    def ms(value):
        return f"{value * 1000:,.2f} ms"

    return [
        row(
            "solver, classic deals 1-2,000",
            lambda results: len(results) / sum(result[0] for result in results),
            lambda rate: f"{rate:,.0f} deals/s",
            f" ({undecided} undecided)",
        ),
        row("positions a deal", lambda r: sum(x[2] for x in r) / len(r), lambda n: f"{n:,.1f}"),
        row("the median deal", lambda results: median(result[0] for result in results), ms),
        row(f"the worst deal ({max(ours)[1]})", lambda r: max(r)[0], ms, f" ({max(plain)[1]})"),
    ]


def slow_advice():
    """The calls that end on a budget, beside a review under the usual rules."""
    won = str(Path(__file__).parent.parent / "examples" / "won.sco")
    usual = seconds([SCORPION, "review", won])
    for call in (
        "deal --seed 1 --fair --stock-rule anytime",
        "deal --seed 1 --fair --variant easy",
        "deal --seed 1 --level tough --variant easy,face-down=0000000",
        "review WON --stock-rule anytime",
    ):
        taken = seconds([SCORPION, *call.replace("WON", won).split()], statuses=(0, 4))
        what = f"`{call.replace('WON', 'won.sco')}`"
        yield what, f"{taken:.1f} s", f"`review won.sco`: {usual:.1f} s", f"{taken / usual:.1f}"


def two_cores():
    survey = [SCORPION, "survey", "--seeds", "1..100000", "--jobs"]
    two, one = median_seconds([[*survey, "2"], [*survey, "1"]], 3)
    beside = f"one job: {100_000 / one:,.0f} deals/s"
    return [
        (
            "`survey`, 100,000 deals, two jobs",
            f"{100_000 / two:,.0f} deals/s",
            beside,
            f"{one / two:.2f}",
        )
    ]
