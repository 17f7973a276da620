"""The formats of what `review` finds."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from notation.record import Record
from notation.writing.records import FileWriter
from scorpion_cli.advice.review import Review
from scorpion_cli.collection.query import Entry
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status
from scorpion_cli.engine.game import Game
from scorpion_cli.render.annotate import annotated, with_review
from scorpion_cli.render.json_lines import json_line, review_object


class Judged(NamedTuple):
    entry: Entry
    findings: Review


def judged(find: Callable[[Game], Review], at: int | None, record: Record) -> Judged:
    entry = Entry.of(record, at)
    return Judged(entry, find(entry.game))


class Formats:
    def __init__(
        self,
        flow: Flow,
        output: Destination,
        reveal: bool,
    ) -> None:
        self.flow, self.output, self.reveal = flow, output, reveal
        self._writer = FileWriter()

    def text(self, each: Judged) -> str:
        (file, number, game), findings = self.counted(each)
        if self.output.format == "json":
            return json_line({"file": file} | review_object(findings, game, number))
        if self.output.format == "html":
            return "".join(self.page(each, has_index=False)[1])
        if self.output.is_for_a_person:
            from scorpion_cli.terminal.review_panel import summary

            named = file if self.flow.inputs.may_be_several_files else ""
            return summary(named, game, findings, self.reveal)
        return self._writer.add(annotated(game, findings))

    def page(self, each: Judged, has_index: bool = True) -> tuple[Entry, Iterable[str]]:
        """With the reviewed game, for an index."""
        from scorpion_cli.render.pages.game_page import page

        entry, findings = self.counted(each)
        noted = Game.from_record(with_review(entry.game, findings))
        return entry._replace(game=noted), page(noted, 0, self.reveal, findings, has_index)

    def counted(self, each: Judged) -> Judged:
        if each.findings.is_cut_short or not each.findings.analysis.decided:
            self.flow.add_status(Status.UNDECIDED)
        return each
