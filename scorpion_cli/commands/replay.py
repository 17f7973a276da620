"""The command `replay`, which shows games move by move, as text or on the full screen."""

import sys
from typing import Annotated

from notation import Record
from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli.commands import options
from scorpion_cli.console.game_flow import Flow
from scorpion_cli.console.no_path import or_last_game
from scorpion_cli.console.output import Status, is_terminal
from scorpion_cli.console.transcript import Transcript, check_expectation
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.playback import moves_to_play
from scorpion_cli.render import text


@options.command(
    _("Show each game of a file: the deal, every move and the result."),
    _("With no path, it takes your last game."),
    example="scorpion replay game.sco --step",
)
def replay(
    inputs: options.Games,
    at: options.At = None,
    boards: bool = options.flag(_("Show the board after each move."), "--boards"),
    step: bool = options.flag(_("Move forward and back by key; r opens the review."), "--step"),
    delay: Annotated[float | None, options.seconds(_("Play it like a film."))] = None,
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
    expect: options.Expect = None,
    reveal: options.Reveal = False,
    ascii: options.Ascii = False,
) -> Status:
    on_terminal = is_terminal(sys.stdout) and not (as_json or quiet)
    if step and not (on_terminal and is_terminal(sys.stdin) and delay is None):
        message = _("--step needs a terminal, and goes with none of --json, --quiet and --delay")
        raise bad_call(message, _("--boards prints every position"))
    display = None
    if on_terminal:
        # These are slow to load, and a piped replay needs none of them.
        from scorpion_cli.terminal.display import Display
        from scorpion_cli.terminal.viewer import Viewer
        from scorpion_cli.terminal.window import Window

        display = Display(ascii, reveal)
    names_files = inputs.may_be_several_files
    draw = display.board_text if display else text.board
    transcript = Transcript(as_json, quiet, reveal, boards, delay or 0, draw, names_files)
    # On a terminal the games themselves show the progress.
    shows_progress = not is_terminal(sys.stdout)
    flow = Flow(or_last_game(inputs), as_json, shows_progress, names_files)

    def show(record: Record) -> Status:
        if display and step:
            game = Game.from_record(record)
            window = Window(display)
            window.run(Viewer(game, window, at=moves_to_play(record, at or 0)))
        elif display and delay is not None:
            game = Game.from_record(record, at)
            Viewer(game, Window(display)).film(delay)
        else:
            game = transcript.tell(record, at)
            transcript.closing(game, record.origin.game)
        return check_expectation(game.status, expect)

    for status in flow.results(show, only_one=step):
        flow.add_status(status)
    return flow.status
