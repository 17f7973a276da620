"""Work spread over local processes or over a cluster, with the results in the items' order.

The items are cut into short lists, called chunks, and each chunk is sent to a worker. The work is a
function from a chunk to the list of its results:

    with processes(4) as pool:
        for row in spread(survey.rows, deals, pool):
            print(row)
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from notation.exceptions import bad_call
from notation.language import Language, _, current_language, speaking
from scorpion_cli.batch.children import stop_children
from scorpion_cli.storage.signals import STOP_SIGNALS, signals_held

Item = TypeVar("Item")
Done = TypeVar("Done")
# The work is pickled to reach a worker, so it cannot be a nested function.
Work = Callable[[list[Item]], list[Done]]


@dataclass
class Timed(Generic[Done]):
    """The results of one chunk, and the seconds that they took."""

    results: list[Done]
    seconds: float


Task = Callable[[], Timed[Any]]

# This many chunks are submitted ahead, so that one slow deal leaves no other worker idle.
CHUNKS_PER_WORKER = 8
# A chunk should take about this long: enough to be worth sending, yet little to lose at Ctrl-C.
_CHUNK_SECONDS = 0.2
_MAX_CHUNK_ITEMS = 2000
_MAX_JOBS_ON_WINDOWS = 61
# Unless it forks, multiprocessing starts `python -c`, which would import from the current folder.
# Its resource tracker, one such process, would warn of leaked semaphores if Scorpion is killed.
_START_ENVIRONMENT = {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": "ignore"}


class Pool(NamedTuple):
    """Some workers, whether they are processes here or on a cluster."""

    size: Callable[[], int]
    """This says how many chunks may be under way at once."""
    submit: Callable[[Task], Task]
    """This starts a task, and gives a function that waits for the task's result."""


def usable_jobs(requested: int | None) -> int:
    """Give the number of processes to use, which by default is one for each core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = requested or cores or 1
    return min(jobs, _MAX_JOBS_ON_WINDOWS) if os.name == "nt" else jobs


def spread(work: Work[Item, Done], items: Iterable[Item], pool: Pool) -> Iterator[Done]:
    """Yield the result of each item, in order. The items are read only as they are needed."""
    remaining = iter(items)
    chunk_size = 1
    under_way: deque[Task] = deque()
    while True:
        while len(under_way) < pool.size():
            chunk = list(islice(remaining, chunk_size))
            if not chunk:
                break
            under_way.append(pool.submit(partial(_timed, work, chunk, current_language())))
        if not under_way:
            return
        wait_for_the_oldest = under_way.popleft()
        done = wait_for_the_oldest()
        chunk_size = _next_chunk_size(chunk_size, done)
        yield from done.results


def _next_chunk_size(size: int, latest: Timed[Any]) -> int:
    """Aim at `_CHUNK_SECONDS`, going by the latest chunk, but at most double the size."""
    fitting = int(len(latest.results) * _CHUNK_SECONDS / max(latest.seconds, 1e-6))
    return max(1, min(2 * size, fitting, _MAX_CHUNK_ITEMS))


def _timed(work: Work[Item, Done], chunk: list[Item], language: Language) -> Timed[Done]:
    """Do the work on one chunk. Any message that it makes is in the user's language."""
    start = time.perf_counter()
    with speaking(language):
        results = work(chunk)
    return Timed(results, time.perf_counter() - start)


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    """Give a pool whose workers and bots end with the block. A single job runs in this process."""
    executor = None
    try:
        if jobs > 1:
            set_up = partial(_set_up_worker, dict(os.environ))
            with _starting_processes():
                executor = ProcessPoolExecutor(jobs, initializer=set_up)
            yield Pool(lambda: CHUNKS_PER_WORKER * jobs, partial(_submit, executor))
        else:
            yield Pool(size=lambda: 1, submit=lambda task: task)
    except BrokenExecutor:
        advice = _("if memory ran out, lower --jobs")
        raise bad_call(_("a worker process was killed"), advice) from None
    finally:
        stop_children()
        if executor:
            # Shutting down alone would wait for a search that nobody needs.
            for worker in multiprocessing.active_children():
                worker.kill()
            # The executor's thread may have failed to start.
            with suppress(RuntimeError):
                executor.shutdown()


def _submit(executor: ProcessPoolExecutor, task: Task) -> Task:
    try:
        with _starting_processes():
            return executor.submit(task).result
    except BrokenExecutor:
        raise
    except (RuntimeError, BlockingIOError) as error:
        message = _("a worker could not be started: {cause}", cause=error)
        raise bad_call(message, _("lower --jobs")) from None


@contextmanager
def _starting_processes() -> Iterator[None]:
    """A process started in this block inherits blocked signals, and `_START_ENVIRONMENT`.

    A signal would otherwise kill the resource tracker, or give a new worker a traceback.
    """
    with signals_held(), ExitStack() as undo:
        if sys.platform == "win32":
            # Windows cannot block a signal, but it can ignore one.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            undo.callback(signal.signal, signal.SIGINT, handler)
        undo.callback(_restore_environment, dict(os.environ))
        os.environ.update(_START_ENVIRONMENT)
        yield


def _restore_environment(original: dict[str, str]) -> None:
    for name in _START_ENVIRONMENT:
        if name in original:
            os.environ[name] = original[name]
        else:
            os.environ.pop(name, None)


def _set_up_worker(environment: dict[str, str]) -> None:
    """Make a worker leave Ctrl-C and SIGHUP to its parent, and exit when its parent does."""

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        if parent:
            parent.join()
            os._exit(1)

    # The bots that this worker starts must get the user's own environment.
    _restore_environment(environment)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    try:
        threading.Thread(target=exit_with_parent, daemon=True).start()
    except RuntimeError:
        os._exit(1)
