"""The command `stats`, which shows a player's results, or their progress."""

import sys
from contextlib import closing

from notation import Variant
from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.commands import options
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.console.output import is_terminal, warn, write, write_object, write_wrapped
from scorpion_cli.console.progress import games_reviewed


@options.command(
    _("Show your results in each variant, or your progress."),
    _("They are worked out from the games that you played on a terminal."),
    example="scorpion stats --progress",
)
def stats(
    progress: bool = options.flag(_("Review your latest games, and show the trend."), "--progress"),
    variant: options.OneVariant = None,
    as_json: options.AsJson = False,
) -> None:
    if progress:
        _show_progress(variant, as_json)
    else:
        _show_results(variant, as_json)


def _show_results(variant: Variant | None, as_json: bool) -> None:
    from scorpion_cli.render.stats_text import stats_object, stats_table
    from scorpion_cli.storage.results import Stats, gather
    from scorpion_cli.storage.saved import saved_games

    results = gather(saved_games(warn, latest_first=False))
    if variant:
        results = {variant: results.get(variant, Stats())}
    if as_json:
        for name, each in results.items():
            write_object(stats_object(name, each))
    else:
        write(stats_table(results))


def _show_progress(variant: Variant | None, as_json: bool) -> None:
    from scorpion_cli.batch.progress import find_progress
    from scorpion_cli.render.progress_text import progress_object, progress_text
    from scorpion_cli.storage.saved import is_newcomer
    from scorpion_cli.storage.training_store import Store

    with closing(Store(__version__, warn, may_write=not is_newcomer())) as store:
        progress = find_progress(store, variant, warn, games_reviewed)
    if as_json:
        write_object({"progress": progress_object(progress)})
    else:
        needs_ascii = is_terminal(sys.stdout) and lacks_suit_signs()
        write_wrapped(progress_text(progress, needs_ascii))
