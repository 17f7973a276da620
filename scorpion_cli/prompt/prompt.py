"""What a command of the prompt is, and what it can ask of the terminal or the pipe."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from notation.language import language_code
from notation.syntax.token_types import Argument
from scorpion_cli.play.session import Mode, Session


class Prompt(ABC):
    """Where a session's lines are typed and answered."""

    session: Session
    is_terminal = False
    may_overwrite = False
    """Whether `save` may replace a file."""

    @property
    def width(self) -> int | None:
        """How many characters a line of an answer may have. None if there is no limit."""
        return None

    @abstractmethod
    def answer(self, words: str) -> None:
        """Answer a command that changes nothing. In JSON output, the position is sent."""

    @abstractmethod
    def show_board(self) -> None: ...

    def explain(self) -> None:
        """Answer `why`, whose meaning depends on what has just been shown."""
        raise NotImplementedError

    def switch_tutor(self) -> None:
        """Switch the tutor, which warns of bad moves, on or off. Only a terminal has one."""
        raise NotImplementedError


class Group(Enum):
    """The line of the help that lists a command."""

    ASK = auto()
    GO_BACK = auto()
    GO_ON = auto()
    TERMINAL = auto()
    """Only a terminal has these commands. A game on a pipe takes none of them."""


class PromptCommand(NamedTuple):
    """One row of the table of commands."""

    name: str
    russian: str
    """The Russian name, which is accepted whatever the language of the messages is."""
    group: Group
    handler: Callable[[Prompt, str], None]
    """The handler is given the text after the command's word, and raises to refuse it."""
    help: Callable[[], str]
    """The help is a function, so that it is translated when it is asked for."""
    argument: Argument = Argument.NONE
    """What may follow the command's word."""
    modes: Mode = Mode.GAME | Mode.COACH
    """The kinds of session whose help and Tab completion offer the command.

    A drill, which is a session of exercises, also refuses any command that it does not offer.
    """
    short: tuple[str, ...] = ()
    """Words that stand for the command on a terminal, at the start of a line."""
    also: tuple[str, ...] = ()
    """Further words that stand for the command anywhere."""
    is_slow: bool = False
    """Whether a terminal says that it is thinking while the command runs."""
    may_interrupt: bool = False
    """Whether the command is accepted while `scorpion coach` asks which card has turned up."""

    @property
    def shown_name(self) -> str:
        return self.russian if language_code() == "ru" else self.name
