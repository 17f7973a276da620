"""The `scorpion` command, and the edge where every error becomes a message and a status."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import chain, pairwise
from typing import Any

import typer
from typer._completion_shared import COMPLETION_SCRIPT_ZSH, _completion_scripts
from typer.core import TyperCommand, TyperGroup

from notation import ScorpionError
from notation.errors import bad_call, quoted
from notation.language import _, one_of
from notation.syntax.spelling import nearest
from scorpion_cli import __version__
from scorpion_cli.console.encodings import set_up_streams
from scorpion_cli.console.language import choose_language
from scorpion_cli.console.output import ReaderGone, Status, abandon, report, write
from scorpion_cli.storage.files import system_error

# The commands, as the help lists them: the first few with what they do, the others by name alone.
FIRST = ("play", "review", "drill")
GROUPS = (
    ("coach", "hint", "rules", "stats"),
    ("replay", "games", "solve", "export", "validate", "fmt"),
    ("deal", "survey", "arena", "schema"),
)
# Each is the function of that name, in the module of that name or else in this one.
_MODULES = {
    "coach": "play",
    "hint": "solve",
    "schema": "rules",
}
COMMANDS = [*FIRST, *chain(*GROUPS)]
# zsh loads its script on the first Tab, and Typer's would only set up the second.
_completion_scripts["zsh"] = (
    COMPLETION_SCRIPT_ZSH + "[[ $funcstack[1] != _%(prog_name)s ]] || %(complete_func)s\n"
)


def _reworded(text: str) -> str:
    """Typer's own words, which it does not mark for translation, said again in ours."""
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

    def format_options(self, ctx: Any, formatter: Any) -> None:
        if not (sections := vars(self.callback).get("sections")):
            super().format_options(ctx, formatter)
            return
        rows = {
            max(p.opts, key=len).lstrip("-"): p.get_help_record(ctx) for p in self.get_params(ctx)
        }
        for title, names in sections.items():
            with formatter.section(title):
                formatter.write_dl([rows[name] for name in names.split() if name in rows])

    def get_help(self, ctx: Any) -> str:
        return _reworded(super().get_help(ctx))


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        firsts = (
            _("play a deal that can be won"),
            _("see where your last game turned, and why"),
            _("practise on your own slips"),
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


def build_app(wanted: str = "") -> typer.Typer:
    """The app. If `wanted` names a command, the others are not loaded."""
    # Plain help: Rich's would swallow words in brackets, and is slow to load.
    app = typer.Typer(
        cls=Group,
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
        module = import_module(f"scorpion_cli.commands.{_MODULES.get(name, name)}")
        app.command(cls=Command)(getattr(module, name))
    return app


def _show_version() -> None:
    from scorpion_cli.solver.packing import IS_COMPILED

    kind = _("compiled search") if IS_COMPILED else _("search in plain Python")
    write(f"scorpion {__version__} ({kind})")
    raise typer.Exit


def main() -> None:
    set_up_streams()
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
            return report(wrong_call(error, COMMANDS, arguments), _asks_for_json(arguments))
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


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP end the program as Ctrl-C does: files and the terminal are put in order.

    Afterwards the signal is raised again, so the caller sees how the program was ended.
    """
    received: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:  # a second signal must not interrupt the clean-up
            raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` is respected
            signal.signal(number, interrupt)
    try:
        yield
    finally:
        if received:
            atexit._run_exitfuncs()  # or the signal would leave multiprocessing's files behind
            signal.signal(received[0], signal.SIG_DFL)
            signal.raise_signal(received[0])
