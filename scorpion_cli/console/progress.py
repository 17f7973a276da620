"""Progress on a terminal, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from notation.deals import Seed
from notation.language import _, ngettext
from scorpion_cli.console.output import is_terminal, warn

Item = TypeVar("Item")
# Work that is over within this time shows no bar.
_QUIET_SECONDS = 0.5
# Only one bar is shown at a time, so work within other work gets none.
_is_bar_shown = False


def with_progress(
    items: Iterable[Item], describe: Callable[[int], str], total: int | None = None
) -> Iterator[Item]:
    """Yield the items, with a bar if they are slow. `describe` makes its label from the count."""
    remaining = iter(items)
    show_from = time.monotonic() + _QUIET_SECONDS if is_terminal(sys.stderr) else None
    for done, item in enumerate(remaining):
        if show_from and done and not _is_bar_shown and time.monotonic() > show_from:
            yield from _with_bar(chain([item], remaining), describe, done, total)
        else:
            yield item


def _with_bar(
    items: Iterator[Item], describe: Callable[[int], str], done: int, total: int | None
) -> Iterator[Item]:
    global _is_bar_shown
    from rich import progress
    from rich.console import Console

    clock = progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn()
    with progress.Progress(
        progress.BarColumn(),
        progress.TextColumn("{task.description}", markup=False),
        clock,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=is_terminal(sys.stdout),
    ) as bar:
        task = bar.add_task(describe(done), total=total, completed=done)
        _is_bar_shown = True
        try:
            for count, item in enumerate(items, done + 1):
                yield item
                bar.update(task, completed=count, description=describe(count))
        finally:
            _is_bar_shown = False


def games_read(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def deals_tried(seeds: Iterable[Seed]) -> Iterator[Seed]:
    return with_progress(seeds, lambda n: ngettext("{count} deal tried", "{count} deals tried", n))


def warn_undecided(deal: object) -> None:
    warn(_("deal {seed} is skipped: it is undecided within the budget", seed=deal))


def games_reviewed(reviews: Iterator[Item], total: int) -> Iterator[Item]:
    def describe(done: int) -> str:
        return ngettext(
            "{done} of {count} game reviewed", "{done} of {count} games reviewed", total, done=done
        )

    return with_progress(reviews, describe, total)


def moves_judged(indexes: range) -> Iterator[int]:
    def describe(done: int) -> str:
        return ngettext(
            "{done} of {count} move", "{done} of {count} moves", len(indexes), done=done
        )

    return with_progress(indexes, describe, len(indexes))
