"""The base class of the bots that run in a child process: functions and external programs."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _, decimal, quoted, sentences
from notation.syntax.escapes import visible_lines
from scorpion_cli.batch.built_in_bots import BUILT_IN
from scorpion_cli.batch.children import Child
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.last_words import error_line, last_line
from scorpion_cli.batch.referee import Limits, Outcome
from scorpion_cli.storage.failures import system_error


class ProcessBot(ABC):
    def __init__(self, name: str, limits: Limits) -> None:
        self.name = name
        self.limits = limits
        self.child: Child | None = None

    @abstractmethod
    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        """Play each deal in turn. The process is started when it is needed, and is left running."""

    @property
    def running_child(self) -> Child | None:
        return self.child if self.child and self.child.is_running else None

    def start(self, command: list[str], pause_seconds: float = 0) -> Child:
        try:
            self.child = Child(command, _pass_on, pause_seconds)
        except (OSError, ValueError, IndexError) as error:
            raise self.cannot_start(system_error(error)) from None
        return self.child

    def stop(self, wait_seconds: float = 0.5) -> None:
        """Give the process `wait_seconds` to end by itself, and then kill it."""
        child = self.child
        self.child = None
        if child:
            child.stop(wait_seconds)

    def stop_for_last_words(self) -> str:
        """Kill the process, and give the line of its standard error that says what went wrong."""
        child = self.child
        if child is None:
            return ""
        self.stop(wait_seconds=0)
        if child.has_output_ended:
            return error_line(child.stderr_tail)
        return last_line(child.stderr_tail)

    def finish_game(self, outcome: Outcome) -> Outcome:
        """Give the outcome. After a forfeit, stop the process and quote its error in the reason."""
        if outcome.name != "forfeit":
            return outcome
        words = self.stop_for_last_words()
        if not words:
            return outcome
        reason = sentences(outcome.reason, _("its last words: {words}", words=words))
        return outcome._replace(reason=reason)

    def cannot_start(self, cause: object) -> ScorpionError:
        name = quoted(self.name)
        if self.name.endswith(".py") and os.path.isfile(self.name):
            message = _("the bot {name} is a file of Python, and names no function", name=name)
            advice = _(
                "name a function in it, as in {file}:choose, or run it as 'python3 {file}'",
                file=self.name,
            )
            return bad_call(message, advice)
        message = _("the bot {name} cannot be started: {cause}", name=name, cause=cause)
        names = ", ".join(BUILT_IN)
        advice = _("a bot is {names}, module:function, file.py:function, or a command", names=names)
        return bad_call(message, advice)


def wait_for_exit(child: Child) -> str:
    """Let a process whose output has ended finish, and say with which status it did."""
    child.stop(wait_seconds=1)
    return _("it ended with status {status}", status=child.process.returncode)


def too_slow(seconds: float) -> str:
    return _("it gave no move within {seconds} s", seconds=decimal(seconds, "g"))


def _pass_on(text: str) -> None:
    """Copy a bot's standard error to ours, for whoever debugs the bot."""
    with suppress(OSError, ValueError):
        sys.stderr.write(visible_lines(text) if sys.stderr.isatty() else text)
        sys.stderr.flush()
