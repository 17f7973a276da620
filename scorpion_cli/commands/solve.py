"""The command `solve`, which sees every card, and finds a win or proves that there is none."""

from dataclasses import replace
from typing import Annotated

from notation import Record
from notation.language import _
from notation.writing.records import FileWriter
from scorpion_cli.commands import options
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.output import Status, notice
from scorpion_cli.console.output_flow import OutputFlow
from scorpion_cli.engine.game import Game
from scorpion_cli.render import json_lines, text
from scorpion_cli.render.annotate import solved
from scorpion_cli.render.json_lines import json_line
from scorpion_cli.solver import MAX_NODES

_STATUSES = {"winnable": Status.DONE, "unwinnable": Status.NO, "unknown": Status.UNDECIDED}


@options.command(
    _("Find a win with every card seen, or prove that there is none."),
    _("sco is the whole record, and moves is the moves still to make."),
    _("Ends with 0 for a win, 3 if there is none, and 4 if the search was given up."),
    example="scorpion solve --seed 5 --format moves",
)
def solve(
    inputs: options.Games,
    output: Annotated[Destination, options.written_as("sco", "moves", "json")],
    seed: options.Seed = None,
    at: options.At = None,
    max_nodes: options.MaxNodes = MAX_NODES,
    timeout: Annotated[float | None, options.seconds(_("Give a search up after this."))] = None,
) -> Status:
    from scorpion_cli.solver import solution

    flow = OutputFlow(replace(inputs, seed=seed), output, at)
    writer = FileWriter()

    def answer(record: Record) -> str:
        game = Game.from_record(record, at)
        result = solution.solve(game.position, max_nodes=max_nodes, timeout=timeout)
        status = _STATUSES[result.verdict]
        flow.add_status(status)
        if output.format == "json":
            found = json_lines.solution_object(result, game, record.origin.game)
            return json_line({"file": record.origin.file} | found)
        if output.format == "sco":
            return writer.add(solved(game, result))
        if status is not Status.DONE:
            # An empty list of moves would not say why there are none.
            said = text.solution_lines(result)
            if record.origin.game != 1 or inputs.may_be_several_files:
                said = f"{record.origin.file}:{record.origin.game}: {said}"
            notice(said)
        return "".join(f"{move}\n" for move in result.moves)

    return flow.write(flow.results(answer), is_slow=True)
