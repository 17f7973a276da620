"""Typer's own words, which it does not mark for translation, said again in ours."""

from collections.abc import Collection
from typing import Any

from typer.core import TyperCommand, TyperGroup

from notation.errors import ScorpionError, bad_call, quoted
from notation.language import _, one_of
from notation.syntax.spelling import nearest

# The commands, as the help lists them: the first few with what they do, the others by name alone.
FIRST = ("play", "review", "drill")
GROUPS = (
    ("coach", "hint", "rules", "stats"),
    ("replay", "games", "solve", "export", "validate", "fmt"),
    ("deal", "survey", "arena", "schema"),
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


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        parameters = super().get_params(ctx)
        parameters[-1].help = _("Show this help.")  # type: ignore[attr-defined]
        return parameters

    def get_help(self, ctx: Any) -> str:
        return _reworded(super().get_help(ctx))


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        firsts = (
            _("play a deal that can be won"),
            _("see where your last game turned, and why"),
            _("practise on your own mistakes"),
        )
        titles = _("Play:"), _("Study:"), _("Script:")
        lines = [_("Scorpion solitaire: play it, study it and script it."), ""]
        lines += (f"  scorpion {name:8}{does}" for name, does in zip(FIRST, firsts, strict=True))
        groups = zip(titles, map("  ".join, GROUPS), strict=True)
        lines += ["", *(f"{title:10}{names}" for title, names in groups)]
        closing = _(
            "scorpion help COMMAND explains one. Also: --lang en|ru, --version, and\n"
            "--install-completion to set up Tab in your shell."
        )
        return "\n".join([*lines, "", closing])


def wrong_call(error: Any, commands: Collection[str], arguments: list[str]) -> ScorpionError:
    """The kinds of error are told by their names, since Typer keeps their module to itself."""
    kind, parameter = type(error).__name__, getattr(error, "param", None)
    advice = _("scorpion help lists the commands, and scorpion help COMMAND the options of one")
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
