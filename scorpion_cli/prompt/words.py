"""The words that stand for the prompt's commands, in English and in Russian."""

from notation.syntax.token_types import CommandWords
from scorpion_cli.prompt.commands import COMMANDS
from scorpion_cli.prompt.prompt import Group


def command_words(on_terminal: bool) -> CommandWords:
    """Give each word that a terminal or a pipe takes, with its command's name and argument."""
    return {
        _without_dots(word): (command.name, command.argument)
        for command in COMMANDS.values()
        for word in (command.name, command.russian, *command.also)
        if on_terminal or command.group is not Group.TERMINAL
    }


def _without_dots(word: str) -> str:
    """Give the word with `е` for each Russian `ё`, as most people type it."""
    return word.replace("ё", "е")


TERMINAL_WORDS = command_words(on_terminal=True)
# This gives the name of the command for each short word, such as `undo` for `u`.
SHORT_WORDS = {word: name for name, command in COMMANDS.items() for word in command.short}


def help_topic(word: str) -> str | None:
    """Give the name of the command that a word after `help` asks about, if it is one."""
    # `deal` is a move and not a command, but it has its help too.
    if word in ("deal", "сдать"):
        return "deal"
    word = _without_dots(word)
    if word in TERMINAL_WORDS:
        name, _argument = TERMINAL_WORDS[word]
        return name
    return SHORT_WORDS.get(word)
