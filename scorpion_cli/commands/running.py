"""Running the session of `play` or `coach`, on a terminal or on a pipe.

A session holds the game, and tells its listeners of each event, such as a move. The listeners that
save the game come before the one that shows it, so that no move is shown before it is saved.
"""

import os
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from notation import Record
from notation.free_keys import by_name, check_player_name
from scorpion_cli.advice.dealing import is_todays_deal
from scorpion_cli.commands.recording import recording
from scorpion_cli.commands.session_options import Setup
from scorpion_cli.console.output import Status, notice
from scorpion_cli.console.pipe import Pipe
from scorpion_cli.console.progress import deals_tried, moves_judged
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.engine.counts import with_keys
from scorpion_cli.engine.game import Game
from scorpion_cli.play.coach import Coach
from scorpion_cli.play.events import Event, Listener
from scorpion_cli.play.scorecard import Stage
from scorpion_cli.play.session import Opening, Session, Settings, Watchers
from scorpion_cli.render.replies import added_to_state
from scorpion_cli.storage.recorder import Recorder, StreamRecorder

if TYPE_CHECKING:
    from scorpion_cli.storage.tries import Resumed


class Start(NamedTuple):
    """All that a session is made from."""

    kind: type[Session]
    record: Record
    """This is the record as it was read. It has more moves than the game if `--at` went back."""
    game: Game
    settings: Settings
    is_sure_win: bool = False
    """Whether the deal was picked as one that can be won."""

    @property
    def opening(self) -> Opening:
        has_gone_back = self.game.moves_made < len(self.record.moves)
        number = self.record.origin.game
        return Opening(number, has_gone_back=has_gone_back, is_sure_win=self.is_sure_win)


class Ending(NamedTuple):
    session: Session
    status: Status


def run_session(setup: Setup, start: Start, quiet: bool = False, tutor: bool = False) -> Ending:
    player = setup.player or check_player_name(os.environ.get("SCORPION_PLAYER", ""))
    game = start.game
    # `--player` overrules the name in a record, and `SCORPION_PLAYER` does not.
    if setup.player or (player and "player" not in by_name(game.header)):
        game.header = with_keys(game.header, {"player": player})
    start = start._replace(settings=replace(start.settings, player=player))
    if setup.is_on_terminal(quiet):
        return _on_a_terminal(setup, start, tutor)
    return _on_a_pipe(setup, start, quiet)


def _on_a_pipe(setup: Setup, start: Start, quiet: bool) -> Ending:
    settings = replace(
        start.settings,
        watch=Watchers(deals_tried, moves_judged),
        is_written_down=setup.record_path is not None,
    )
    session = start.kind(start.game, settings, start.opening)
    # A standard input that is closed is refused here, before the record is touched.
    lines = setup.lines
    transcript = Transcript(setup.as_json, quiet, settings.reveal)
    if start.kind is Coach:
        transcript.added_keys = lambda: added_to_state(session.hinted())
    with recording(setup, start.record, notice, on_terminal=False) as recorder:
        save = recorder.save if recorder else None
        pipe = Pipe(session, transcript, setup.keep_going, save, setup.force)
        with pipe.answering():
            session.open([recorder.hear, pipe.hear] if recorder else [pipe.hear])
        return Ending(session, pipe.run(lines))


def _on_a_terminal(setup: Setup, start: Start, tutor: bool) -> Ending:
    from scorpion_cli.storage.autosave import Autosave, Clock
    from scorpion_cli.storage.tries import count_tries, resumed_header
    from scorpion_cli.terminal.display import Display
    from scorpion_cli.terminal.game_screen import GameScreen, watchers
    from scorpion_cli.terminal.window import Window

    game = start.game
    is_daily = start.settings.wanted.daily or is_todays_deal(game)
    opening = start.opening._replace(is_daily=is_daily)
    resumed = _saved_game_to_go_on_with(setup, start)
    if resumed and game.is_finished:
        opening = opening._replace(stage=Stage.ENDED)
    elif resumed:
        opening = opening._replace(stage=Stage.UNDER_WAY)
        game.header = resumed_header(game, resumed)
    window = Window(Display(setup.ascii, start.settings.reveal))
    settings = replace(
        start.settings, watch=watchers(window), is_written_down=True, count_saved=count_tries
    )
    session = start.kind(game, settings, opening)
    autosave = Autosave(resumed, Clock().seconds)
    terminal = GameScreen(session, window, autosave, tutor, setup.force)
    record_file = recording(setup, start.record, terminal.warn, on_terminal=True)
    with window.display.speaking(), record_file as recorder:
        keepers: list[Listener] = [partial(_record_at_once, recorder)] if recorder else []
        keepers.append(autosave.hear)
        session.open([*map(terminal.guard_saving, keepers), terminal.hear])
        status = terminal.run()
    terminal.say_last_words(recorder.place_to_go_on() if recorder else None)
    return Ending(session, status)


def _saved_game_to_go_on_with(setup: Setup, start: Start) -> "Resumed | None":
    """Find the saved game that this session continues, so that no second one is begun.

    It is the named file itself, or an unfinished saved game with the same deal and moves.
    """
    from scorpion_cli.storage.tries import Resumed, unfinished_twin

    source = setup.source
    if source.path is None:
        return None
    is_whole = not start.opening.has_gone_back
    if source.is_saved_game and is_whole and setup.is_all_of(source.path, start.record):
        return Resumed(source.path, source.seen, start.game.header)
    return None if start.game.is_finished else unfinished_twin(start.game)


def _record_at_once(recorder: Recorder | StreamRecorder, event: Event) -> None:
    recorder.hear(event)
    recorder.save()
