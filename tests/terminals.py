"""The program on a terminal of 80 by 24: a pty, and pyte to keep its screen."""

import multiprocessing
import os
import select
import shlex
import signal
import sys
import termios
import time
from functools import partial

import pyte

from tests.programs import ON_PATH, PATIENCE, SCORPION

# Imports are half the cost of a short game, so each program is forked from one that has made them.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pyte", "typer", "scorpion_cli.terminal.game_screen"])


def _run_on(device, command, env, is_forked):
    # From Python 3.14 a pool of an earlier test may have started the fork server, signals blocked.
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.login_tty(os.open(device, os.O_RDWR))
    if not is_forked:
        os.execvpe(command[0], command, env)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    sys.stdin, sys.stdout, sys.stderr = map(partial(open, encoding="utf-8"), range(3), "rww")
    from scorpion_cli.commands.app import main

    main()


class Terminal:
    def __init__(self, arguments, size=(80, 24), program=SCORPION, **env):
        """With any `env` the program starts afresh, since Python reads some of that at once."""
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw, self._text = b"", None
        self._master, self._slave = os.openpty()
        self.resize(*size)
        whole = os.environ | ON_PATH | {"TERM": "xterm-256color"} | env
        call = os.ttyname(self._slave), [program, *shlex.split(arguments)], whole, not env
        self.process = _FORKS.Process(target=_run_on, args=call)
        self.process.start()

    @property
    def text(self):
        if self.screen.dirty or self._text is None:  # pyte is slow to spell out a screen
            self.screen.dirty.clear()
            self._text = "\n".join(line.rstrip() for line in self.screen.display).strip("\n") + "\n"
        return self._text

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._slave)[3] & termios.ECHO)

    def stop_echo(self):
        settings = termios.tcgetattr(self._slave)
        settings[3] &= ~termios.ECHO
        termios.tcsetattr(self._slave, termios.TCSANOW, settings)

    def read(self):
        """Whether the program is still there, or has left more to read."""
        is_alive = self.process.is_alive()
        if self._master not in select.select([self._master, self.process.sentinel], [], [], 1)[0]:
            return is_alive
        data = b""
        while select.select([self._master], [], [], 0.002)[0]:  # a redraw comes in pieces
            data += os.read(self._master, 1 << 16)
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

    def press(self, keys, encoding="utf-8"):
        os.write(self._master, keys.encode(encoding))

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
        termios.tcsetwinsize(self._master, (lines, columns))

    def enter(self, line, words):
        self.press(f"{line}\r")
        return self.prompts(words)

    def end(self, keys=""):
        """Gives the exit status, or minus the signal that ended the program."""
        self.press(keys)
        deadline = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < deadline, self.text
        return self.process.exitcode

    def send_signal(self, number=signal.SIGKILL):
        if self.process.is_alive():
            os.kill(self.process.pid, number)

    def close(self):
        self.send_signal()
        self.end()
        os.close(self._master)
        os.close(self._slave)
