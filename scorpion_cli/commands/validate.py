from collections import Counter
from typing import Annotated

import typer

from notation.language import _, grouped, ngettext
from notation.variants import Result
from scorpion_cli.commands import options
from scorpion_cli.console.collection import every_game, games_read, report_bad_game
from scorpion_cli.console.output import Status, write, write_object
from scorpion_cli.console.progress import with_progress
from scorpion_cli.console.sources import Source
from scorpion_cli.engine.game import Game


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
    found = every_game(paths, lambda path: Source(path, None, variant, stock_rule, None, encoding))
    for each in with_progress(found, games_read):
        source, number, outcome = each
        games += number is not None
        if isinstance(outcome, Game):
            result = outcome.status
            results[result] += 1
            if as_json and source and not quiet:
                facts = {"valid": True, "status": result, "moves_made": outcome.moves_made}
                write_object({"file": source.name, "game": number, **facts})
            continue
        errors += 1
        status = status.then(report_bad_game(each, outcome, as_json))
    if not (as_json or quiet):
        write(
            _(
                "{games}: {won} won, {lost} lost, {playing} playing; {errors}",
                games=games_read(games),
                won=grouped(results[Result.WON]),
                lost=grouped(results[Result.LOST]),
                playing=grouped(results[Result.PLAYING]),
                errors=ngettext("{count} error", "{count} errors", errors),
            )
        )
    return status
