"""The commands that ask the solver about a game: solve and hint."""

from enum import StrEnum
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.writing import FileWriter
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import for_each_game, located
from scorpion_cli.console.output import Status, notice, write, write_object
from scorpion_cli.console.sources import Source
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.render import json_lines, text
from scorpion_cli.solver import MAX_NODES

_STATUSES = {"winnable": Status.DONE, "unwinnable": Status.NO, "unknown": Status.UNDECIDED}


class Format(StrEnum):
    SCO = "sco"
    MOVES = "moves"


@options.described(
    _("Find a win with every card seen, or prove that there is none."),
    _("Ends with 0 for a win, 3 if there is none, and 4 if the search was given up."),
    example="scorpion solve --seed 5 --format moves",
)
def solve(
    file: options.SourcePath = None,
    seed: options.Seed = None,
    game_number: options.GameNumber = None,
    at: options.At = None,
    form: Annotated[
        Format,
        typer.Option(
            "--format", case_sensitive=False, help=_("A whole record, or the moves still to make.")
        ),
    ] = Format.SCO,
    as_json: options.AsJson = False,
    max_nodes: options.MaxNodes = MAX_NODES,
    timeout: Annotated[
        float | None, options.seconds_option(_("Give a search up after this."))
    ] = None,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    encoding: options.Encoding = None,
) -> Status:
    from scorpion_cli.advice.annotate import solved
    from scorpion_cli.solver.solution import search_for_win

    writer = FileWriter()

    def answer(record: Record) -> Status:
        game = Game.from_record(record, at)
        require_known_cards(game.position)
        result = search_for_win(game.position, max_nodes, timeout)
        solution = result.worded()
        status = _STATUSES[solution.verdict]
        if as_json:
            write_object(json_lines.solution_object(solution, game, record.origin.game))
        elif form is Format.SCO:
            write(writer.add(solved(game, result)), end="")
        elif status:
            notice(text.solution_lines(solution))
        else:
            write("".join(f"{move}\n" for move in solution.moves), end="")
        return status

    source = Source(file, seed, variant, stock_rule, game_number, encoding)
    return for_each_game(source, as_json, answer)


@options.described(
    _("Suggest a move from what the player can see, and say why."),
    _("Hidden cards may be typed as ??. Ends with 3 if there is no move to suggest."),
    example="scorpion hint game.sco --at 12",
)
def hint(
    file: options.SourcePath = None,
    seed: options.Seed = None,
    game_number: options.GameNumber = None,
    at: options.At = None,
    peek: Annotated[
        bool, typer.Option("--peek", help=_("Ask the solver, which sees every card."))
    ] = False,
    as_json: options.AsJson = False,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    encoding: options.Encoding = None,
) -> Status:
    from scorpion_cli.advice import hints

    record = Source(file, seed, variant, stock_rule, game_number, encoding).one_game()
    position = Game.from_record(record, at).position
    try:
        advice, verdict = hints.peek(position) if peek else (None, None)
        advice, odds = (advice, hints.NO_ODDS) if advice else hints.advise(position)
    except ScorpionError as error:
        raise located(error, record) from None
    if as_json:
        write_object(json_lines.hint_object(advice, odds))
    else:
        write(text.hint_line(advice))
    if verdict == "unknown":
        return Status.UNDECIDED
    return Status.NO if advice.move is None else Status.DONE
