"""`solve`, which sees every card, and `hint`, which does not."""

import sys
from dataclasses import replace
from typing import Annotated

from notation import Record, ScorpionError
from notation.language import _, with_suit_signs
from notation.writing.records import FileWriter
from scorpion_cli.commands import options
from scorpion_cli.console.encodings import lacks_suit_signs
from scorpion_cli.console.flow import Destination, OutputFlow, located
from scorpion_cli.console.output import Status, is_terminal, notice, write, write_object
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
    from scorpion_cli.solver.solution import solve

    flow, writer = OutputFlow(replace(inputs, seed=seed), output, at), FileWriter()

    def answer(record: Record) -> str:
        game = Game.from_record(record, at)
        result = solve(game.position, max_nodes=max_nodes, timeout=timeout)
        flow.add_status(status := _STATUSES[result.verdict])
        if output.format == "json":
            found = json_lines.solution_object(result, game, record.origin.game)
            return json_line({"file": record.origin.file} | found)
        if output.format == "sco":
            return writer.add(solved(game, result))
        if status:
            origin, said = record.origin, text.solution_lines(result)
            is_one = origin.game == 1 and not inputs.may_be_several_files
            notice(said if is_one else f"{origin.file}:{origin.game}: {said}")
        return "".join(f"{move}\n" for move in result.moves)

    return flow.write(flow.results(answer), is_slow=True)


@options.command(
    _("Suggest a move from what the player can see, and say why."),
    _("Hidden cards may be typed as ??. Ends with 3 if there is no move to suggest."),
    example="scorpion hint game.sco --at 12",
)
def hint(
    inputs: options.OneGame,
    at: options.At = None,
    peek: bool = options.flag(_("Ask the solver, which sees every card."), "--peek"),
    as_json: options.AsJson = False,
) -> Status:
    from scorpion_cli.advice import hints

    record = inputs.one_game()[1]
    position = Game.from_record(record, at).position
    try:
        found = hints.peek(position) if peek else hints.hint(position)
    except ScorpionError as error:
        raise located(error, record) from None
    if as_json:
        write_object(json_lines.hint_object(found))
    else:
        with with_suit_signs(is_terminal(sys.stdout) and not lacks_suit_signs()):
            write(text.hint_line(found))
    if found.peeked and found.peeked.verdict == "unknown":
        return Status.UNDECIDED
    return Status.NO if found.move is None else Status.DONE
