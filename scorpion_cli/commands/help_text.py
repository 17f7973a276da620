"""The text of `--help`. It is laid out here, since Typer's own words cannot be translated.

Typer does not export the types of a context, a formatter and a parameter, so those are `Any`.
"""

from collections.abc import Sequence
from typing import Any

from typer.core import TyperArgument, TyperCommand

from notation.language import _


def overview(for_play: Sequence[str], for_study: Sequence[str], for_scripts: Sequence[str]) -> str:
    """Give the help of the bare `scorpion`: three commands to start with, and the others' names."""
    first_commands = {
        "play": _("play a deal that can be won"),
        "review": _("see where your last game turned, and why"),
        "drill": _("practise on your own slips"),
    }
    others = {_("Play:"): for_play, _("Study:"): for_study, _("Script:"): for_scripts}
    closing = _(
        "scorpion help COMMAND explains one. Also: --lang en|ru, --version, and\n"
        "--install-completion to set up Tab in your shell."
    )
    paragraphs = [
        _("Scorpion solitaire: play it, study it and script it."),
        "\n".join(f"  scorpion {name:8}{does}" for name, does in first_commands.items()),
        "\n".join(f"{title:10}{'  '.join(names)}" for title, names in others.items()),
        closing,
    ]
    return "\n\n".join(paragraphs)


def write_help(
    command: TyperCommand, sections: dict[str, str] | None, context: Any, formatter: Any
) -> None:
    """Write one command's help. `sections` maps each title to the names of its options."""
    usage = " ".join(command.collect_usage_pieces(context))
    formatter.write_usage(context.command_path, usage, prefix=_("Usage:") + " ")
    command.format_help_text(context, formatter)
    parameters = command.get_params(context)
    by_title = _in_sections(parameters, sections) if sections else _by_kind(parameters)
    for title, listed in by_title.items():
        if listed:
            with formatter.section(title):
                formatter.write_dl([_row(parameter, context) for parameter in listed])


def _by_kind(parameters: list[Any]) -> dict[str, list[Any]]:
    arguments = [each for each in parameters if isinstance(each, TyperArgument)]
    options = [each for each in parameters if not isinstance(each, TyperArgument)]
    # The formatter adds a colon of its own to each title.
    return {_("Arguments:").removesuffix(":"): arguments, _("Options:").removesuffix(":"): options}


def _in_sections(parameters: list[Any], sections: dict[str, str]) -> dict[str, list[Any]]:
    by_name = {max(each.opts, key=len).lstrip("-"): each for each in parameters}
    return {
        title: [by_name[name] for name in names.split() if name in by_name]
        for title, names in sections.items()
    }


def _row(parameter: Any, context: Any) -> tuple[str, str]:
    """Give how a parameter is typed, and what it does."""
    how_typed, _english_help = parameter.get_help_record(context)
    parts = [parameter.help, _note(parameter)]
    return how_typed, "  ".join(part for part in parts if part)


def _note(parameter: Any) -> str:
    """Give what follows a parameter's help in brackets, such as `[default: 500; x>=1]`."""
    if parameter.required:
        return _("[required]")
    facts = []
    if parameter.default is not None and parameter.default is not False:
        facts.append(_("default: {value}", value=parameter.default))
    least = getattr(parameter.type, "min", None)
    if least is not None:
        most = parameter.type.max
        facts.append(f"x>={least}" if most is None else f"{least}<=x<={most}")
    return f"[{'; '.join(facts)}]" if facts else ""
