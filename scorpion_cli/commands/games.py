import os
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import Condition, Entry, Numbers, in_order, without_repeats
from scorpion_cli.commands import options
from scorpion_cli.console import listing
from scorpion_cli.console.collection import every_game, games_read, report_bad_game
from scorpion_cli.console.each_game import deliver
from scorpion_cli.console.output import Status, notice, warn
from scorpion_cli.console.progress import with_progress
from scorpion_cli.console.sources import STDIN, Source


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    SCO = "sco"
    HTML = "html"


_BY_EXTENSION = {
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".csv": Format.CSV,
    ".sco": Format.SCO,
}


@options.described(
    _("List, pick and sort games. With no path, your own, the latest first."),
    _(
        "The keys are file, game, seed, variant, stock_rule, status, moves_made, score, and any"
        " free key of a header. Ends with 3 if no game is found."
    ),
    example="scorpion games all/ --where status=won --sort moves_made --limit 10",
)
def games(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH...]", help=_("Files, folders, or - for standard input.")),
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE", help=_("Also != < <= > >= and ~ (holds). All must hold.")
        ),
    ] = None,
    numbers: Annotated[
        str | None,
        typer.Option("--game", metavar="3,10..20", help=_("By their numbers in a file.")),
    ] = None,
    unique: Annotated[
        bool, typer.Option("--unique", help=_("Drop a game that repeats an earlier one."))
    ] = False,
    sort: Annotated[str | None, typer.Option(metavar="KEY", help=_("Sort by this key."))] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help=_("Turn the order round."))] = False,
    limit: Annotated[
        int | None, typer.Option(min=0, max=10**18, metavar="N", help=_("Stop after N games."))
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help=_("sco is the games themselves; html is a folder of pages."),
        ),
    ] = None,
    output: options.Output = None,
    split: Annotated[
        str | None, typer.Option(metavar="FOLDER", help=_("Write one file for each game."))
    ] = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
) -> Status:
    form = _format(form, output, split, as_json)
    conditions = [Condition.read(text) for text in where or ()]
    wanted = None if numbers is None else Numbers(numbers)
    names = {} if paths else _history()
    status = Status.DONE
    count = 0

    def found() -> Iterator[Entry]:
        nonlocal status
        read = every_game(paths or names, lambda path: Source(path, encoding=encoding), wanted)
        for each in with_progress(read, games_read):
            source, number, game = each
            if isinstance(game, ScorpionError):
                status = status.then(
                    report_bad_game(each, game, form is Format.JSON and not output)
                )
            elif source and number:
                source.guard(output)
                entry = Entry(names.get(source.name, source.name), number, game)
                if all(condition.holds(entry) for condition in conditions):
                    yield entry

    def counted(entries: Iterable[Entry]) -> Iterator[Entry]:
        nonlocal count
        for entry in entries:
            count += 1
            yield entry

    entries = counted(
        in_order(without_repeats(found()) if unique else found(), sort, reverse, limit)
    )
    first = next(entries, None)
    if first is None:
        notice(
            _("no game was found")
            if paths or names
            else _("you have no saved game yet: scorpion play")
        )
        return status.then(Status.NO)
    asked = [*(condition.name for condition in conditions), *([as_name(sort)] if sort else [])]
    _write(chain([first], entries), form, asked, split or output, bool(split), force)
    if split or output:
        notice(
            ngettext(
                "{count} game is written to {place}",
                "{count} games are written to {place}",
                count,
                place=split or output,
            )
        )
    return status


def _format(form: Format | None, output: str | None, split: str | None, as_json: bool) -> Format:
    if (as_json and form not in (None, Format.JSON)) or (
        split and (output or as_json or form not in (None, Format.SCO))
    ):
        raise ScorpionError("bad-call", _("choose one of --json, --format and --split"))
    if form is Format.HTML and output in (None, STDIN):
        raise ScorpionError("bad-call", _("--format html makes a folder"), _("name it with -o"))
    by_name = _BY_EXTENSION.get(os.path.splitext(output or "")[1].lower(), Format.TABLE)
    return Format.JSON if as_json else form or by_name


def _history() -> dict[str, str]:
    """Each saved game's file, and the `@N` that stands for it."""
    from scorpion_cli.storage.saved import saved_games

    paths = dict.fromkeys(saved.path for saved in saved_games(warn))
    return {path: f"@{number}" for number, path in enumerate(paths, 1)}


def _write(
    entries: Iterator[Entry],
    form: Format,
    asked: list[str],
    output: str | None,
    is_split: bool,
    force: bool,
) -> None:
    if output and is_split:
        listing.split(entries, output, force)
    elif output and form is Format.HTML:
        listing.as_site(entries, asked, output, force)
    elif form is Format.TABLE:
        deliver(listing.as_table(entries, asked, is_shown=output is None), output, force)
    elif form is Format.CSV:
        # Without a byte-order mark, Excel takes a file for a legacy code page.
        deliver(
            chain(["\ufeff"] * (output not in (None, STDIN)), listing.as_csv(entries)),
            output,
            force,
        )
    else:
        deliver(
            (listing.as_json if form is Format.JSON else listing.as_games)(entries), output, force
        )
