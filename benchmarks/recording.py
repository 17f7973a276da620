"""`play` on a pipe beside itself on a tenth of the input, with and without `--record`."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import ENV
from notation.cards import RUNS

LOSS = "2d-7 5d-2 8h-4 3h-6 6d-1 9h-2 10h-4 As-3 8s-3 Kc-5 6c-4 deal Qc-5 7c-1"
# A king that can be shifted to and fro for as long as the stock waits.
ENDLESS = "columns: ['{}', '', '', '', '', '', '']\nstock: Ah 2h 3h\n".format(
    " ".join(RUNS["h"][:10])
)
INPUTS = {
    "commented moves": lambda count: "Kh-4  # there\nKh-5  # and back\n" * (count // 2),
    "undos": lambda count: "2d-7\n" + "5d-2\nundo\n" * count,
    "comments in a record": lambda count: "".join(f"# {n}\n" for n in range(count)),
    "games": lambda count: f"{LOSS}\nnew 42\n" * count,
}
COUNTS = {
    "commented moves": 20_000,
    "undos": 20_000,
    "comments in a record": 5000,
    "games": 2000,
}
# Linux counts the bytes that a process writes, to its output too.
COUNTED = (
    "import sys; from scorpion_cli.commands.app import run; status = run(sys.argv[1:]);"
    "print(open('/proc/self/io').read().split()[3], file=sys.stderr); sys.exit(status)"
)


def cost(kind, count, flags):
    with TemporaryDirectory() as folder:
        Path(folder, "a.yaml").write_text(ENDLESS, encoding="utf-8")
        source = ["a.yaml"] if kind == "commented moves" else ["--seed", "42"]
        if kind == "comments in a record":
            Path(folder, "a.sco").write_text(f"seed: 42\n---\n{LOSS}\n", encoding="utf-8")
            source = ["a.sco"]
        command = [sys.executable, "-c", COUNTED, "play", "--quiet", *source, *flags]
        typed = INPUTS[kind](count).encode()
        start = time.perf_counter()
        done = subprocess.run(
            command, input=typed, capture_output=True, cwd=folder, env=ENV, check=True
        )
        return time.perf_counter() - start, int(done.stderr)


def run():
    rows = []
    for kind, count in COUNTS.items():
        for flags in ([], ["--record", "a.sco"]):
            rounds = [[cost(kind, n, flags) for n in (count, count // 10)] for _ in range(3)]
            many, few = (median(column) for column in zip(*rounds, strict=True))
            what = f"`play{' --record' * bool(flags)}`, {count:,} {kind}"
            rows.append(
                (what, f"{many[0]:.2f} s", f"a tenth: {few[0]:.2f} s", f"{many[0] / few[0]:.1f}")
            )
            if flags:
                ratio = f"{many[1] / few[1]:.1f}"
                rows.append((f"{what}: bytes", f"{many[1]:,}", f"a tenth: {few[1]:,}", ratio))
    return rows
