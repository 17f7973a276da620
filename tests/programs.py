"""The real program: on pipes, and on a terminal of 80 by 24."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pexpect
import pyte

PROJECT = Path(__file__).parent.parent
EXAMPLES = PROJECT / "examples"
BIN = Path(sys.executable).parent
SCORPION = str(BIN / "scorpion")
ON_PATH = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
PATIENCE = 30  # seconds: only a program that hangs takes this long


class Outcome(NamedTuple):
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def last(self):
        return self.objects[-1]


def run_program(command, stdin=b"", status=0, env=None, **options):
    """Runs any program, with the `scorpion` and `python` under test first on its path."""
    done = subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        env=os.environ | ON_PATH | (env or {}),
        timeout=PATIENCE,
        **options,
    )
    outcome = Outcome(done.stdout.decode(), done.stderr.decode())
    assert done.returncode == status, outcome
    return outcome


@contextmanager
def started(arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([SCORPION, *shlex.split(arguments)], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def ask(process, line=None):
    """One line to `play --json`, and the one object that answers it."""
    if line is not None:
        process.stdin.write(f"{line}\n".encode())
        process.stdin.flush()
    return json.loads(process.stdout.readline())


class Terminal:
    def __init__(self, arguments, size=(80, 24), **env):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.process = pexpect.spawn(
            SCORPION,
            shlex.split(arguments),
            env=os.environ | ON_PATH | {"TERM": "xterm-256color"} | env,
            dimensions=size[::-1],
        )
        self.process.delaybeforesend = None
        self._text = None

    @property
    def text(self):
        if self.screen.dirty or self._text is None:  # pyte is slow to spell out a screen
            self.screen.dirty.clear()
            self._text = "\n".join(line.rstrip() for line in self.screen.display).strip("\n") + "\n"
        return self._text

    def read(self):
        """Whether the program is still there."""
        try:
            data = self.process.read_nonblocking(1 << 16, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True

    def until(self, is_there):
        deadline = time.monotonic() + PATIENCE
        while not is_there():
            assert self.read() and time.monotonic() < deadline, self.text
        return self.text

    def shows(self, words):
        return self.until(lambda: words in self.text)

    def prompts(self, words):
        """The screen, once it holds these words and waits at an empty prompt."""
        return self.until(
            lambda: self.is_drawn() and words in self.text and self.text.endswith("\n>\n")
        )

    def is_drawn(self):
        """A redraw comes in pieces, and its last one shows the cursor again."""
        return not self.screen.cursor.hidden

    def press(self, keys):
        self.process.send(keys)

    def place_of(self, text):
        row = next(index for index, line in enumerate(self.screen.display) if text in line)
        return self.screen.display[row].index(text), row

    def cell_of(self, text):
        column, row = self.place_of(text)
        return self.screen.buffer[row][column]

    def click(self, text, offset=0, button=0, dragged_to=None):
        places = (self.place_of(each) for each in (text, dragged_to or text))
        down, up = (f"\x1b[<{button};{column + offset + 1};{row + 1}" for column, row in places)
        self.press(f"{down}M{up}m")

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.process.setwinsize(lines, columns)

    def enter(self, line, words):
        self.press(f"{line}\r")
        return self.prompts(words)

    def end(self, keys=""):
        """Gives the exit status."""
        if keys:
            self.press(keys)
        deadline = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < deadline, self.text
        self.close()
        return self.process.exitstatus

    def kill(self):
        self.process.kill(signal.SIGKILL)
        self.close()

    def close(self):
        """Waits for the program's end, for which pexpect would sleep a tenth of a second."""
        deadline = time.monotonic() + PATIENCE
        while self.process.isalive():
            assert time.monotonic() < deadline, self.text
            time.sleep(0.002)
        self.process.ptyproc.delayafterclose = 0
        self.process.close()
