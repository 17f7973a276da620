from functools import partial
from typing import Annotated

from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import or_last_game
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
) -> Status:
    from scorpion_cli.advice.review import diagnose
    from scorpion_cli.commands.findings import write_findings

    find = partial(diagnose, max_nodes=max_nodes)
    return write_findings(or_last_game(inputs), output, at, find, json_lines.analysis_object)
