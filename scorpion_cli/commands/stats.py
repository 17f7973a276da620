import sys

from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.console.output import is_terminal, warn, write, write_object


@options.command(
    _("Show your results in each variant."),
    _("They are worked out from the games that you played on a terminal."),
    example="scorpion stats --json",
)
def stats(as_json: options.AsJson = False) -> None:
    from scorpion_cli.render.summaries import stats_object, stats_table
    from scorpion_cli.storage.results import gather
    from scorpion_cli.storage.saved import saved_games

    results = gather(saved_games(warn, latest_first=False))
    if as_json:
        for variant, each in results.items():
            write_object(stats_object(variant, each))
    else:
        write(stats_table(results, only_played=is_terminal(sys.stdout)))
