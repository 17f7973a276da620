"""Typer's own words, which it does not mark for translation, said again in ours."""

from collections.abc import Collection
from typing import Any

from typer.core import TyperCommand, TyperGroup

from notation.errors import ScorpionError, bad_call, quoted
from notation.language import _, one_of
from notation.syntax.spelling import nearest

# The commands, as the help lists them.
GROUPS = (
    ("play", "drill", "coach", "rules", "stats", "hint"),
    ("replay", "analyze", "review", "solve"),
    ("games", "validate", "fmt", "export", "deal"),
    ("survey", "arena", "schema"),
)


def _reworded(text: str) -> str:
    phrases = {
        "Usage:": _("Usage:"),
        "\nOptions:": "\n" + _("Options:"),
        "\nArguments:": "\n" + _("Arguments:"),
        "[required]": _("[required]"),
        "default:": _("default:"),
    }
    for theirs, ours in phrases.items():
        text = text.replace(theirs, ours)
    return text


class _WithOurHelps:
    def get_params(self, ctx: Any) -> list[Any]:
        helps = {
            "help": _("Show this help."),
            "install_completion": _("Set up Tab in your shell."),
            "show_completion": _("Print the script that sets up Tab."),
        }
        parameters: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            parameter.help = helps.get(parameter.name, parameter.help)
        return parameters


class Command(_WithOurHelps, TyperCommand):
    def get_help(self, ctx: Any) -> str:
        language = _("The language; by default, on a terminal, the locale's.")
        return f"{_reworded(super().get_help(ctx))}\n  --lang en|ru  {language}"


class Group(_WithOurHelps, TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        titles = _("Play"), _("Look back"), _("Keep games"), _("Measure and script")
        for title, names in zip(titles, GROUPS, strict=True):
            commands = (self.commands[name] for name in names if name in self.commands)
            rows = [(f"{each.name:8}", (each.help or "").split(".")[0]) for each in commands]
            with formatter.section(title):
                formatter.write_dl(rows)

    def get_help(self, ctx: Any) -> str:
        closing = _("Every command takes --help, and --lang en|ru.")
        return f"{_reworded(super().get_help(ctx))}\n\n{closing}"


def wrong_call(error: Any, commands: Collection[str], arguments: list[str]) -> ScorpionError:
    """The kinds of error are told by their names, since Typer keeps their module to itself."""
    kind, parameter = type(error).__name__, getattr(error, "param", None)
    advice = _("--help lists the commands and their options")
    guesses = getattr(error, "possibilities", None)
    if kind == "NoSuchOption":
        message = _("there is no option {option}", option=quoted(error.option_name))
    elif kind == "BadOptionUsage":
        message = _(
            "{option} is given no value where it needs one, or one where it takes none",
            option=error.option_name,
        )
    elif kind == "MissingParameter" and parameter:
        message = _("{name} is missing", name=parameter.human_readable_name)
    elif parameter:
        option, reason = parameter.opts[0], _expected(error, parameter.type)
        message = _("{option} cannot take this value: {reason}", option=option, reason=reason)
    elif arguments and arguments[0] not in commands:
        message = _("there is no command {command}", command=quoted(arguments[0]))
        guesses = [nearest(arguments[0], commands)]
    else:
        message = _("there are more arguments than the command takes")
    if guesses and guesses[0]:
        advice = _("did you mean {guess}?", guess=guesses[0])
    return bad_call(message, advice)


def _expected(error: Any, kind: Any) -> str:
    if choices := getattr(kind, "choices", None):
        return _("choose {names}", names=one_of(choices))
    if "int" not in kind.name:
        return str(error.message)
    if getattr(kind, "min", None) is None:
        return _("it takes a whole number")
    if kind.max is None:
        return _("it takes a whole number from {least} up", least=kind.min)
    return _("it takes a whole number from {least} to {most}", least=kind.min, most=kind.max)
