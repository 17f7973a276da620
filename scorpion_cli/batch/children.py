"""A bot's process: lines in, lines out, and never a wait without end."""

import os
import signal
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress
from functools import partial
from queue import Empty, Full, Queue

_LONGEST_LINE = 4096
_KEPT_WORDS = 2048  # bytes at the end of its standard error
_running: set["Child"] = set()


class SilenceError(Exception):
    pass


class Child:
    def __init__(self, command: list[str], nap: float = 0) -> None:
        """With a `nap` between reads, the lines of a busy child are taken many at a time."""
        pipe = subprocess.PIPE
        self._words = b""
        self._to_send: Queue[bytes | None] = Queue()
        self._heard: Queue[list[bytes] | None] = Queue(maxsize=16)
        self._lines: deque[bytes] = deque()
        # In a session of its own, its children can be stopped with it.
        self.process = subprocess.Popen(
            command, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        _running.add(self)
        jobs = (self._keep_words, self._write, partial(self._read, nap))
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    @property
    def is_running(self) -> bool:
        return self in _running

    def send(self, line: str) -> None:
        self._to_send.put(f"{line}\n".encode())

    def hear(self, seconds: float) -> str | None:
        """The next line, or None once its output has ended."""
        if not self._lines:
            try:
                lines = self._heard.get(timeout=min(seconds, threading.TIMEOUT_MAX))
            except Empty:
                raise SilenceError from None
            if lines is None:
                return None
            self._lines.extend(lines)
        return self._lines.popleft().decode(errors="replace").strip()

    def stop(self, grace: float = 0) -> str:
        """Gives its last words on standard error."""
        self._to_send.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        self.kill()
        self.process.wait()
        if self._threads[0].is_alive():
            self._threads[0].join(1)
        lines = self._words.decode(errors="replace").strip().splitlines()
        return lines[-1].strip()[-200:] if lines else ""

    def kill(self) -> None:
        if not self.is_running:
            return
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        _running.discard(self)

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as stream:
            while (data := self._to_send.get()) is not None:
                stream.write(data)

    def _read(self, nap: float) -> None:
        assert self.process.stdout
        rest = b""
        with self.process.stdout as stream:
            while self.is_running and (data := stream.read(1 << 16)):
                *lines, rest = (rest + data).split(b"\n")
                if len(rest) > _LONGEST_LINE:  # it is no move, however it goes on
                    lines, rest = [*lines, rest], b""
                if lines:
                    self._pass_on(lines)
                time.sleep(nap)
        self._pass_on(None)

    def _pass_on(self, lines: list[bytes] | None) -> None:
        while self.is_running:
            with suppress(Full):
                return self._heard.put(lines, timeout=0.1)
        return None

    def _keep_words(self) -> None:
        assert self.process.stderr
        with self.process.stderr as stream:
            while data := stream.read(1 << 16):
                self._words = (self._words + data)[-_KEPT_WORDS:]


def stop_children() -> None:
    for child in list(_running):
        child.kill()
