"""What `survey` and `arena` share: where the deals come from, and who works on them."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from notation.errors import ScorpionError
from notation.language import _, grouped, ngettext
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.workers import Pool, processes, usable_jobs
from scorpion_cli.console.collection import every_game, report_bad_game
from scorpion_cli.console.output import Status, notice
from scorpion_cli.console.sources import STDIN, Source
from scorpion_cli.storage.folders import is_among

_DEFAULT = range(1, 1001)


class Deals:
    """Numbered ones, or those that the games of some files start from. A bad game is reported."""

    def __init__(
        self, seeds: range | None, paths: list[str] | None, rules: Source, as_json: bool
    ) -> None:
        if seeds and paths:
            raise ScorpionError("bad-call", _("name either deal numbers or files, not both"))
        self.seeds = None if paths else seeds or _DEFAULT
        self.size = (
            self.seeds.stop - self.seeds.start if self.seeds else None
        )  # `len` stops at 2**63
        self.paths, self.rules, self.as_json = paths or [], rules, as_json
        self.status = Status.DONE

    def __iter__(self) -> Iterator[Deal]:
        names = self.rules.rules
        yield from (Deal(seed, *names) for seed in self.seeds or ())
        variant, stock_rule = self.rules.variant, self.rules.stock_rule
        for found in every_game(self.paths, lambda path: Source(path, None, variant, stock_rule)):
            source, number, game = found
            try:
                if isinstance(game, ScorpionError):
                    raise game
                yield Deal.of(game, source.name if source else "", number or 1)
            except ScorpionError as error:
                error.at(None, source.name if source else None, number)
                self.status = self.status.then(report_bad_game(found, error, self.as_json))

    def guard(self, output: str | None) -> None:
        """The deals are read while the output is written, so it must be a file apart."""
        if output == STDIN:
            raise ScorpionError("bad-call", _("- cannot be the output here: name a file"))
        if output and is_among(output, self.paths):
            message = _("{file} would be written while the deals are read from it", file=output)
            raise ScorpionError("bad-call", message, _("name another file"))

    def describe(self, done: int) -> str:
        if self.size:
            return ngettext(
                "{done} of {count} deal", "{done} of {count} deals", self.size, done=grouped(done)
            )
        return ngettext("{count} deal", "{count} deals", done)


def pool_of(
    jobs: int | None, scheduler: str | None, size: int | None
) -> AbstractContextManager[Pool]:
    if scheduler:
        from scorpion_cli.batch.cluster import cluster

        return cluster(scheduler, notice)
    return processes(min(usable_jobs(jobs), size or 10**6))
