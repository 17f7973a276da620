"""Declaring a command: its help, and the arguments and options that it shares with others."""

from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from functools import partial
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from notation import Result, ScorpionError, StockRule, Variant, deals
from notation.deals import read_seed
from notation.errors import bad_call, quoted
from notation.language import _, listed, shown
from notation.reading.decoding import check_encoding
from scorpion_cli.advice.dealing import Level
from scorpion_cli.collection.inputs import Inputs, Numbers
from scorpion_cli.collection.source import Reading
from scorpion_cli.console.flow import Destination
from scorpion_cli.console.language import LANGUAGES
from scorpion_cli.console.output import notice, warn

Function = Callable[..., Any]
if TYPE_CHECKING:
    AnyVariant = Variant
    AnySeed = deals.Seed
else:
    # Typer takes no union, and of an enum it would let only the listed members through.
    AnyVariant = AnySeed = object


class MadeBy(NamedTuple):
    """In `Annotated`: the command takes this function's options, and is given what it returns."""

    function: Function


def command(
    *paragraphs: str, example: str, sections: dict[str, str] | None = None
) -> Callable[[Function], Function]:
    """The paragraphs are its help, since a docstring could not be marked for translation.

    `sections` groups its options there: each title has their names.
    """

    def declare(function: Function) -> Function:
        declared = _with_groups_spread(function, _language_option())
        declared.__name__ = function.__name__
        declared.__doc__ = "\n\n".join([*paragraphs, _("Example: {command}", command=example)])
        vars(declared)["sections"] = sections
        return declared

    return declare


def _language_option() -> Parameter:
    """It is declared for the help and for Tab alone: `choose_language` has taken it away."""
    help = _("The language; by default, on a terminal, the locale's.")
    option = typer.Option(None, metavar="en|ru", help=help, autocompletion=lambda: LANGUAGES)
    return Parameter("lang", Parameter.KEYWORD_ONLY, default=option, annotation=str | None)


def _with_groups_spread(function: Function, *more: Parameter) -> Function:
    """The function as Typer must see it: with each group's options in the place of the group."""
    own, groups = {}, {}
    for name, parameter in signature(function).parameters.items():
        made_by = getattr(parameter.annotation, "__metadata__", [None])[-1]
        if isinstance(made_by, MadeBy):
            groups[name] = _with_groups_spread(made_by.function)
        else:
            own[name] = parameter.replace(kind=Parameter.KEYWORD_ONLY)

    def call(**values: Any) -> Any:
        made = {name: group(**values) for name, group in groups.items()}
        return function(**made, **{name: values[name] for name in own})

    every = dict(own)
    for group in groups.values():
        every.update(signature(group).parameters)
    every.update((parameter.name, parameter) for parameter in more)
    call.__signature__ = Signature(list(every.values()))  # type: ignore[attr-defined]
    call.__annotations__ = {name: each.annotation for name, each in every.items()}
    return call


def flag(help: str, *names: str) -> Any:
    """The default of a `bool` parameter that is an option with no value."""
    return typer.Option(False, *names, help=help)


def takes(metavar: str, help: str, *names: str, **settings: Any) -> Any:
    """An option with a value, for `Annotated`."""
    return typer.Option(*names, metavar=metavar, help=help, **settings)


def parsed(read: Callable[[str], object], metavar: str, help: str, *names: str, **more: Any) -> Any:
    """As `takes`, for a value that one of our own functions reads."""

    def parse(text: str) -> object:
        try:
            return read(text)
        except ScorpionError as error:
            raise typer.BadParameter(str(error)) from None

    return takes(metavar, help, *names, parser=parse, **more)


def seconds(help: str) -> Any:
    def read(text: str) -> float:
        with suppress(ValueError):
            if 0 <= float(text) <= 10**9:
                return float(text)
        raise bad_call(_("{text} is not a number of seconds", text=quoted(text)))

    return parsed(read, "S", help)


def _named(kind: type[Variant | StockRule | Result | Level], help: str) -> Any:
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
_Output = Annotated[str | None, takes("FILE", _("Write to this file."), "--output", "-o")]
Winnable = Annotated[bool, typer.Option("--winnable", help=_("Skip the deals that cannot be won."))]


def _reading(
    variant: VariantName = None, stock_rule: StockRuleName = None, encoding: Encoding = None
) -> Reading:
    return Reading(variant, stock_rule, encoding, notice, warn)


def _reading_as_stated(encoding: Encoding = None) -> Reading:
    return _reading(encoding=encoding)


UnderRules = Annotated[Reading, MadeBy(_reading)]
AsStated = Annotated[Reading, MadeBy(_reading_as_stated)]  # no option overrides a file's rules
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


Games = Annotated[Inputs, MadeBy(_games)]
PickedGames = Annotated[Inputs, MadeBy(_picked_games)]
OneGame = Annotated[Inputs, MadeBy(_one_game)]


def written_as(*formats: str) -> MadeBy:
    """The options of a `Destination`. The first format is the default."""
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
        asked = "json" if as_json else format and str(format)
        return Destination(formats, asked, output, force)

    return MadeBy(destination)
