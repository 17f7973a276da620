"""The commands of the prompt. Reading, help and completion all go by this one table."""

from enum import Enum, auto
from typing import NamedTuple

from notation.language import language_code
from notation.syntax.tokens import Argument, CommandWords


class Group(Enum):
    """The line of the help that lists a command."""

    ASK = auto()
    GO_BACK = auto()
    GO_ON = auto()
    TERMINAL = auto()  # a pipe takes none of these


class PromptCommand(NamedTuple):
    name: str
    russian: str
    group: Group
    argument: Argument = Argument.NONE
    short: tuple[str, ...] = ()  # only at the start of a line, on a terminal
    is_slow: bool = False
    also: tuple[str, ...] = ()  # further words for it, anywhere
    in_play: bool = True
    in_coach: bool = True  # False if it needs the hidden cards, or deals others

    @property
    def shown_name(self) -> str:
        return self.russian if language_code() == "ru" else self.name


_TABLE = (
    PromptCommand("moves", "ходы", Group.ASK),
    PromptCommand("hint", "подсказка", Group.ASK, short=("h",), is_slow=True),
    PromptCommand("solve", "решить", Group.ASK, is_slow=True, in_coach=False),
    PromptCommand("review", "разбор", Group.ASK, is_slow=True),
    PromptCommand("board", "стол", Group.ASK),
    PromptCommand("rules", "правила", Group.ASK),
    PromptCommand("help", "помощь", Group.ASK, short=("?",), also=("справка",)),
    PromptCommand("undo", "назад", Group.GO_BACK, Argument.COUNT, short=("u",), also=("отмена",)),
    PromptCommand("redo", "вперёд", Group.GO_BACK, Argument.COUNT),
    PromptCommand("restart", "заново", Group.GO_BACK),
    PromptCommand("fix", "исправить", Group.GO_BACK, Argument.CARDS, in_play=False),
    PromptCommand("new", "новая", Group.GO_ON, Argument.DEAL, is_slow=True, in_coach=False),
    PromptCommand("save", "сохранить", Group.GO_ON, Argument.FILE),
    PromptCommand("quit", "выход", Group.GO_ON, short=("q", "exit")),
    PromptCommand("finish", "доиграть", Group.TERMINAL, short=("f",), in_coach=False),
    PromptCommand("resign", "сдаюсь", Group.TERMINAL),
    PromptCommand("why", "почему", Group.TERMINAL, is_slow=True),
    PromptCommand("open", "открыть", Group.TERMINAL, Argument.COLUMN),
    PromptCommand("games", "партии", Group.TERMINAL),
    PromptCommand("stats", "статистика", Group.TERMINAL),
)
COMMANDS = {command.name: command for command in _TABLE}


def command_words(on_terminal: bool) -> CommandWords:
    return {
        word.replace("ё", "е"): (command.name, command.argument)
        for command in _TABLE
        for word in (command.name, command.russian, *command.also)
        if on_terminal or command.group is not Group.TERMINAL
    }
