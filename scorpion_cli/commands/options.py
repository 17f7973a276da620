"""The arguments and options that several commands share."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from notation import deals
from notation.deals import read_seed
from notation.errors import ScorpionError, quoted
from notation.language import _
from notation.reading.decoding import check_encoding
from notation.rules import StockRule
from notation.variants import Result, Variant
from scorpion_cli.advice.ease import Level

Value = TypeVar("Value")
if TYPE_CHECKING:
    AnyVariant = Variant
    AnySeed = deals.Seed
else:
    # Typer takes no union, and of an enum it would let only the listed members through.
    AnyVariant = AnySeed = object


def described(*paragraphs: str, example: str) -> Callable[[Value], Value]:
    """Gives a command its help. A docstring could not be marked for translation."""

    def describe(command: Value) -> Value:
        command.__doc__ = "\n\n".join([*paragraphs, _("Example: {command}", command=example)])
        return command

    return describe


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


def _read_range(text: str) -> range:
    first, dots, last = text.partition("..")
    low, high = (read_seed(first), read_seed(last)) if dots else (None, None)
    if isinstance(low, int) and isinstance(high, int) and low <= high:
        return range(low, high + 1)
    raise ScorpionError(
        "bad-call", _("{text} is not a range of deals, such as 1..1000", text=quoted(text))
    )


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


SourcePath = Annotated[
    str | None,
    typer.Argument(
        metavar="SOURCE",
        help=_("A file, a position on one line, @1 for your last game, or -. Or use --seed."),
    ),
]
GameFile = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE", help=_("A file, or - for standard input. Default: @1, your last game.")
    ),
]
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help=_("Files, folders, or - for standard input."))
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
GameNumber = Annotated[
    int | None,
    typer.Option("--game", min=1, metavar="K", help=_("Which game of the file, from 1.")),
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
Resume = Annotated[bool, typer.Option("--resume", help=_("Go on with your last game."))]
RecordPath = Annotated[
    str | None, typer.Option("--record", metavar="FILE", help=_("Keep the game in this file."))
]
KeepGoing = Annotated[
    bool, typer.Option("--keep-going", help=_("On a pipe, go on after a refused move."))
]
Fair = Annotated[bool, typer.Option("--fair", help=_("Pick a deal that needs no luck."))]
Daily = Annotated[
    bool, typer.Option("--daily", help=_("Pick today's deal, the same for everyone."))
]
Seeds = Annotated[
    range | None,
    typer.Option(
        parser=parsed_by(_read_range),
        metavar="A..B",
        help=_("The deals, both ends included. Default: 1..1000."),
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
Output = Annotated[
    str | None, typer.Option("--output", "-o", metavar="FILE", help=_("Write to this file."))
]
MaxNodes = Annotated[
    int, typer.Option(min=1, metavar="N", help=_("Give a search up after this many positions."))
]
