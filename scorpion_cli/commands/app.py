"""The `scorpion` command, and the edge where every error becomes a message and a status."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module
from itertools import chain, pairwise

import typer

from notation.errors import ScorpionError, bad_call
from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.commands import usage
from scorpion_cli.console.language import choose_language
from scorpion_cli.console.output import ReaderGone, Status, abandon, report, use_utf8, write
from scorpion_cli.console.signals import tidy_on_signals
from scorpion_cli.storage.errors import system_error

# Each is the function of that name in the module of that name.
COMMANDS = [*usage.FIRST, *chain(*usage.GROUPS)]


def build_app(wanted: str = "") -> typer.Typer:
    """The app. If `wanted` names a command, the others are not loaded."""
    # Plain help: Rich's would swallow words in brackets, and is slow to load.
    app = typer.Typer(
        cls=usage.Group,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    version_flag = typer.Option(False, "--version")

    def scorpion(context: typer.Context, version: bool = version_flag) -> None:
        if version:
            _show_version()
        if context.invoked_subcommand is None:
            write(context.get_help())

    app.callback(invoke_without_command=True)(scorpion)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module = import_module(f"scorpion_cli.commands.{name}")
        app.command(cls=usage.Command)(getattr(module, name))
    return app


def _show_version() -> None:
    from scorpion_cli.solver.packing import IS_COMPILED

    kind = _("compiled search") if IS_COMPILED else _("search in plain Python")
    write(f"scorpion {__version__} ({kind})")
    raise typer.Exit


def main() -> None:
    use_utf8()
    gc.set_threshold(50_000)  # positions are many small tuples, and make no cycles
    with tidy_on_signals():
        status = run(with_stars_expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:])
    gc.freeze()  # or Python would walk every object once more as it exits
    sys.exit(status)


def with_stars_expanded(arguments: list[str]) -> list[str]:
    """On Windows no shell does this for us."""
    from glob import glob

    return [name for word in arguments for name in ("*" in word and sorted(glob(word))) or [word]]


def _asks_for_json(arguments: list[str]) -> bool:
    words = [word.lower() for word in arguments]
    return bool({"--json", "--format=json", ("--format", "json")} & {*words, *pairwise(words)})


def run(arguments: list[str]) -> int:
    sys.setrecursionlimit(5000)  # `os.walk` and `os.makedirs` recurse for each folder of a path
    try:
        try:
            arguments = choose_language(arguments)
            if arguments[:1] == ["help"]:
                arguments = [*(word for word in arguments[1:2] if word != "help"), "--help"]
            app = build_app(arguments[0] if arguments else "")
            return int(app(arguments, prog_name="scorpion", standalone_mode=False) or 0)
        except typer.TyperException as error:
            return report(usage.wrong_call(error, COMMANDS, arguments), _asks_for_json(arguments))
        except ScorpionError as error:
            return report(error, _asks_for_json(arguments))
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except ReaderGone:
        return Status.READER_GONE
    except SystemExit as leaving:
        # Typer answers a closed pipe under its own output, such as the help, with status 1.
        if isinstance(leaving.__context__, BrokenPipeError):
            abandon(sys.stdout)
            return Status.READER_GONE
        raise
    except ScorpionError as error:  # standard output could not take the error itself
        return report(error)
    except OSError as error:  # Typer's own output failed, as the help does on a full disk
        abandon(sys.stdout)
        return report(bad_call(_("input or output failed: {cause}", cause=system_error(error))))
    except MemoryError:
        advice = _("for a search, lower --max-nodes")
        report(ScorpionError("too-large", _("memory ran out"), advice))
        return Status.UNDECIDED
    except Exception as error:
        message = f"{type(error).__name__}: {error}"
        with suppress(ReaderGone):
            report(ScorpionError("internal", message, _("this is a fault in scorpion itself")))
        return Status.OWN_FAULT
