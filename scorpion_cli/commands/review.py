from functools import partial
from typing import Annotated

from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.flow import or_last_game
from scorpion_cli.console.output import Status
from scorpion_cli.console.progress import moves_judged
from scorpion_cli.render import json_lines
from scorpion_cli.solver import MAX_NODES


@command(
    _("Judge every move on what the player could see."),
    _(
        "On a terminal it shows a summary. Otherwise it prints the record with marks, and with the"
        " best move beside each bad one."
    ),
    _("With no path, it takes your last game."),
    example="scorpion review game.sco -o game.html",
)
def review(
    inputs: options.Games,
    output: Annotated[Destination, options.written_as("sco", "html", "json")],
    at: options.At = None,
    max_nodes: options.MaxNodes = MAX_NODES,
) -> Status:
    from scorpion_cli.advice.review import judge_every_move
    from scorpion_cli.commands.findings import write_findings

    judge = partial(judge_every_move, max_nodes=max_nodes, watch=moves_judged)
    return write_findings(or_last_game(inputs), output, at, judge, json_lines.review_object)
