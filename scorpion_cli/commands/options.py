"""Helpers that declare a command and its options, and the options that commands share.

    @options.command(_("Count the moves of each game."), example="scorpion count game.sco")
    def count(
        inputs: options.Games,
        least: Annotated[int, options.takes("N", _("Skip shorter games."))] = 0,
        total: bool = options.flag(_("Print only the sum."), "--total"),
    ) -> Status: ...

`Games` is a group of options, as `option_groups.py` explains.
"""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from notation import Result, ScorpionError, StockRule, Variant, deals
from notation.deals import read_seed
from notation.exceptions import bad_call
from notation.language import _, listed, quoted, shown
from notation.reading.decoding import check_encoding
from scorpion_cli.advice.levels import Level
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.numbers import Numbers
from scorpion_cli.collection.source import Reading
from scorpion_cli.commands.option_groups import made_by
from scorpion_cli.console.output import notice, warn

Function = Callable[..., Any]
if TYPE_CHECKING:
    AnyVariant = Variant
    AnySeed = deals.Seed
else:
    # Typer accepts no union type. And given the enum `Variant`, it would refuse house rules.
    AnyVariant = object
    AnySeed = object


class Command(NamedTuple):
    """A command as it is declared. `app.py` hands it to Typer."""

    function: Function
    help: str
    sections: dict[str, str] | None
    """This maps each title in the help to the names of its options, separated by spaces."""


def command(
    *paragraphs: str, example: str, sections: dict[str, str] | None = None
) -> Callable[[Function], Command]:
    """Declare a command. The paragraphs are its help, since a docstring cannot be translated."""
    help = "\n\n".join([*paragraphs, _("Example: {command}", command=example)])
    return partial(Command, help=help, sections=sections)


def flag(help: str, *names: str) -> Any:
    """Declare an option with no value, as the default of a `bool` parameter."""
    return typer.Option(False, *names, help=help)


def takes(metavar: str, help: str, *names: str, **settings: Any) -> Any:
    """Declare an option with a value, inside `Annotated`. The help calls the value `metavar`."""
    return typer.Option(*names, metavar=metavar, help=help, **settings)


def parsed(read: Callable[[str], object], metavar: str, help: str, *names: str, **more: Any) -> Any:
    """Declare an option whose value is read by one of our own functions, inside `Annotated`."""

    def parse(text: str) -> object:
        try:
            return read(text)
        except ScorpionError as error:
            raise typer.BadParameter(str(error)) from None

    return takes(metavar, help, *names, parser=parse, **more)


def seconds(help: str) -> Any:
    """Declare an option whose value is a length of time, inside `Annotated`."""

    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 <= float(text) <= 10**9:
                return float(text)
        raise bad_call(_("{text} is not a number of seconds", text=quoted(text)))

    return parsed(read, "S", help)


def output_name(metavar: str, help: str, *names: str) -> Any:
    """Declare an option that names a file or a folder to write, inside `Annotated`."""

    def read(text: str) -> str:
        # A variable of the shell that is not set gives an empty name.
        if not text:
            raise bad_call(_("the name is empty"))
        return text

    return parsed(read, metavar, help, *names)


def _named(kind: type[Variant | StockRule | Result | Level], help: str) -> Any:
    """Declare an option whose value is one of a few names, in English or Russian."""
    names = "|".join(shown(each).replace(" ", "-") for each in kind)
    metavar = "NAME" if kind is Variant else names
    return parsed(kind.read, metavar, help, autocompletion=lambda: list(kind))


_PATHS = _("Files, folders, positions on one line, @1 for your last game, or - for a pipe.")
_SOURCE = _("A file, a position on one line, or @1 for your last game. Or use --seed.")
_VARIANT = _(
    "One of {names}. House rules may follow, as in classic,face-down=2222000,empty=any,runs=stay."
    " Default: the file's, or classic.",
    names=listed(Variant, ", "),
)
_STOCK_RULE = _("When the stock may be dealt. Default: the file's, or the variant's.")
_ENCODING = _("The input's encoding, such as cp1251.")
_LEVEL = _("Pick a deal by how often careless play wins it.")
_SEEDS = _("The deals, by their numbers. Default: 1..1000.")
_AT = _("The position after N moves; a negative N counts from the end.")
_DAILY = _("Pick today's deal, the same for everyone.")
_JOBS = _("How many processes. Default: one a core.")
_GAMES = _("Only the games with these numbers in their files.")

Paths = Annotated[list[str] | None, typer.Argument(metavar="PATH...", help=_PATHS)]
Seed = Annotated[AnySeed | None, parsed(read_seed, "N", _("A deal number."))]
Seeds = Annotated[Numbers | None, parsed(Numbers.read, "1..9,20", _SEEDS)]
VariantName = Annotated[AnyVariant | None, _named(Variant, _VARIANT)]
OneVariant = Annotated[AnyVariant | None, _named(Variant, _("Only the games of this variant."))]
StockRuleName = Annotated[StockRule | None, _named(StockRule, _STOCK_RULE)]
Expect = Annotated[Result | None, _named(Result, _("End with status 3 on any other result."))]
Encoding = Annotated[str | None, parsed(check_encoding, "NAME", _ENCODING)]
LevelName = Annotated[Level | None, _named(Level, _LEVEL)]
At = Annotated[int | None, takes("N", _AT)]
Fair = Annotated[bool, typer.Option("--fair", help=_("Pick a deal that needs no luck."))]
Daily = Annotated[bool, typer.Option("--daily", help=_DAILY)]
Jobs = Annotated[int | None, takes("N", _JOBS, min=1, max=256)]
Scheduler = Annotated[str | None, takes("ADDRESS", _("Run on this Dask cluster instead."))]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line."))]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help=_("Print only the result."))]
Reveal = Annotated[bool, typer.Option("--reveal", help=_("Show the hidden cards."))]
Ascii = Annotated[bool, typer.Option("--ascii", help=_("Draw the board without suit symbols."))]
Force = Annotated[bool, typer.Option("--force", help=_("Overwrite a file that exists."))]
MaxNodes = Annotated[int, takes("N", _("Give a search up after this many positions."), min=1)]
_Output = Annotated[str | None, output_name("FILE", _("Write to this file."), "--output", "-o")]
Winnable = Annotated[bool, typer.Option("--winnable", help=_("Skip the deals that cannot be won."))]


def _reading(
    variant: VariantName = None, stock_rule: StockRuleName = None, encoding: Encoding = None
) -> Reading:
    return Reading(variant, stock_rule, encoding, notice, warn)


def _reading_as_stated(encoding: Encoding = None) -> Reading:
    return _reading(encoding=encoding)


# A `Reading` holds the settings with which files are read: the rules and the encoding.
# Files are read under their own rules, unless `--variant` or `--stock-rule` gives others.
UnderRules = Annotated[Reading, made_by(_reading)]
# Files are read under their own rules, and no option overrides those.
AsStated = Annotated[Reading, made_by(_reading_as_stated)]
_Numbers = Annotated[Numbers | None, parsed(partial(Numbers.read, least=1), "3,10..20", _GAMES)]


def _games(reading: UnderRules, paths: Paths = None, game: _Numbers = None) -> Inputs:
    return Inputs(paths or [], reading, game)


def _picked_games(reading: AsStated, paths: Paths = None, game: _Numbers = None) -> Inputs:
    return Inputs(paths or [], reading, game, is_picking=True)


def _one_game(
    reading: UnderRules,
    file: Annotated[str | None, typer.Argument(metavar="SOURCE", help=_SOURCE)] = None,
    seed: Seed = None,
    game: Annotated[int | None, takes("K", _("Which game of the file, from 1."), min=1)] = None,
) -> Inputs:
    numbers = Numbers((range(game, game + 1),)) if game else None
    return Inputs([] if file is None else [file], reading, numbers, seed)


# The command works on every game of its PATHs, or on those that `--game` names.
Games = Annotated[Inputs, made_by(_games)]
# The command picks among the games of its PATHs, so a `--game` that no file has is no error.
PickedGames = Annotated[Inputs, made_by(_picked_games)]
# The command works on one game, from a SOURCE or by `--seed`.
OneGame = Annotated[Inputs, made_by(_one_game)]


def written_as(*formats: str) -> Any:
    """Declare the options of a `Destination`, inside `Annotated`. The default format is first."""
    # This is imported here so that commands with no `-o` start sooner.
    from scorpion_cli.console.destination import Destination

    # Typer takes its choices from an enum.
    choices: Any = StrEnum("choices", {name: name for name in formats})  # type: ignore[misc]
    default = _("Default: by the extension of -o, or {format}.", format=formats[0])

    def destination(
        format: Annotated[choices | None, typer.Option(case_sensitive=False, help=default)] = None,
        as_json: AsJson = False,
        output: _Output = None,
        force: Force = False,
    ) -> Destination:
        if as_json and format not in (None, "json"):
            raise bad_call(_("--json and --format do not go together"))
        if as_json:
            return Destination(formats, "json", output, force)
        return Destination(formats, str(format) if format else None, output, force)

    return made_by(destination)
