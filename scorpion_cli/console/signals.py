"""SIGTERM and SIGHUP end the program as Ctrl-C does: files and the terminal are put in order."""

import atexit
import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """Afterwards the signal is raised again, so the caller sees how the program was ended."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal must not interrupt the clean-up
            raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is respected
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            atexit._run_exitfuncs()  # or the signal would leave multiprocessing's files behind
            signal.signal(received[0], signal.SIG_DFL)
            signal.raise_signal(received[0])
