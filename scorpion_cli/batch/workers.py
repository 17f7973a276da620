"""The one way to spread work: over processes, or over a Dask cluster. The order is kept."""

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
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from notation.errors import bad_call
from notation.language import Language, _, current_language, speaking
from scorpion_cli.batch.children import stop_children
from scorpion_cli.storage.files import STOP_SIGNALS, signals_held

Item = TypeVar("Item")
Done = TypeVar("Done")
Work = Callable[[list[Item]], list[Done]]  # it is pickled to reach a worker
Timed = tuple[list[Done], float]  # a chunk's results, and the seconds that they took
Task = Callable[[], Timed[Any]]

CHUNKS_PER_WORKER = 8  # submitted ahead, so that one slow deal leaves no other worker idle
_CHUNK_SECONDS = 0.2  # outweighs the cost of sending a chunk, and loses little work at Ctrl-C
_MAX_CHUNK_ITEMS = 2000
_MAX_JOBS_ON_WINDOWS = 61
# Unless it forks, multiprocessing starts `python -c`, which would import from the current folder.
# One such process, the resource tracker, would warn of semaphores if this one is killed.
_START_ENVIRONMENT = {"PYTHONSAFEPATH": "1", "PYTHONWARNINGS": "ignore"}


class Pool(NamedTuple):
    size: Callable[[], int]  # how many chunks may be under way at once
    submit: Callable[[Task], Task]  # starts a task, and gives the one that waits for its result


def usable_jobs(asked: int | None) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    jobs = asked or cores or 1
    return min(jobs, _MAX_JOBS_ON_WINDOWS) if os.name == "nt" else jobs


def spread(work: Work[Item, Done], items: Iterable[Item], pool: Pool) -> Iterator[Done]:
    """Yields the results in order. Items are read as needed, in chunks sized by the time taken."""
    remaining, size = iter(items), 1
    under_way: deque[tuple[int, Task]] = deque()
    while True:
        while len(under_way) < pool.size() and (chunk := list(islice(remaining, size))):
            task = partial(_timed, work, chunk, current_language())
            under_way.append((len(chunk), pool.submit(task)))
        if not under_way:
            return
        count, wait = under_way.popleft()
        results, seconds = wait()
        fitting = int(count * _CHUNK_SECONDS / max(seconds, 1e-6))
        size = max(1, min(2 * size, fitting, _MAX_CHUNK_ITEMS))
        yield from results


def _timed(work: Work[Item, Done], chunk: list[Item], language: Language) -> Timed[Done]:
    """The chunk's results, with any message in the user's language, and the seconds they took."""
    start = time.perf_counter()
    with speaking(language):
        results = work(chunk)
    return results, time.perf_counter() - start


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    """A pool whose workers and bots end with the block. A single job runs in this process."""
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
            for worker in multiprocessing.active_children():
                worker.kill()  # shutting down would wait for a search that nobody needs
            with suppress(RuntimeError):  # the executor's thread may have failed to start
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
        if sys.platform == "win32":  # which can only ignore a signal
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            undo.callback(signal.signal, signal.SIGINT, handler)
        undo.callback(_restore_environment, dict(os.environ))
        os.environ.update(_START_ENVIRONMENT)
        yield


def _restore_environment(original: dict[str, str]) -> None:
    for name in _START_ENVIRONMENT.keys() - original.keys():
        os.environ.pop(name, None)
    os.environ.update({name: original[name] for name in _START_ENVIRONMENT if name in original})


def _set_up_worker(environment: dict[str, str]) -> None:
    """A worker leaves Ctrl-C and a hang-up to its parent, and exits when its parent does."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    _restore_environment(environment)  # bots inherit it
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    try:
        threading.Thread(target=exit_with_parent, daemon=True).start()
    except RuntimeError:
        os._exit(1)
