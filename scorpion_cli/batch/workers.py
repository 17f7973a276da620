"""The one way to spread work: over processes, or over a Dask cluster. The order is kept."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, Protocol, TypeVar

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.batch.children import stop_children

Item = TypeVar("Item")
Done = TypeVar("Done")
Work = Callable[[list[Item]], list[Done]]  # it must pickle
Timed = tuple[list[Done], float]

_CHUNKS_AHEAD = 8  # for each worker: enough that one slow deal idles nobody
_CHUNK_SECONDS = 0.2  # long enough to be worth sending, short enough to lose little
_LARGEST_CHUNK = 2000
_MOST_ON_WINDOWS = 61
_HELD = (signal.SIGINT, signal.SIGTERM)


class Pool(Protocol):
    def size(self) -> int: ...
    def submit(self, work: Work[Any, Any], chunk: list[Any]) -> Callable[[], Timed[Any]]:
        """Gives a function that waits for the result."""


def usable_jobs(asked: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = asked or cores or 1
    return min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs


def spread(work: Work[Item, Done], items: Iterable[Item], pool: Pool) -> Iterator[Done]:
    """A bounded number of chunks is under way, and their size follows how long they take."""
    remaining, size = iter(items), 1
    under_way: deque[tuple[int, Callable[[], Timed[Done]]]] = deque()
    while True:
        while len(under_way) < pool.size() and (chunk := list(islice(remaining, size))):
            under_way.append((len(chunk), pool.submit(work, chunk)))
        if not under_way:
            return
        count, wait = under_way.popleft()
        results, seconds = wait()
        fitting = int(count * _CHUNK_SECONDS / max(seconds, 1e-6))
        size = max(1, min(2 * size, fitting, _LARGEST_CHUNK))
        yield from results


def timed(work: Work[Item, Done], chunk: list[Item]) -> Timed[Done]:
    start = time.perf_counter()
    return work(chunk), time.perf_counter() - start


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    """One job is done in this process. No worker, and no child of one, outlives the block."""
    executor = None
    try:
        executor = ProcessPoolExecutor(jobs, initializer=_serve_the_parent) if jobs > 1 else None
        yield _Processes(executor, jobs)
    except BrokenExecutor:
        advice = _("if memory ran out, lower --jobs")
        raise ScorpionError("bad-call", _("a worker process was killed"), advice) from None
    finally:
        stop_children()
        # A worker may be deep in a search that nobody waits for any more.
        for worker in multiprocessing.active_children() if executor else ():
            worker.terminate()
        if executor:
            with suppress(RuntimeError):  # its thread may never have started
                executor.shutdown()


class _Processes(NamedTuple):
    executor: ProcessPoolExecutor | None
    jobs: int

    def size(self) -> int:
        return _CHUNKS_AHEAD * self.jobs if self.executor else 1

    def submit(self, work: Work[Any, Any], chunk: list[Any]) -> Callable[[], Timed[Any]]:
        if self.executor is None:
            return partial(timed, work, chunk)
        try:
            with _signals_held():
                return self.executor.submit(timed, work, chunk).result
        except BrokenExecutor:
            raise
        except (RuntimeError, BlockingIOError) as error:
            message = _("a worker could not be started: {cause}", cause=error)
            raise ScorpionError("bad-call", message, _("lower --jobs")) from None


@contextmanager
def _signals_held() -> Iterator[None]:
    """A worker starts here. A signal that came before its own handlers would print a traceback."""
    if hasattr(signal, "pthread_sigmask"):
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _HELD)
        restore: Callable[[], object] = partial(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
    else:
        restore = partial(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN)
        )
    try:
        yield
    finally:
        restore()


def _serve_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def leave(*cause: object) -> None:
        stop_children()
        os._exit(1)

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            leave()

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HELD)
    try:
        threading.Thread(target=follow, daemon=True).start()
    except RuntimeError:
        leave()
