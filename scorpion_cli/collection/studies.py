"""What `games --merge` does: the games of each deal become one study.

A study is one record, in which the other games of the deal are variations.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from notation import ScorpionError
from notation.language import _
from scorpion_cli.collection.keys import Entry
from scorpion_cli.engine.merging import Study
from scorpion_cli.engine.position import start_of


class FiledStudy(NamedTuple):
    """A study, with the file and the number of its first game, under which it is listed."""

    file: str
    number: int
    study: Study

    def entry(self) -> Entry:
        try:
            return Entry(self.file, self.number, self.study.game())
        except ScorpionError as error:
            error.help = _("this deal's games make too large a tree; merge fewer, as --limit does")
            raise error.at(None, self.file, self.number) from None


def studies(entries: Iterable[Entry], notice: Callable[[str], None]) -> Iterable[FiledStudy]:
    """Give one study for each start, which is a layout under one set of rules."""
    by_start: dict[object, FiledStudy] = {}
    for file, number, game in entries:
        start = start_of(game.start)
        if start in by_start:
            by_start[start].study.add(game)
        else:
            by_start[start] = FiledStudy(file, number, Study(game, game.stated_record()))
    layouts = {filed.study.start.layout for filed in by_start.values()}
    if len(layouts) < len(by_start):
        notice(_("games of one deal are kept apart where their variant or stock rule differs"))
    return by_start.values()
