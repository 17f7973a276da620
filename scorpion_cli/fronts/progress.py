"""Progress on a terminal, for work that turns out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from scorpion_cli.fronts.output import is_terminal

Item = TypeVar("Item")
_QUIET_FOR = 0.5  # seconds


def with_progress(items: Iterable[Item], noun: str, total: int | None = None) -> Iterator[Item]:
    remaining = iter(items)
    show_from = time.monotonic() + _QUIET_FOR if is_terminal(sys.stderr) else None
    for done, item in enumerate(remaining, 1):
        yield item
        if show_from and time.monotonic() > show_from:
            yield from _with_bar(remaining, noun, done, total)


def _with_bar(items: Iterator[Item], noun: str, done: int, total: int | None) -> Iterator[Item]:
    from rich import progress
    from rich.console import Console

    count = "{task.completed:,}" + (" of {task.total:,}" if total else "")
    clock = progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn()
    with progress.Progress(
        progress.BarColumn(),
        progress.TextColumn(f"{count} {noun}"),
        clock,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=is_terminal(sys.stdout),
    ) as bar:
        task = bar.add_task(noun, total=total, completed=done)
        for item in items:
            yield item
            bar.advance(task)
