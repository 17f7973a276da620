"""The commands for a player between games: rules and stats."""

from typing import Annotated

import typer

from scorpion_cli.commands import options
from scorpion_cli.fronts.output import write, write_object
from scorpion_cli.render import manual


def rules(
    lang: Annotated[
        manual.Language | None, typer.Option(case_sensitive=False, help="Default: by the locale.")
    ] = None,
) -> None:
    """Explain how to play, and how to play well.

    Example: scorpion rules --lang ru
    """
    write(manual.rules(lang))


def stats(as_json: options.AsJson = False) -> None:
    """Show your results in each variant.

    They are worked out from the games that you played on a terminal.

    Example: scorpion stats --json
    """
    from scorpion_cli.storage.saved import saved_games
    from scorpion_cli.storage.stats import gather, stats_object, stats_table

    results = gather(saved_games())
    if as_json:
        for variant, each in results.items():
            write_object(stats_object(variant, each))
    else:
        write(stats_table(results))
