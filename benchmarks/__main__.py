"""Runs the benchmarks named, or all, and prints one table: python -m benchmarks [NAME...]"""

import sys

from benchmarks import (
    arena,
    drills,
    earlier,
    habits,
    reading,
    recording,
    saved,
    solver,
    startup,
    studies,
    training,
)

BENCHMARKS = {
    "startup": startup.run,
    "reading": reading.against_python_chess,
    "scaling": reading.scaling,
    "picking": reading.picking,
    "saved": saved.run,
    "studies": studies.run,
    "growth": studies.growth,
    "progress": training.progress,
    "settling": drills.settling,
    "drills": drills.waits,
    "tutor": training.tutor,
    "recording": recording.run,
    "earlier": earlier.run,
    "solver": solver.against_unpruned,
    "budgets": solver.slow_advice,
    "advice": earlier.advice,
    "strength": earlier.strength,
    "survey": solver.two_cores,
    "arena": arena.cost,
    "habits": habits.run,
    "hints": arena.hints,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(BENCHMARKS)
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"the benchmarks are: {' '.join(BENCHMARKS)}")
    rows = [("what", "scorpion", "beside", "ratio"), ("---",) * 4]
    for name in names:
        print(f"running {name}...", file=sys.stderr)
        rows += BENCHMARKS[name]()
    for row in rows:
        print(f"| {' | '.join(row)} |")
