import sys
from itertools import chain
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import check_output
from scorpion_cli.console.output import Status, is_terminal, warn
from scorpion_cli.console.sources import STDIN, Source, standard_input
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.engine.game import Game


@options.described(
    _("Be coached through a game on a real table, or in another program."),
    _(
        "With no source it asks for the table, row by row. Then it suggests each move, and asks"
        " which card turned up."
    ),
    example="scorpion coach --record game.sco",
)
def coach(
    file: Annotated[
        str | None,
        typer.Argument(metavar="SOURCE", help=_("A table with ?? for its hidden cards.")),
    ] = None,
    seed: options.Seed = None,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    resume: options.Resume = False,
    game_number: options.GameNumber = None,
    at: options.At = None,
    record_path: options.RecordPath = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    keep_going: options.KeepGoing = False,
    ascii: options.Ascii = False,
    encoding: options.Encoding = None,
) -> Status:
    from scorpion_cli.commands.sitting import Sitting
    from scorpion_cli.play.session import Session
    from scorpion_cli.storage.saved import game_to_resume
    from scorpion_cli.terminal import table_entry

    if STDIN in (file, record_path) or (resume and (file or seed is not None)):
        raise ScorpionError(
            "bad-call",
            _("coach takes a file, --seed or --resume; its moves come from standard input"),
        )
    path = game_to_resume(warn, coached=True) if resume else file
    source = Source(path, seed, variant, stock_rule, game_number, encoding)
    on_terminal = is_terminal(sys.stdin) and is_terminal(sys.stdout) and not as_json
    lines = chain.from_iterable(
        Source(STDIN, encoding=None if file else encoding).lines(standard_input())
    )
    if path is not None or seed is not None:
        record = source.one_game()
    else:
        check_output(record_path, force)
        typed = (
            table_entry.at_the_prompt(*source.rules)
            if on_terminal
            else table_entry.from_a_pipe(*source.rules, lines, as_json, keep_going)
        )
        if typed is None:
            return Status.DONE
        record = typed
    game = Game.from_record(record, at)
    is_cut = game.moves_made < len(record.moves) or record.origin.fault or source.overrides
    session = Session(game, record.origin.game)
    sitting = Sitting(session, source, not is_cut, False, record_path, force, is_coach=True)
    if on_terminal:
        from scorpion_cli.terminal.display import Display

        return sitting.on_terminal(Display(ascii, reveal=False), None)
    return sitting.on_pipe(Transcript(as_json), ([line] for line in lines), keep_going, None)
