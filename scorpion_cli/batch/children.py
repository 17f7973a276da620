"""A bot's process, which is sent lines and answers in lines, with a time limit on each.

Run as a script, this file is the watchdog of one such process. It waits for the end of its input,
which comes however its parent dies, and then kills the process whose id it was sent.
"""

import os
import signal
import sys
import threading
import time
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired, run

_MAX_LINE_BYTES = 4096
_STDERR_TAIL_CHARS = 2048
_running: set["Child"] = set()


class Child:
    def __init__(
        self, command: list[str], pass_on: Callable[[str], None], pause_seconds: float = 0
    ) -> None:
        """`pass_on` gets its standard error. A pause lets a busy child's lines be read in bulk."""
        self._pass_on, self._pause_seconds, self._stderr_tail = pass_on, pause_seconds, ""
        self._has_caught_up = threading.Event()
        self._to_send: Queue[bytes | None] = Queue()
        self._received: Queue[list[bytes] | None] = Queue(maxsize=16)
        self._lines: deque[bytes] = deque()
        # Separate sessions let the bot be killed with its children, and keep the watchdog
        # alive when the arena's whole process group is killed.
        watchdog = [sys.executable, "-I", "-S", __file__]
        self._watchdog = Popen(watchdog, 0, stdin=PIPE, stderr=DEVNULL, start_new_session=True)
        self._stderr, self._stderr_inlet = os.pipe()
        try:
            self.process = Popen(
                command,
                0,
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._stderr_inlet,
                start_new_session=True,
            )
        except Exception:
            os.close(self._stderr)
            os.close(self._stderr_inlet)
            self._watchdog.communicate()
            raise
        _running.add(self)
        assert self._watchdog.stdin
        self._watchdog.stdin.write(b"%d" % self.process.pid)
        tasks = (self._read_stderr, self._write, self._read)
        self._threads = [threading.Thread(target=task, daemon=True) for task in tasks]
        for thread in self._threads:
            thread.start()

    @property
    def is_running(self) -> bool:
        return self in _running

    def send(self, line: str) -> None:
        self._to_send.put(f"{line}\n".encode())

    def receive(self, seconds: float) -> str | None:
        """The next line, or None once the output has ended. Raises TimeoutError."""
        if not self._lines:
            try:
                lines = self._received.get(timeout=min(seconds, threading.TIMEOUT_MAX))
            except Empty:
                raise TimeoutError from None
            if lines is None:
                return None
            self._lines.extend(lines)
        return self._lines.popleft().decode(errors="replace").strip()

    def catch_up(self) -> None:
        """Wait until all that the child has written to standard error is passed on."""
        if self.is_running:
            self._has_caught_up.clear()
            os.write(self._stderr_inlet, b"\0")
            self._has_caught_up.wait(1)

    def stop(self, wait_seconds: float = 0) -> str:
        """Closes the child's input, waits, and kills it. Returns its last line of stderr."""
        self._to_send.put(None)
        with suppress(TimeoutExpired):
            self.process.wait(wait_seconds)
        self.kill()
        self.process.wait()
        self._threads[0].join(1)
        lines = self._stderr_tail.strip().splitlines()
        return lines[-1].strip()[-200:] if lines else ""

    def kill(self) -> None:
        if self.is_running:
            _kill_with_children(self.process.pid)
            self.process.kill()
            self._watchdog.kill()
            self._watchdog.communicate()
            os.close(self._stderr_inlet)
            _running.discard(self)

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as stream:
            while (data := self._to_send.get()) is not None:
                stream.write(data)

    def _read(self) -> None:
        assert self.process.stdout
        rest = b""
        with self.process.stdout as stream:
            while self.is_running and (data := stream.read(1 << 16)):
                *lines, rest = (rest + data).split(b"\n")
                if len(rest) > _MAX_LINE_BYTES:  # a line without end must not fill the memory
                    lines, rest = [*lines, rest], b""
                if lines:
                    self._enqueue(lines)
                time.sleep(self._pause_seconds)
        self._enqueue(None)

    def _enqueue(self, lines: list[bytes] | None) -> None:
        while self.is_running:
            with suppress(Full):
                self._received.put(lines, timeout=0.1)
                return

    def _read_stderr(self) -> None:
        """Whole lines are passed on, so that those of two jobs do not run into each other."""
        decode, rest = getincrementaldecoder("utf-8")(errors="replace").decode, ""
        with open(self._stderr, "rb", 0) as stream:
            while data := stream.read(1 << 16):
                text = decode(data.replace(b"\0", b""))
                self._stderr_tail = (self._stderr_tail + text)[-_STDERR_TAIL_CHARS:]
                lines, end, rest = (rest + text).rpartition("\n")
                if b"\0" in data or len(rest) > _MAX_LINE_BYTES:
                    end, rest = end + rest, ""
                self._pass_on(lines + end)
                if b"\0" in data:
                    self._has_caught_up.set()
        self._pass_on(rest)


def stop_children() -> None:
    for child in list(_running):
        child.kill()


def _kill_with_children(pid: int) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(pid, signal.SIGKILL)
        else:
            run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)


if __name__ == "__main__" and (watched := sys.stdin.read()):
    _kill_with_children(int(watched))
