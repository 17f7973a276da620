from functools import partial
from typing import Annotated

from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import Flow, or_last_game
from scorpion_cli.console.output import Status
from scorpion_cli.render import json_lines
from scorpion_cli.solver import MAX_NODES


@command(
    _("Find the move that threw a game away, why, and whether it was a mistake or bad luck."),
    _("On a terminal it shows the board. Otherwise it prints the record with comments added."),
    _("With no path, it takes your last game."),
    example="scorpion analyze game.sco",
)
def analyze(
    inputs: options.Games,
    output: Annotated[Destination, options.written_as("sco", "json")],
    at: options.At = None,
    max_nodes: options.MaxNodes = MAX_NODES,
    reveal: options.Reveal = False,
) -> Status:
    from scorpion_cli.advice.review import diagnose
    from scorpion_cli.commands.findings import Formats, judged

    flow, find = Flow(or_last_game(inputs), output.as_json), partial(diagnose, max_nodes=max_nodes)
    formats = Formats(flow, output, reveal, json_lines.analysis_object)
    flow.guard(output, at)
    texts = flow.results(lambda record: formats.text(judged(find, at, record)))
    return flow.write(output, texts, is_slow=True)
