"""A Dask cluster as a pool of workers."""

import logging
import pickle
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.batch.workers import Pool, Timed, Work, timed

PATIENCE = 60  # seconds with no worker
_CHUNKS_AHEAD = 8


@contextmanager
def cluster(address: str, tell: Callable[[str], None]) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        advice = _("install scorpion with its extra: pip install '.[cluster]'")
        raise ScorpionError("bad-call", _("--scheduler needs Dask"), advice) from None
    logging.disable(logging.CRITICAL)  # Dask logs tracebacks of what is reported here
    try:
        with _faults_of(address):
            client = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
        try:
            yield _Cluster(client, address, tell)
        finally:
            with suppress(Exception):
                client.close(timeout=2)  # type: ignore[no-untyped-call]
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def _faults_of(address: str) -> Iterator[None]:
    try:
        yield
    except ScorpionError:
        raise
    except (Exception, CancelledError) as error:  # Dask's own kinds, and whatever a worker raised
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        message = _("the cluster at {address} failed: {cause}", address=address, cause=cause)
        raise ScorpionError(
            "bad-call", message, _("check the address, and that its scheduler runs")
        ) from None


class _Cluster:
    def __init__(self, client: Any, address: str, tell: Callable[[str], None]) -> None:
        self.client, self.address, self.tell = client, address, tell
        self.threads, self.counted_at = 0, 0.0
        with _faults_of(address):
            for version in client.run(_errand(None)).values():
                _check_version(version[0])

    def size(self) -> int:
        if time.monotonic() > self.counted_at + 1:  # workers come and go
            with _faults_of(self.address):
                self.threads, self.counted_at = (
                    sum(self.client.nthreads().values()),
                    time.monotonic(),
                )
        return _CHUNKS_AHEAD * max(1, self.threads)

    def submit(self, work: Work[Any, Any], chunk: list[Any]) -> Callable[[], Timed[Any]]:
        with _faults_of(self.address):
            future = self.client.submit(
                _errand(pickle.dumps(partial(timed, work, chunk))), pure=False
            )
        return partial(self._wait_for, future)

    def _wait_for(self, future: Any) -> Timed[Any]:
        alone_since = None
        while True:
            with _faults_of(self.address), suppress(TimeoutError):
                version, result = future.result(timeout=0.5)
                _check_version(version)
                found: Timed[Any] = pickle.loads(result)
                return found
            self.size()
            if self.threads:
                alone_since = None
            elif alone_since is None:
                alone_since = time.monotonic()
                self.tell(
                    _(
                        "the cluster has no worker: waiting up to {seconds} s for one",
                        seconds=PATIENCE,
                    )
                )
            elif time.monotonic() > alone_since + PATIENCE:
                message = _("the cluster has had no worker for {seconds} s", seconds=PATIENCE)
                raise ScorpionError(
                    "bad-call", message, _("start one: dask worker {address}", address=self.address)
                )


def _errand(job: bytes | None) -> Callable[[], tuple[str | None, bytes]]:
    """A nested function travels whole, so a worker can tell its version before it loads the job."""
    ours = __version__

    def errand() -> tuple[str | None, bytes]:
        try:
            from scorpion_cli import __version__ as theirs
        except ImportError:
            return None, b""
        return theirs, pickle.dumps(pickle.loads(job)()) if job and theirs == ours else b""

    return errand


def _check_version(theirs: str | None) -> None:
    if theirs != __version__:
        message = _(
            "a worker has scorpion {theirs}, and this is {ours}", theirs=theirs, ours=__version__
        )
        if theirs is None:
            message = _("a worker has no scorpion, and this is {ours}", ours=__version__)
        raise ScorpionError("bad-call", message, _("install the same version on each worker"))
