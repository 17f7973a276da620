"""Verdicts for many numbered deals, and the share that can be won."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from math import sqrt
from typing import NamedTuple

from notation.errors import ScorpionError
from notation.language import _
from notation.rules import StockRule
from notation.variants import Variant
from scorpion_cli.solver.solution import Verdict, decide_deal

_CHUNK = 1000
_CHUNKS_AHEAD = 16  # for each worker: enough that one slow deal idles nobody
_Z = 1.959964  # for a 95% interval


class Finding(NamedTuple):
    seed: int
    verdict: Verdict
    nodes: int


class Survey(NamedTuple):
    seeds: range
    variant: Variant
    stock_rule: StockRule
    max_nodes: int

    @property
    def size(self) -> int:
        return self.seeds.stop - self.seeds.start  # `len` stops at 2**63

    def findings(self) -> Iterator[Finding]:
        for seed in self.seeds:
            yield Finding(seed, *decide_deal(seed, self.variant, self.stock_rule, self.max_nodes))

    def findings_from(self, executor: Executor, workers: int) -> Iterator[Finding]:
        """The same findings in the same order, with a bounded number of chunks under way."""
        chunk = max(1, min(_CHUNK, self.size // (4 * workers)))
        under_way: deque[Future[list[Finding]]] = deque()
        for start in range(0, self.size, chunk):
            part = self._replace(seeds=self.seeds[start : start + chunk])
            under_way.append(executor.submit(_all_findings, part))
            if len(under_way) >= _CHUNKS_AHEAD * workers:
                yield from under_way.popleft().result()
        while under_way:
            yield from under_way.popleft().result()


def _all_findings(survey: Survey) -> list[Finding]:
    return list(survey.findings())


def in_processes(survey: Survey, jobs: int) -> Generator[Finding, None, None]:
    jobs = min(jobs, survey.size)
    if jobs == 1:
        yield from survey.findings()
        return
    with _process_pool(jobs) as pool:
        yield from survey.findings_from(pool, jobs)


@contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(jobs, initializer=_serve_the_parent)
    try:
        yield pool
    except BrokenExecutor:
        advice = _("if memory ran out, lower --jobs or --max-nodes")
        raise ScorpionError("bad-call", _("a worker process was killed"), advice) from None
    except BaseException:
        # A worker may be deep in a search that nobody waits for any more.
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _serve_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow, daemon=True).start()


def on_cluster(survey: Survey, address: str) -> Generator[Finding, None, None]:
    try:
        from distributed import Client
    except ImportError:
        advice = _("install scorpion with its extra: pip install '.[cluster]'")
        raise ScorpionError("bad-call", _("--scheduler needs Dask"), advice) from None
    try:
        with Client(address, timeout=10, set_as_default=False) as client:  # type: ignore[no-untyped-call]
            workers = max(1, sum(client.nthreads().values()))
            yield from survey.findings_from(client.get_executor(pure=False), workers)
    except Exception as error:  # Dask raises its own kinds, and whatever a worker raised
        advice = _("check the address, and that each worker has this version of scorpion")
        raise ScorpionError(
            "bad-call",
            _("the cluster at {address} failed: {cause}", address=address, cause=error),
            advice,
        ) from None


def interval(winnable: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's 95% interval, widened so that the undecided deals may fall either way."""
    return _wilson(winnable, deals, -_Z), _wilson(winnable + unknown, deals, _Z)


def _wilson(count: int, deals: int, z: float) -> float:
    spread = z * sqrt(count * (deals - count) / deals + z * z / 4)
    return min(1.0, max(0.0, round((count + z * z / 2 + spread) / (deals + z * z), 12)))
