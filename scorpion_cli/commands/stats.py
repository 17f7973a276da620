import sys
from contextlib import closing

from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.commands import options
from scorpion_cli.console.language import lacks_suit_signs
from scorpion_cli.console.output import is_terminal, warn, write, write_object
from scorpion_cli.console.progress import games_reviewed


@options.command(
    _("Show your results in each variant, or your progress."),
    _("They are worked out from the games that you played on a terminal."),
    example="scorpion stats --progress",
)
def stats(
    progress: bool = options.flag(_("Review your latest games, and show the trend."), "--progress"),
    as_json: options.AsJson = False,
) -> None:
    (_show_progress if progress else _show_results)(as_json)


def _show_results(as_json: bool) -> None:
    from scorpion_cli.render.summaries import stats_object, stats_table
    from scorpion_cli.storage.results import gather
    from scorpion_cli.storage.saved import saved_games

    results = gather(saved_games(warn, latest_first=False))
    if as_json:
        for variant, each in results.items():
            write_object(stats_object(variant, each))
    else:
        write(stats_table(results, only_played=is_terminal(sys.stdout)))


def _show_progress(as_json: bool) -> None:
    from scorpion_cli.batch.training import Progress
    from scorpion_cli.render.training import progress_lines, progress_object
    from scorpion_cli.storage.saved import is_newcomer
    from scorpion_cli.storage.training import Store

    with closing(Store(__version__, warn, may_write=not is_newcomer())) as store:
        progress = Progress.of(store, warn, games_reviewed)
    if as_json:
        write_object({"progress": progress_object(progress)})
    else:
        write("\n".join(progress_lines(progress, is_terminal(sys.stdout) and lacks_suit_signs())))
