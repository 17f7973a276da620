"""Progress on a terminal, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from notation.deals import Seed
from notation.language import ngettext
from scorpion_cli.console.output import is_terminal

Item = TypeVar("Item")
_QUIET_FOR = 0.5  # seconds


def with_progress(
    items: Iterable[Item], describe: Callable[[int], str], total: int | None = None
) -> Iterator[Item]:
    """`describe` puts the number of items done into words."""
    remaining = iter(items)
    show_from = time.monotonic() + _QUIET_FOR if is_terminal(sys.stderr) else None
    for done, item in enumerate(remaining, 1):
        yield item
        if show_from and time.monotonic() > show_from:
            yield from _with_bar(remaining, describe, done, total)


def _with_bar(
    items: Iterator[Item], describe: Callable[[int], str], done: int, total: int | None
) -> Iterator[Item]:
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
        for count, item in enumerate(items, done + 1):
            yield item
            bar.update(task, completed=count, description=describe(count))


def deals_tried(seeds: Iterable[Seed]) -> Iterator[Seed]:
    return with_progress(
        seeds, lambda count: ngettext("{count} deal tried", "{count} deals tried", count)
    )


def moves_judged(indexes: range) -> Iterator[int]:
    def describe(done: int) -> str:
        return ngettext(
            "{done} of {count} move", "{done} of {count} moves", len(indexes), done=done
        )

    return with_progress(indexes, describe, len(indexes))
