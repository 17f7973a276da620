"""What `survey` and `arena` share: where the deals come from, and the pool of workers."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager

from notation import Record
from notation.exceptions import bad_call
from notation.language import _, grouped, ngettext
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.workers import Pool, processes, usable_jobs
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.numbers import Numbers
from scorpion_cli.console.game_flow import Flow
from scorpion_cli.console.output import notice
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.unknown_cards import require_known_cards
from scorpion_cli.storage.files import claim, write_each
from scorpion_cli.storage.stamps import Stamp, identity

_DEFAULT_SEEDS = Numbers((range(1, 1001),))


class Deals:
    """The deals that `--seeds` names, or the starting positions of the games in some files.

    A deal that is named twice comes only once.
    """

    def __init__(self, seeds: Numbers | None, inputs: Inputs, as_json: bool) -> None:
        inputs.refuse_paths_beside(seeds)
        self.flow = Flow(inputs, as_json, shows_progress=False)
        # Deals from files have no seeds, and their number is not known beforehand.
        self.seeds: Numbers | None = None
        self.size: int | None = None
        if not inputs.paths:
            named = seeds or _DEFAULT_SEEDS
            self.seeds = named.each_once()
            self.size = self.seeds.count
            _tell_of_repeats(named.count - self.size)

    def __iter__(self) -> Iterator[Deal]:
        if self.seeds is None:
            return self._of_files()
        rules = self.flow.inputs.reading.rules
        return (Deal(seed, *rules) for seed in self.seeds)

    def _of_files(self) -> Iterator[Deal]:
        # Only a hash of each start is kept, since the files may hold very many games.
        seen: set[int] = set()
        repeats = 0

        def unless_seen(record: Record) -> Deal | None:
            start = Game.from_record(record).start
            require_known_cards(start)
            digest = hash(start_of(start))
            if digest in seen:
                return None
            seen.add(digest)
            return Deal.of(record, start)

        for deal in self.flow.results(unless_seen):
            if deal is None:
                repeats += 1
            else:
                yield deal
        _tell_of_repeats(repeats)

    def describe(self, done: int) -> str:
        """Put the number of deals that are done into words, for the progress bar."""
        if self.size:
            return ngettext(
                "{done} of {count} deal", "{done} of {count} deals", self.size, done=grouped(done)
            )
        return ngettext("{count} deal", "{count} deals", done)


def _tell_of_repeats(count: int) -> None:
    if count:
        message = ngettext(
            "each deal is taken once, so {count} repeat is left out",
            "each deal is taken once, so {count} repeats are left out",
            count,
        )
        notice(message)


def pool_of(
    jobs: int | None, scheduler: str | None, size: int | None = None
) -> AbstractContextManager[Pool]:
    """Give the workers that the options ask for, but no more processes than `size` deals need."""
    if scheduler:
        from scorpion_cli.batch.cluster import cluster

        return cluster(scheduler, notice)
    jobs = usable_jobs(jobs)
    return processes(min(jobs, size) if size else jobs)


def claim_beside(inputs: Inputs, path: str, force: bool) -> Stamp | None:
    """Refuse an output that may not be written, or give its stamp if it exists.

    The output is written while the inputs are still being read, so it may not be one of them. The
    stamp lets the writer see later whether the file has changed.
    """
    if identity(path) in inputs.file_identities():
        message = _("{file} would be written while the deals are read from it", file=path)
        raise bad_call(message, _("name another file"))
    if os.path.isfile(path):
        inputs.refuse_a_missing_path()
    return claim(path, force)


def write_or_drop(
    path: str | None, texts: Iterator[str], seen: Stamp | None, keep: int = 0
) -> None:
    """Write the texts after the first `keep` bytes of the file, if there is a file.

    Making the texts is what does the work, so the iterator is used up even with no file.
    """
    if path:
        write_each(path, texts, seen, keep)
    for _text in texts:
        pass
