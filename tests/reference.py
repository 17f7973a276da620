"""Writes the manual's reference of options from the commands: python -m tests.reference FILE"""

import sys
import textwrap
from pathlib import Path

from typer.main import get_command

from scorpion_cli.commands.app import build_app

LINE_WIDTH = 120
OPTIONS_OF_EVERY_COMMAND = {"--help", "--lang"}
INTRODUCTION = """\
# Options

<!-- `make reference` writes this page from the commands. Edit their help, and not this page. -->

This page lists the arguments and options of each command, as `scorpion help COMMAND` does. Every
command also takes `--help` and `--lang en|ru`. [Commands](commands.md) explains more, and the
[glossary](glossary.md) has the terms.
"""


def reference_page():
    commands = get_command(build_app()).commands
    names = sorted(commands)
    contents = ", ".join(f"[{name}](#{name})" for name in names)
    parts = [INTRODUCTION.rstrip(), wrapped(contents)]
    for name in names:
        parts.append(f"## {name}")
        parts.extend(description(commands[name]))
        parts.append(table(commands[name]))
    return "\n\n".join(parts) + "\n"


def wrapped(text):
    return textwrap.fill(text, LINE_WIDTH, break_on_hyphens=False)


def description(command):
    """Yield the paragraphs of a command's help, with its example marked as code."""
    for paragraph in command.help.split("\n\n"):
        if paragraph.startswith("Example: "):
            example = paragraph.removeprefix("Example: ")
            yield f"Example: `{example}`"
        else:
            yield wrapped(paragraph)


def table(command):
    """The arguments come first, and then the options in the order of the alphabet."""
    arguments = [each for each in command.params if is_argument(each)]
    options = [each for each in command.params if is_own_option(each)]
    options.sort(key=lambda option: max(option.opts, key=len))
    rows = ["| argument or option | meaning |", "| --- | --- |"]
    for parameter in arguments + options:
        cells = [f"`{spelling(parameter)}`", meaning(parameter)]
        escaped = [cell.replace("|", r"\|") for cell in cells]
        rows.append(f"| {' | '.join(escaped)} |")
    return "\n".join(rows)


def is_argument(parameter):
    return parameter.param_type_name == "argument"


def is_own_option(parameter):
    return not is_argument(parameter) and OPTIONS_OF_EVERY_COMMAND.isdisjoint(parameter.opts)


def spelling(parameter):
    """Say how a parameter is typed, as in `--output, -o FILE`."""
    if is_argument(parameter):
        return parameter.metavar
    names = ", ".join(sorted(parameter.opts, key=len, reverse=True))
    if parameter.is_flag:
        return names
    value = parameter.metavar or "|".join(parameter.type.choices)
    return f"{names} {value}"


def meaning(parameter):
    """Give a parameter's help, with its range and its default if it has them."""
    sentences = [parameter.help or "See above."]
    least = getattr(parameter.type, "min", None)
    most = getattr(parameter.type, "max", None)
    if least is not None and most is not None:
        sentences.append(f"From {least} to {most}.")
    elif least is not None:
        sentences.append(f"At least {least}.")
    if parameter.default:
        sentences.append(f"Default: {parameter.default}.")
    return " ".join(sentences)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference_page(), encoding="utf-8", newline="\n")
