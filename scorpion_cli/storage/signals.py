"""Keeping Ctrl-C, and the other signals that stop a program, from cutting a write short."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# These are picked by name, since Windows has no SIGHUP.
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def signals_held() -> Iterator[None]:
    """Hold back the signals that stop a program until the block ends. Windows cannot do so."""
    with ExitStack() as undo:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def in_the_background(work: Callable[[], None]) -> None:
    """Run a function on a thread that ends with the program, and never gets a stop signal."""
    # A new thread inherits the signal mask, so these signals stay blocked in it.
    with signals_held():
        threading.Thread(target=work, daemon=True).start()
