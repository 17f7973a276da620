from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.rules import StockRule
from notation.variants import Result, Variant
from scorpion_cli.commands import options
from scorpion_cli.engine.game import Game
from scorpion_cli.fronts.output import Status, notice, report, status_of, write, write_object
from scorpion_cli.fronts.progress import with_progress
from scorpion_cli.fronts.sources import Source
from scorpion_cli.render.json_lines import error_object
from scorpion_cli.storage.folders import game_files


@options.described(
    _("Check every game in files and folders, and report each bad one."),
    example="scorpion validate games/ more.sco",
)
def validate(
    paths: options.Paths,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    as_json: options.AsJson = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help=_("Print only the errors."))] = False,
    encoding: options.Encoding = None,
) -> Status:
    status = Status.DONE
    results: Counter[Result] = Counter()
    games = errors = 0
    for file, number, outcome in with_progress(
        _check(paths, variant, stock_rule, encoding), _games
    ):
        games += number is not None
        if isinstance(outcome, Game):
            result = outcome.status
            results[result] += 1
            if as_json and not quiet:
                found = {"valid": True, "status": result, "moves_made": outcome.moves_made}
                write_object({"file": file, "game": number, **found})
            continue
        errors += 1
        status = status.then(status_of(outcome))
        if as_json:
            write_object({"file": file, "game": number, "valid": False, **error_object(outcome)})
        else:
            report(outcome)
    if not (as_json or quiet):
        write(
            _(
                "{games}: {won} won, {lost} lost, {playing} playing; {errors}",
                games=_games(games),
                won=f"{results[Result.WON]:,}",
                lost=f"{results[Result.LOST]:,}",
                playing=f"{results[Result.PLAYING]:,}",
                errors=ngettext("{count} error", "{count} errors", errors),
            )
        )
    return status


def _games(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def _check(
    paths: list[str], variant: Variant | None, stock_rule: StockRule | None, encoding: str | None
) -> Iterator[tuple[str | None, int | None, Game | ScorpionError]]:
    for path in game_files(paths, notice):
        if isinstance(path, ScorpionError):
            yield None, None, path
            continue
        name = path
        try:
            source = Source(path, None, variant, stock_rule, None, encoding)
            name = source.name
            for number, item in enumerate(source.games(), 1):
                try:
                    outcome = item if isinstance(item, ScorpionError) else Game.from_record(item)
                except ScorpionError as error:
                    outcome = error
                yield name, number, outcome
        except ScorpionError as error:
            yield name, None, error
