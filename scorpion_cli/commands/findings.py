"""What `analyze` and `review` share: the formats of what they find."""

from collections.abc import Callable

from notation.record import Record
from notation.writing import FileWriter
from scorpion_cli.advice.annotate import annotated
from scorpion_cli.advice.review import Findings, Review
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status
from scorpion_cli.engine.game import Game
from scorpion_cli.render.json_lines import Object, json_line


def write_findings(
    inputs: Inputs,
    output: Destination,
    at: int | None,
    find: Callable[[Game], Findings],
    as_object: Callable[[Review, Game, int], Object],
) -> Status:
    flow, writer = Flow(inputs, output.as_json), FileWriter()

    def answer(record: Record) -> str:
        game = Game.from_record(record, at)
        findings = find(game)
        flow.add_status(Status.DONE if findings.turn.is_decided else Status.UNDECIDED)
        if output.format == "json":
            found = as_object(findings.worded(), game, record.origin.game)
            return json_line({"file": record.origin.file} | found)
        if output.format == "html":
            from scorpion_cli.render.pages.game_page import page

            noted = Game.from_record(annotated(game, findings))
            return "".join(page(noted, 0, False, findings.worded()))
        if output.is_for_a_person:
            from scorpion_cli.terminal.findings import summary

            return summary(game, findings.worded())
        return writer.add(annotated(game, findings))

    return flow.write(output, flow.results(answer, only_one=output.format == "html"), at)
