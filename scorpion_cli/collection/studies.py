"""A collection with the games of each deal folded into one."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.collection.query import Entry
from scorpion_cli.engine.merging import Study, start_of


class FiledStudy(NamedTuple):
    """It takes the place of its first game."""

    file: str
    number: int
    study: Study

    def entry(self) -> Entry:
        try:
            return Entry(self.file, self.number, self.study.game())
        except ScorpionError as error:
            error.help = _("this deal's games make too large a tree; merge fewer, as --limit does")
            raise error.at(None, self.file, self.number) from None


def studies(entries: Iterable[Entry], tell: Callable[[str], None]) -> Iterable[FiledStudy]:
    by_start: dict[object, FiledStudy] = {}
    for file, number, game in entries:
        if filed := by_start.get(start := start_of(game.start)):
            filed.study.add(game.stated_record())
        else:
            by_start[start] = FiledStudy(file, number, Study(game.stated_record(), game.start))
    if len({filed.study.start.layout for filed in by_start.values()}) < len(by_start):
        tell(_("games of one deal are kept apart where their variant or stock rule differs"))
    return by_start.values()
