"""The `scorpion` command: the list of its commands, and the way from a command line to a status.

The command `NAME` is the function `NAME` in `commands/NAME.py`, declared with `options.command`. To
add one, write that file and put its name into one of the lists here.
"""

import gc
import os
import sys
from importlib import import_module
from itertools import pairwise
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from notation import ScorpionError
from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.commands.option_groups import CommandWithGroups, options_of
from scorpion_cli.commands.signals import tidy_on_signals
from scorpion_cli.console.encodings import set_up_streams
from scorpion_cli.console.language import LANGUAGES, choose_language
from scorpion_cli.console.output import ReaderGone, Status, report, write

# The help describes each of the first three commands, and only lists the others, by purpose.
_FIRST = ("play", "review", "drill")
_FOR_PLAY = ("coach", "hint", "rules", "stats")
_FOR_STUDY = ("replay", "games", "solve", "export", "validate", "fmt")
_FOR_SCRIPTS = ("deal", "survey", "arena", "schema")
COMMANDS = [*_FIRST, *_FOR_PLAY, *_FOR_STUDY, *_FOR_SCRIPTS]


def main() -> None:
    set_up_streams()
    # Positions are many small tuples that make no cycles, so the collector need seldom run.
    gc.set_threshold(50_000)
    arguments = sys.argv[1:]
    if os.name == "nt":
        arguments = with_stars_expanded(arguments)
    with tidy_on_signals():
        status = run(arguments)
    # Otherwise Python would walk every object once more as it exits.
    gc.freeze()
    sys.exit(status)


def with_stars_expanded(arguments: list[str]) -> list[str]:
    """Replace `*.sco` with the files that match it, since on Windows the shell does not."""
    from glob import glob

    expanded = []
    for word in arguments:
        matches = sorted(glob(word)) if "*" in word else []
        expanded += matches or [word]
    return expanded


def run(arguments: list[str]) -> int:
    """Run one command line, and give its exit status. Whatever goes wrong becomes a message."""
    # `os.walk` and `os.makedirs` recurse for each folder of a path.
    sys.setrecursionlimit(5000)
    try:
        return _run_or_refuse(arguments)
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except ReaderGone:
        return Status.READER_GONE
    except (Exception, SystemExit) as error:
        from scorpion_cli.commands.failures import report_failure

        return report_failure(error)


def _run_or_refuse(arguments: list[str]) -> int:
    """Run the command line, and report a fault in it or in the input, in JSON if it asks for it."""
    try:
        arguments = _with_help_as_an_option(choose_language(arguments))
        first_word = arguments[0] if arguments else ""
        app = build_app(first_word)
        if first_word in ("--install-completion", "--show-completion"):
            from scorpion_cli.commands import zsh

            if zsh.is_the_shell():
                return zsh.install(app) if first_word == "--install-completion" else zsh.show()
        return int(app(arguments, prog_name="scorpion", standalone_mode=False) or 0)
    except typer.TyperException as error:
        from scorpion_cli.commands.wrong_call import wrong_call

        return report(wrong_call(error, COMMANDS, arguments), _asks_for_json(arguments))
    except ScorpionError as error:
        return report(error, _asks_for_json(arguments))


def _with_help_as_an_option(arguments: list[str]) -> list[str]:
    """Turn `help play` into `play --help`."""
    if arguments[:1] != ["help"]:
        return arguments
    if len(arguments) == 1 or arguments[1] == "help":
        return ["--help"]
    return [arguments[1], "--help"]


def _asks_for_json(arguments: list[str]) -> bool:
    """Whether JSON is asked for. This reads the raw arguments, as Typer may have refused them."""
    words = [word.lower() for word in arguments]
    return "--json" in words or "--format=json" in words or ("--format", "json") in pairwise(words)


def build_app(wanted: str = "") -> typer.Typer:
    """Make the app. If `wanted` names a command, the others are not loaded."""
    app = typer.Typer(
        cls=_Scorpion,
        # Rich's help would swallow words in brackets, and is slow to load.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(_before_any_command)
    names = [wanted] if wanted in COMMANDS else COMMANDS
    for name in names:
        command = getattr(import_module(f"scorpion_cli.commands.{name}"), name)
        # Typer hands `obj` on to the command's context, where the help finds it.
        settings = {"obj": command}
        register = app.command(name, cls=_Command, help=command.help, context_settings=settings)
        register(command.function)
    return app


def _before_any_command(
    context: typer.Context, version: Annotated[bool, typer.Option("--version")] = False
) -> None:
    if version:
        from scorpion_cli.solver.packing import IS_COMPILED

        kind = _("compiled search") if IS_COMPILED else _("search in plain Python")
        write(f"scorpion {__version__} ({kind})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        write(context.get_help())


# In these two classes `ctx` and `formatter` are `Any`, since Typer does not export their types.
class _Scorpion(TyperGroup):
    """The bare `scorpion`, whose help is a short overview."""

    def get_help(self, ctx: Any) -> str:
        from scorpion_cli.commands.help_text import overview

        return overview(_FOR_PLAY, _FOR_STUDY, _FOR_SCRIPTS)


class _Command(CommandWithGroups):
    """One command, with `--lang`, and with its help in the user's language."""

    def __init__(self, name: str | None, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.params += _language_option().params

    def get_help_option(self, ctx: Any) -> Any:
        option = super().get_help_option(ctx)
        if option:
            option.help = _("Show this help.")
        return option

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from scorpion_cli.commands.help_text import write_help

        write_help(self, ctx.obj.sections, ctx, formatter)


def _language_option() -> CommandWithGroups:
    """Declare `--lang` for the help and tab completion. `choose_language` is what reads it."""
    help = _("The language; by default, on a terminal, the locale's.")
    option = typer.Option(None, metavar="en|ru", help=help, autocompletion=lambda: LANGUAGES)

    def language(lang: str | None = option) -> None:
        pass

    return options_of(language)
