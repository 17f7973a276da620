"""What `analyze` and `review` share: the formats of what they find."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from notation.record import Record
from notation.writing.records import FileWriter
from scorpion_cli.advice.review import Findings, Review
from scorpion_cli.collection.query import Entry
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status
from scorpion_cli.engine.game import Game
from scorpion_cli.render.annotate import annotated, with_review
from scorpion_cli.render.json_lines import Object, json_line


class Judged(NamedTuple):
    entry: Entry
    findings: Findings


def judged(find: Callable[[Game], Findings], at: int | None, record: Record) -> Judged:
    entry = Entry.of(record, at)
    return Judged(entry, find(entry.game))


class Formats:
    def __init__(
        self,
        flow: Flow,
        output: Destination,
        reveal: bool,
        as_object: Callable[[Review, Game, int], Object],
    ) -> None:
        self.flow, self.output, self.reveal, self.as_object = flow, output, reveal, as_object
        self._writer = FileWriter()

    def text(self, each: Judged) -> str:
        (file, number, game), findings = self.counted(each)
        if self.output.format == "json":
            return json_line({"file": file} | self.as_object(findings.worded(), game, number))
        if self.output.format == "html":
            return "".join(self.page(each, has_index=False)[1])
        if self.output.is_for_a_person:
            from scorpion_cli.terminal.review_panel import summary

            named = file if self.flow.inputs.may_be_several_files else ""
            return summary(named, game, findings.worded(), self.reveal)
        return self._writer.add(annotated(game, findings))

    def page(self, each: Judged, has_index: bool = True) -> tuple[Entry, Iterable[str]]:
        """With the reviewed game, for an index."""
        from scorpion_cli.render.pages.game_page import page

        entry, findings = self.counted(each)
        noted = Game.from_record(with_review(entry.game, found := findings.worded()))
        return entry._replace(game=noted), page(noted, 0, self.reveal, found, has_index)

    def counted(self, each: Judged) -> Judged:
        self.flow.add_status(Status.DONE if each.findings.is_decided else Status.UNDECIDED)
        return each
