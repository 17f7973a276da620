"""SIGTERM and SIGHUP end the program as Ctrl-C does: files and the terminal are put in order."""

import atexit
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """Turn the first of these signals into a KeyboardInterrupt, and exit once the block is left.

    As Python exits, the signal is raised again, so that the caller sees how the program was ended.
    """
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        # A second signal must not interrupt the clean-up.
        if len(received) == 1:
            raise KeyboardInterrupt

    def raise_again() -> None:
        if received:
            signal.signal(received[0], signal.SIG_DFL)
            signal.raise_signal(received[0])

    # The exit handler that is registered first runs last. So multiprocessing, which is imported
    # later, can remove its files before the signal ends the process.
    atexit.register(raise_again)
    for name in ("SIGTERM", "SIGHUP"):
        # Windows has no SIGHUP. A signal that is ignored, as under `nohup`, stays ignored.
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            sys.exit(128 + received[0])
