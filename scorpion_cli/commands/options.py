"""The arguments and options that several commands share."""

import math
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from notation import deals
from notation.deals import read_seed
from notation.errors import ScorpionError, bad_call, quoted
from notation.language import _
from notation.reading.decoding import check_encoding
from notation.rules import StockRule
from notation.variants import Result, Variant
from scorpion_cli.advice.ease import Level
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.numbers import Numbers
from scorpion_cli.collection.source import Reading
from scorpion_cli.commands.declaring import MadeBy
from scorpion_cli.console.destination import Destination, extensions_of
from scorpion_cli.console.output import notice, warn

Value = TypeVar("Value")
if TYPE_CHECKING:
    AnyVariant = Variant
    AnySeed = deals.Seed
else:
    # Typer takes no union, and of an enum it would let only the listed members through.
    AnyVariant = AnySeed = object


def parsed_by(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """A reader of the notation as the parser of an option, whose faults are wrong calls."""

    def parse(text: str) -> Value:
        try:
            return read(text)
        except ScorpionError as error:
            raise typer.BadParameter(str(error)) from None

    return parse


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 10**9:
        raise typer.BadParameter(_("{text} is not a number of seconds", text=quoted(text)))
    return seconds


def flag(help: str, *names: str) -> Any:
    """The default of a `bool` parameter that is an option with no value."""
    return typer.Option(False, *names, help=help)


def seconds_option(help: str) -> Any:
    return typer.Option(parser=_seconds, metavar="S", help=help)


def _named(flag: str, kind: type[Variant | StockRule | Result], help: str) -> Any:
    return typer.Option(
        flag,
        parser=parsed_by(kind.read),
        metavar="NAME" if kind is Variant else "|".join(kind),
        autocompletion=lambda: list(kind),
        help=help,
    )


Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATH...",
        help=_("Files, folders, positions on one line, @1 for your last game, or - for a pipe."),
    ),
]
Seed = Annotated[
    AnySeed | None, typer.Option(parser=parsed_by(read_seed), metavar="N", help=_("A deal number."))
]
VariantName = Annotated[
    AnyVariant | None,
    _named(
        "--variant",
        Variant,
        _(
            "One of {names}. House rules may follow, as in"
            " classic,face-down=2222000,empty=any,runs=stay."
            " Default: the file's, or classic.",
            names=", ".join(Variant),
        ),
    ),
]
StockRuleName = Annotated[
    StockRule | None,
    _named(
        "--stock-rule",
        StockRule,
        _("When the stock may be dealt. Default: the file's, or the variant's."),
    ),
]
Expect = Annotated[
    Result | None, _named("--expect", Result, _("End with status 3 on any other result."))
]
At = Annotated[
    int | None,
    typer.Option(
        metavar="N", help=_("The position after N moves; a negative N counts from the end.")
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        parser=parsed_by(check_encoding),
        metavar="NAME",
        help=_("The input's encoding, such as cp1251."),
    ),
]
LevelName = Annotated[
    Level | None,
    typer.Option(
        "--level", case_sensitive=False, help=_("Pick a deal by how often careless play wins it.")
    ),
]
Fair = Annotated[bool, typer.Option("--fair", help=_("Pick a deal that needs no luck."))]
Daily = Annotated[
    bool, typer.Option("--daily", help=_("Pick today's deal, the same for everyone."))
]
Seeds = Annotated[
    Numbers | None,
    typer.Option(
        parser=parsed_by(Numbers.read),
        metavar="1..9,20",
        help=_("The deals, by their numbers. Default: 1..1000."),
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=256, metavar="N", help=_("How many processes. Default: one a core.")),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help=_("Run on this Dask cluster instead."))
]
AsJson = Annotated[bool, typer.Option("--json", help=_("Print one JSON object a line."))]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help=_("Print only the result."))]
Reveal = Annotated[bool, typer.Option("--reveal", help=_("Show the hidden cards."))]
Ascii = Annotated[bool, typer.Option("--ascii", help=_("Draw the board without suit symbols."))]
Force = Annotated[bool, typer.Option("--force", help=_("Overwrite a file that exists."))]
MaxNodes = Annotated[
    int, typer.Option(min=1, metavar="N", help=_("Give a search up after this many positions."))
]
Winnable = Annotated[bool, typer.Option("--winnable", help=_("Skip the deals that cannot be won."))]


def _reading(
    variant: VariantName = None, stock_rule: StockRuleName = None, encoding: Encoding = None
) -> Reading:
    return Reading(variant, stock_rule, encoding, notice, warn)


def _reading_as_stated(encoding: Encoding = None) -> Reading:
    return _reading(encoding=encoding)


UnderRules = Annotated[Reading, MadeBy(_reading)]
AsStated = Annotated[Reading, MadeBy(_reading_as_stated)]  # no option overrides a file's rules
_GameNumbers = Annotated[
    Numbers | None,
    typer.Option(
        "--game",
        parser=parsed_by(partial(Numbers.read, least=1)),
        metavar="3,10..20",
        help=_("Only the games with these numbers in their files."),
    ),
]


def _games(reading: UnderRules, paths: Paths = None, numbers: _GameNumbers = None) -> Inputs:
    return Inputs(paths or [], reading, numbers)


def _picked_games(reading: AsStated, paths: Paths = None, numbers: _GameNumbers = None) -> Inputs:
    return Inputs(paths or [], reading, numbers, is_picking=True)


def _one_game(
    reading: UnderRules,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="SOURCE",
            help=_("A file, a position on one line, or @1 for your last game. Or use --seed."),
        ),
    ] = None,
    seed: Seed = None,
    number: Annotated[
        int | None,
        typer.Option("--game", min=1, metavar="K", help=_("Which game of the file, from 1.")),
    ] = None,
) -> Inputs:
    numbers = Numbers((range(number, number + 1),)) if number else None
    return Inputs([] if file is None else [file], reading, numbers, seed)


Games = Annotated[Inputs, MadeBy(_games)]
PickedGames = Annotated[Inputs, MadeBy(_picked_games)]
OneGame = Annotated[Inputs, MadeBy(_one_game)]


def written_as(
    *formats: str, also: dict[str, str] | None = None, json_wins: bool = False
) -> MadeBy:
    """The options of a `Destination`. The first format is the default.

    `also` gives the format of further extensions. With `json_wins`, `--json` overrides `--format`
    where other commands refuse the two together.
    """
    choices: Any = StrEnum("choices", {name: name for name in formats})  # type: ignore[misc]
    default = _("Default: by the extension of -o, or {format}.", format=formats[0])

    def destination(
        form: Annotated[
            choices | None, typer.Option("--format", case_sensitive=False, help=default)
        ] = None,
        as_json: AsJson = False,
        output: Annotated[
            str | None,
            typer.Option("--output", "-o", metavar="FILE", help=_("Write to this file.")),
        ] = None,
        force: Force = False,
    ) -> Destination:
        if as_json and form not in (None, "json") and not json_wins:
            raise bad_call(_("--json and --format do not go together"))
        asked = "json" if as_json else form and str(form)
        return Destination(extensions_of(formats) | (also or {}), asked, output, force)

    return MadeBy(destination)
