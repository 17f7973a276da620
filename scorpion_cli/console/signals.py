"""SIGTERM and SIGHUP end the program as Ctrl-C does: files and the terminal are put in order."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """Afterwards the signal is raised again, so the caller sees how the program was ended."""
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second must not cut the tidying short
            raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is respected
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            signal.signal(received[0], signal.SIG_DFL)
            signal.raise_signal(received[0])
