"""A bot's process, which is sent lines and answers in lines, with a time limit on each.

A pipe cannot be read with a time limit on every system. So each of the process's three pipes has a
thread, and the arena waits on a queue instead.
"""

import os
import sys
import threading
import time
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

from scorpion_cli.batch import watchdog

_MAX_LINE_BYTES = 4096
# This much of the end of standard error is kept, to find a crash's message in. It is large, since
# Java prints up to 1,024 lines of stack after the message.
_STDERR_TAIL_CHARS = 1 << 17
# `flush_stderr` writes this byte into the child's standard error, and waits until it is read.
_MARKER = b"\0"
_running: set["Child"] = set()


class Child:
    def __init__(
        self, command: list[str], pass_on: Callable[[str], None], pause_seconds: float = 0
    ) -> None:
        """Start the command. `pass_on` is given whatever it writes to standard error.

        A pause after each read lets the lines of a busy child be read in bulk.
        """
        self.stderr_tail = ""
        self.has_output_ended = False
        self._pass_on = pass_on
        self._pause_seconds = pause_seconds
        self._is_flushed = threading.Event()
        # In both queues, None marks the end.
        self._to_send: Queue[bytes | None] = Queue()
        self._received: Queue[list[bytes] | None] = Queue(maxsize=16)
        self._lines: deque[bytes] = deque()
        self._start_processes(command)
        self._stderr_reader = _start_thread(self._read_stderr)
        _start_thread(self._write_stdin)
        _start_thread(self._read_stdout)

    def _start_processes(self, command: list[str]) -> None:
        # The watchdog is a process that kills the bot if the arena dies. Separate sessions let the
        # bot be killed with its children, and keep the watchdog alive when the arena's whole
        # process group is killed.
        self._watchdog = Popen(
            [sys.executable, "-I", "-S", watchdog.__file__],
            bufsize=0,
            stdin=PIPE,
            stderr=DEVNULL,
            start_new_session=True,
        )
        self._stderr_read_end, self._stderr_write_end = os.pipe()
        try:
            self.process = Popen(
                command,
                bufsize=0,
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._stderr_write_end,
                start_new_session=True,
            )
        except Exception:
            os.close(self._stderr_read_end)
            os.close(self._stderr_write_end)
            self._watchdog.communicate()
            raise
        _running.add(self)
        assert self._watchdog.stdin
        self._watchdog.stdin.write(b"%d" % self.process.pid)

    @property
    def is_running(self) -> bool:
        return self in _running

    def send(self, line: str) -> None:
        self._to_send.put(f"{line}\n".encode())

    def receive(self, seconds: float) -> str | None:
        """Give the next line, or None once the output has ended. Silence raises TimeoutError."""
        if not self._lines:
            try:
                lines = self._received.get(timeout=min(seconds, threading.TIMEOUT_MAX))
            except Empty:
                raise TimeoutError from None
            if lines is None:
                self.has_output_ended = True
                return None
            self._lines.extend(lines)
        return self._lines.popleft().decode(errors="replace").strip()

    def flush_stderr(self) -> None:
        """Wait until all that the child has written to standard error is passed on."""
        if self.is_running:
            self._is_flushed.clear()
            os.write(self._stderr_write_end, _MARKER)
            self._is_flushed.wait(1)

    def stop(self, wait_seconds: float = 0) -> None:
        """Close the child's input, give it `wait_seconds` to end, and kill it."""
        self._to_send.put(None)
        with suppress(TimeoutExpired):
            self.process.wait(wait_seconds)
        self.kill()
        self.process.wait()
        self._stderr_reader.join(1)

    def kill(self) -> None:
        if self.is_running:
            watchdog.kill_with_children(self.process.pid)
            self.process.kill()
            self._watchdog.kill()
            self._watchdog.communicate()
            os.close(self._stderr_write_end)
            _running.discard(self)

    def _write_stdin(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as stream:
            for data in iter(self._to_send.get, None):
                stream.write(data)

    def _read_stdout(self) -> None:
        assert self.process.stdout
        unfinished = b""
        with self.process.stdout as stream:
            while self.is_running:
                data = stream.read(1 << 16)
                if not data:
                    break
                *lines, unfinished = (unfinished + data).split(b"\n")
                # A line without end must not fill the memory.
                if len(unfinished) > _MAX_LINE_BYTES:
                    lines.append(unfinished)
                    unfinished = b""
                if lines:
                    self._enqueue(lines)
                time.sleep(self._pause_seconds)
        self._enqueue(None)

    def _enqueue(self, lines: list[bytes] | None) -> None:
        """Wait for room in the queue, unless the child is killed meanwhile."""
        while self.is_running:
            with suppress(Full):
                self._received.put(lines, timeout=0.1)
                return

    def _read_stderr(self) -> None:
        """Pass standard error on in whole lines, so that the output of two bots is not mixed."""
        decoder = getincrementaldecoder("utf-8")(errors="replace")
        unfinished = ""
        with open(self._stderr_read_end, "rb", buffering=0) as stream:
            while data := stream.read(1 << 16):
                must_flush = _MARKER in data
                text = decoder.decode(data.replace(_MARKER, b""))
                self.stderr_tail = (self.stderr_tail + text)[-_STDERR_TAIL_CHARS:]
                lines, line_end, unfinished = (unfinished + text).rpartition("\n")
                ready = lines + line_end
                if must_flush or len(unfinished) > _MAX_LINE_BYTES:
                    ready += unfinished
                    unfinished = ""
                self._pass_on(ready)
                if must_flush:
                    self._is_flushed.set()
        self._pass_on(unfinished)


def _start_thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def stop_children() -> None:
    """Kill every child of this process that is still running."""
    for child in list(_running):
        child.kill()
