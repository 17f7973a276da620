import sys
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import for_each_game
from scorpion_cli.console.output import Status, is_terminal
from scorpion_cli.console.sources import Source, saved_game
from scorpion_cli.console.transcript import Transcript, check_expectation
from scorpion_cli.engine.game import Game, moves_to_play


@options.described(
    _("Show each game of a file: the deal, every move and the result."),
    example="scorpion replay game.sco --step",
)
def replay(
    file: options.GameFile = None,
    game_number: options.GameNumber = None,
    at: options.At = None,
    boards: Annotated[
        bool, typer.Option("--boards", help=_("Show the board after each move."))
    ] = False,
    step: Annotated[bool, typer.Option("--step", help=_("Move forward and back by key."))] = False,
    delay: Annotated[float | None, options.seconds_option(_("Play it like a film."))] = None,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
    expect: options.Expect = None,
    reveal: options.Reveal = False,
    ascii: options.Ascii = False,
    encoding: options.Encoding = None,
) -> Status:
    transcript = Transcript(as_json, quiet, reveal, boards, delay or 0)
    on_terminal = is_terminal(sys.stdout) and transcript.is_prose
    if step and not (on_terminal and is_terminal(sys.stdin) and delay is None):
        message = _("--step needs a terminal, and goes with none of --json, --quiet and --delay")
        raise ScorpionError("bad-call", message, _("--boards prints every position"))
    source = Source(
        saved_game() if file is None else file, None, variant, stock_rule, game_number, encoding
    )

    def tell(record: Record) -> Status:
        game = transcript.tell(record, at)
        transcript.closing(game, record.origin.game)
        return check_expectation(game, expect)

    if not on_terminal:
        return for_each_game(source, as_json, tell)

    from scorpion_cli.terminal.display import Display
    from scorpion_cli.terminal.viewer import Viewer

    display = Display(ascii, reveal)
    transcript.draw = display.board_text

    def show_film(record: Record) -> Status:
        game = Game.from_record(record, at)
        Viewer(game, display).film(transcript.delay)
        return check_expectation(game, expect)

    if not step:
        return for_each_game(source, as_json, tell if delay is None else show_film)
    record = source.one_game()
    game = Game.from_record(record)
    Viewer(game, display).step_through(moves_to_play(record, at or 0))
    return check_expectation(game, expect)
