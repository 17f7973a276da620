"""A pool of workers on a cluster that is run by Dask, a library for distributed computing.

Only functions of the standard library are handed to Dask, since they are pickled by name. Any other
would have to be installed on the scheduler, or be sent as bytecode, which crashes another version
of Python. So our own task is sent as bytes, which the worker unpickles and calls.
"""

import logging
import operator
import pickle
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, cast

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.batch.workers import CHUNKS_PER_WORKER, Pool, Task, Timed

# If the cluster has no worker, this is how long to wait for one to join.
WAIT_SECONDS = 60


@contextmanager
def cluster(address: str, notify: Callable[[str], None]) -> Iterator[Pool]:
    """Connect to the scheduler at the address. `notify` is told of any wait for a worker."""
    try:
        from distributed import Client
    except ImportError:
        advice = _("install scorpion with its extra: pip install '.[cluster]'")
        raise bad_call(_("--scheduler needs Dask"), advice) from None
    # Dask would log a traceback for each error that is reported here.
    logging.disable(logging.CRITICAL)
    try:
        with _reporting_failures(address):
            client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        try:
            workers = _Cluster(client, address, notify)
            yield Pool(workers.size, workers.submit)
        finally:
            with suppress(Exception):
                client.close(timeout=2)  # type: ignore[no-untyped-call]
    finally:
        logging.disable(logging.NOTSET)
        # Otherwise asyncio would report the tasks that Dask has abandoned.
        logging.getLogger("asyncio").disabled = True


@contextmanager
def _reporting_failures(address: str) -> Iterator[None]:
    """Turn any error into a message about the cluster, as Dask's errors share no base class."""
    try:
        yield
    except ScorpionError:
        raise
    except (Exception, CancelledError) as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        message = _("the cluster at {address} failed: {cause}", address=address, cause=cause)
        raise bad_call(message, _("check the address, and that its scheduler runs")) from None


class _Cluster:
    def __init__(self, client: Any, address: str, notify: Callable[[str], None]) -> None:
        self.client = client
        self.address = address
        self.notify = notify
        self.threads = 0
        self.counted_at = 0.0
        with _reporting_failures(address):
            self._check_every_worker()

    def _check_every_worker(self) -> None:
        answers = self.client.run(resolve_name, "scorpion_cli:__version__", on_error="return")
        for answer in answers.values():
            _check_version(answer if isinstance(answer, str) else None)

    def size(self) -> int:
        return CHUNKS_PER_WORKER * max(1, self._count_threads())

    def _count_threads(self) -> int:
        """Workers come and go, so the scheduler is asked again once a second."""
        if time.monotonic() > self.counted_at + 1:
            with _reporting_failures(self.address):
                self.threads = sum(self.client.nthreads().values())
            self.counted_at = time.monotonic()
        return self.threads

    def submit(self, task: Task) -> Task:
        job = pickle.dumps(partial(_run_on_a_worker, task))
        with _reporting_failures(self.address):
            loaded = self.client.submit(pickle.loads, job, pure=False)
            future = self.client.submit(operator.call, loaded, pure=False)
        return partial(self._wait_for, future)

    def _result_of(self, future: Any) -> Timed[Any]:
        """Give the result, or raise `TimeoutError` if it does not come soon."""
        if future.exception(timeout=0.5):
            # A worker of another version may have joined since the run began.
            self._check_every_worker()
        version, result = future.result()
        _check_version(version)
        return cast(Timed[Any], pickle.loads(result))

    def _wait_for(self, future: Any) -> Timed[Any]:
        deadline = None
        while True:
            with _reporting_failures(self.address), suppress(TimeoutError):
                return self._result_of(future)
            if self._count_threads():
                deadline = None
            elif deadline is None:
                deadline = time.monotonic() + WAIT_SECONDS
                message = _(
                    "the cluster has no worker: waiting up to {seconds} s for one",
                    seconds=WAIT_SECONDS,
                )
                self.notify(message)
            elif time.monotonic() > deadline:
                message = _("the cluster has had no worker for {seconds} s", seconds=WAIT_SECONDS)
                raise bad_call(message, _("start one: dask worker {address}", address=self.address))


def _run_on_a_worker(task: Task) -> tuple[str, bytes]:
    """Run the task. Give Scorpion's version too, since another may fail to unpickle the result."""
    return __version__, pickle.dumps(task())


def _check_version(theirs: str | None) -> None:
    ours = __version__
    if theirs == ours:
        return
    if theirs is None:
        message = _("a worker has no scorpion, and this is {ours}", ours=ours)
    else:
        message = _("a worker has scorpion {theirs}, and this is {ours}", theirs=theirs, ours=ours)
    raise bad_call(message, _("install the same version on each worker"))
