"""What `survey` and `arena` share: where the deals come from, and who works on them."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager

from notation.errors import bad_call
from notation.language import _, grouped, ngettext
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.workers import Pool, processes, usable_jobs
from scorpion_cli.collection.inputs import Inputs, Numbers
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import notice
from scorpion_cli.storage.files import Stamp, claim, identity, write_each

_DEFAULT = Numbers((range(1, 1001),))


class Deals:
    """Numbered ones, or those that the games of some files start from. Each comes once."""

    def __init__(self, seeds: Numbers | None, inputs: Inputs, as_json: bool) -> None:
        inputs.refuse_paths_beside(seeds)
        self.seeds = None if inputs.paths else (seeds or _DEFAULT).each_once()
        self.size = self.seeds.count if self.seeds else None
        self.flow = Flow(inputs, as_json, shows_progress=False)
        _tell_of_repeats(seeds.count - self.size if seeds and self.size else 0)

    def __iter__(self) -> Iterator[Deal]:
        if self.seeds is None:
            return self._of_files()
        rules = self.flow.inputs.reading.rules
        return (Deal(seed, *rules) for seed in self.seeds)

    def _of_files(self) -> Iterator[Deal]:
        seen, repeats = set(), 0
        for digest, deal in self.flow.results(Deal.of):
            if digest in seen:
                repeats += 1
            else:
                seen.add(digest)
                yield deal
        _tell_of_repeats(repeats)

    def describe(self, done: int) -> str:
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
    if scheduler:
        from scorpion_cli.batch.cluster import cluster

        return cluster(scheduler, notice)
    return processes(min(usable_jobs(jobs), size or 10**6))


def claim_beside(inputs: Inputs, path: str, force: bool) -> Stamp | None:
    """Rows and games are written as they come, so they can never replace an input."""
    if identity(path) in inputs.file_identities():
        message = _("{file} would be written while the deals are read from it", file=path)
        raise bad_call(message, _("name another file"))
    if os.path.isfile(path):
        inputs.refuse_a_missing_path()
    return claim(path, force)


def write_or_drop(
    path: str | None, texts: Iterator[str], seen: Stamp | None, keep: int = 0
) -> None:
    """Making the texts is what does the work, so they are made with no file too."""
    if path:
        write_each(path, texts, seen, keep)
    deque(texts, maxlen=0)
