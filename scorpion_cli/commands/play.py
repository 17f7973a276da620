"""`play` and `coach`: their options, and joining a session to its listeners."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

from notation import Record, Result, ScorpionError
from notation.errors import bad_call
from notation.language import _
from notation.record import by_name, check_player_name
from scorpion_cli.advice.dealing import DealFilter, Level, is_todays_deal, pick_deal
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import Reading, Source, keep_stdin_for_moves
from scorpion_cli.commands import options
from scorpion_cli.console import table_entry
from scorpion_cli.console.flow import located
from scorpion_cli.console.output import Status, is_interactive, notice, warn
from scorpion_cli.console.pipe import Pipe, PipedLines
from scorpion_cli.console.progress import deals_tried, moves_judged
from scorpion_cli.console.transcript import Transcript, check_expectation
from scorpion_cli.engine.counts import with_keys
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.play.coach import Coach
from scorpion_cli.play.events import Event, Listener
from scorpion_cli.play.scorecard import Stage
from scorpion_cli.play.session import Opening, Session, Settings, Watchers
from scorpion_cli.render.replies import added_to_state
from scorpion_cli.storage.files import claim, is_stream
from scorpion_cli.storage.recorder import Recorder, StreamRecorder

if TYPE_CHECKING:
    from scorpion_cli.storage.tries import Resumed

_RECORD = options.takes("FILE", _("Keep the game in this file."), "--record")
_PLAYER = options.takes("NAME", _("Who plays, for the record. Default: $SCORPION_PLAYER."))
_KEEP_GOING = options.flag(_("On a pipe, go on after a refused move."), "--keep-going")

_SECTIONS = {
    _("The deal"): "file seed level fair daily any resume game at encoding",
    _("The rules"): "variant stock-rule",
    _("On the screen"): "tutor reveal ascii lang help",
    _("Recording"): "record player force",
    _("Scripts"): "json quiet expect keep-going",
}


class _Start(NamedTuple):
    """All that a session is made from."""

    kind: type[Session]
    record: Record
    game: Game
    settings: Settings
    opening: Opening


class Setup:
    def __init__(
        self,
        inputs: options.OneGame,
        resume: bool = options.flag(_("Go on with your last game."), "--resume"),
        at: options.At = None,
        record_path: Annotated[str | None, _RECORD] = None,
        player: Annotated[str | None, _PLAYER] = None,
        force: options.Force = False,
        as_json: options.AsJson = False,
        keep_going: bool = _KEEP_GOING,
        ascii: options.Ascii = False,
    ) -> None:
        keep_stdin_for_moves(*inputs.paths, record_path)
        if resume and (inputs.paths or inputs.seed is not None):
            raise bad_call(_("--resume takes no file and no --seed"))
        self.inputs, self.resume, self.at = inputs, resume, at
        self.record_path, self.force = record_path, force
        self.player = check_player_name(player or "")
        self.as_json, self.keep_going, self.ascii = as_json, keep_going, ascii
        self.names_a_game = bool(resume or inputs.paths or inputs.seed is not None)
        self._source = Source(None, inputs.reading)

    def is_on_terminal(self, quiet: bool = False) -> bool:
        return is_interactive() and not (self.as_json or quiet)

    @cached_property
    def lines(self) -> PipedLines:
        """`--encoding` is the file's, if there is one."""
        return PipedLines(None if self.inputs.paths else self.inputs.reading.encoding)

    def named_game(self, is_coach: bool = False) -> Record:
        inputs = self.inputs
        if self.resume:
            from scorpion_cli.storage.saved import game_to_resume

            inputs = replace(inputs, paths=[game_to_resume(warn, is_coach)])
        self._source, record = inputs.one_game()
        return record

    def game_played_on(self, deal: Record) -> Record:
        """Give the saved game of this deal, or the deal itself if it has none."""
        from scorpion_cli.storage.tries import try_to_go_back_to

        path = try_to_go_back_to(Game(deal))
        if path is None:
            return deal
        self._source, record = Inputs([path], Reading(None, None, None, notice, warn)).one_game()
        return record

    def run(
        self,
        record: Record,
        game: Game,
        wanted: DealFilter | None = None,
        quiet: bool = False,
        reveal: bool = False,
        expect: Result | None = None,
        tutor: bool = False,
    ) -> Status:
        """`game` is the record's. `wanted` picks the deals, and the coach has none to pick."""
        player = self.player or check_player_name(os.environ.get("SCORPION_PLAYER", ""))
        if player and (self.player or "player" not in by_name(game.header)):
            game.header = with_keys(game.header, {"player": player})
        settings = Settings(wanted or DealFilter(), reveal=reveal, player=player)
        opening = Opening(
            record.origin.game,
            has_gone_back=game.moves_made < len(record.moves),
            is_sure_win=bool(wanted and wanted.winnable and not self.names_a_game),
        )
        start = _Start(Session if wanted else Coach, record, game, settings, opening)
        if self.is_on_terminal(quiet):
            session, status = self._run_on_a_terminal(start, tutor)
        else:
            session, status = self._run_on_a_pipe(start, quiet)
        return status or _check_each(session, expect)

    def _run_on_a_pipe(self, start: _Start, quiet: bool) -> tuple[Session, Status]:
        settings = replace(
            start.settings,
            watch=Watchers(deals_tried, moves_judged),
            is_written_down=self.record_path is not None,
        )
        session = start.kind(start.game, settings, start.opening)
        lines = self.lines
        transcript = Transcript(self.as_json, quiet, settings.reveal)
        if start.kind is Coach:
            transcript.advise = lambda: added_to_state(session.hinted())
        with self._recording(start.record, notice, on_terminal=False) as recorder:
            save = recorder.save if recorder else None
            pipe = Pipe(session, transcript, self.keep_going, save, self.force)
            with pipe.answering():
                session.open([recorder.hear, pipe.hear] if recorder else [pipe.hear])
            return session, pipe.run(lines)

    def _run_on_a_terminal(self, start: _Start, tutor: bool) -> tuple[Session, Status]:
        from scorpion_cli.storage.autosave import Autosave, Clock
        from scorpion_cli.storage.tries import count_tries, resumed_header
        from scorpion_cli.terminal.display import Display
        from scorpion_cli.terminal.playing import GameScreen, watchers
        from scorpion_cli.terminal.window import Window

        game = start.game
        is_daily = start.settings.wanted.daily or is_todays_deal(game)
        opening = start.opening._replace(is_daily=is_daily)
        resumed = self._saved_game_to_go_on_with(start)
        if resumed and game.is_finished:
            opening = opening._replace(stage=Stage.ENDED)
        elif resumed:
            opening = opening._replace(stage=Stage.UNDER_WAY)
            game.header = resumed_header(game, resumed)
        window = Window(Display(self.ascii, start.settings.reveal))
        settings = replace(
            start.settings, watch=watchers(window), is_written_down=True, count_saved=count_tries
        )
        session = start.kind(game, settings, opening)
        autosave = Autosave(resumed, Clock().seconds)
        terminal = GameScreen(session, window, autosave, tutor, self.force)
        recording = self._recording(start.record, terminal.warn, on_terminal=True)
        with window.display.speaking(), recording as recorder:
            keepers: list[Listener] = [partial(_record_at_once, recorder)] if recorder else []
            keepers.append(autosave.hear)
            session.open([*map(terminal.warning_on_failure, keepers), terminal.hear])
            status = terminal.run()
        terminal.leave(recorder.place_to_go_on() if recorder else None)
        return session, status

    def _saved_game_to_go_on_with(self, start: _Start) -> "Resumed | None":
        """It is the file that is named, or the saved game that stands where that file does."""
        from scorpion_cli.storage.tries import Resumed, unfinished_twin

        source = self._source
        if source.path is None:
            return None
        is_whole = not start.opening.has_gone_back
        if source.is_saved_game and is_whole and self._is_all_of(source.path, start.record):
            return Resumed(source.path, source.seen, start.game.header)
        return None if start.game.is_finished else unfinished_twin(start.game)

    @contextmanager
    def _recording(
        self, record: Record, tell: Callable[[str], None], on_terminal: bool
    ) -> Iterator[Recorder | StreamRecorder | None]:
        if (path := self.record_path) is None:
            yield None
            return
        if os.path.isfile(path):
            from scorpion_cli.storage.saved import guard_saved_game

            guard_saved_game(path, on_terminal)
        recorder = StreamRecorder(path) if is_stream(path) else self._recorder(path, record, tell)
        try:
            yield recorder
        except BaseException:
            with suppress(ScorpionError):  # the first fault is the one to report
                recorder.close()
            raise
        recorder.close()

    def _recorder(self, path: str, record: Record, tell: Callable[[str], None]) -> Recorder:
        if not self._is_all_of(path, record):
            if os.path.isfile(path) and not self.force:
                claim(path, force=True)
                raise _refusal_to_record(path, is_source=self._source.is_file(path))
            return Recorder(path, claim(path, self.force), tell)
        claim(path, force=True)
        whole = Game.from_record(record)
        is_held = whole.is_finished or not self.force
        return Recorder(path, self._source.seen, tell, whole if is_held else None)

    def _is_all_of(self, path: str, record: Record) -> bool:
        """Whether the record is all that this file holds, under the file's own rules."""
        source, again = self._source, Source(path, self.inputs.reading.quietly())
        if not source.is_file(path) or source.is_overridden or record.origin.fault:
            return False
        return not self.inputs.numbers or sum(1 for _game in again.games()) == 1


def _refusal_to_record(path: str, is_source: bool) -> ScorpionError:
    if is_source:
        message = _(
            "{file} holds more than this game under these rules, and that would be lost", file=path
        )
        return bad_call(message, _("give --record another file"))
    advice = _("play {file} --record {file} goes on with it, and --force overwrites it", file=path)
    return bad_call(_("{file} exists already", file=path), advice)


def _check_each(session: Session, expect: Result | None) -> Status:
    results = sorted({*session.earlier_results, session.game.status})
    return max(check_expectation(result, expect) for result in results)


def _record_at_once(recorder: Recorder | StreamRecorder, event: Event) -> None:
    recorder.hear(event)
    recorder.save()


SessionOptions = Annotated[Setup, options.MadeBy(Setup)]


@options.command(
    _("Play a game, at a prompt or from moves piped in."),
    _("With no source, a random deal that can be won is picked."),
    example="scorpion play --seed 5 --record game.sco",
    sections=_SECTIONS,
)
def play(
    setup: SessionOptions,
    any_deal: bool = options.flag(_("Pick any deal, not only one that can be won."), "--any"),
    level: options.LevelName = None,
    fair: options.Fair = False,
    daily: options.Daily = False,
    quiet: options.Quiet = False,
    expect: options.Expect = None,
    reveal: options.Reveal = False,
    tutor: bool = options.flag(_("Hold a bad slip back, and give its lesson."), "--tutor"),
) -> Status:
    if tutor and not setup.is_on_terminal(quiet):
        raise bad_call(_("--tutor needs a terminal, and goes with neither --json nor --quiet"))
    wanted, is_random = DealFilter(not any_deal, level, fair, daily), not setup.names_a_game
    if wanted.is_choosy and (any_deal or not is_random):
        message = _("--level, --fair and --daily pick a deal, so they go with no other source")
        raise bad_call(message)
    record = _picked_deal(setup.inputs, wanted) if is_random else setup.named_game()
    if daily and setup.is_on_terminal(quiet):
        record = setup.game_played_on(record)
    game = Game.from_record(record, setup.at)
    try:
        require_known_cards(game.start)
    except ScorpionError as error:
        raise located(error, record) from None
    if is_random and quiet:
        notice(_("this is deal {seed}", seed=game.seed))
    if setup.resume and game.is_finished and not setup.is_on_terminal(quiet):
        notice(_("no saved game is unfinished, and the latest is over"))
    return setup.run(record, game, wanted, quiet, reveal, expect, tutor)


def _picked_deal(inputs: Inputs, wanted: DealFilter) -> Record:
    from scorpion_cli.storage.saved import is_newcomer

    reading = inputs.reading
    if inputs.numbers:
        warn(_("--game is ignored, since there is no file to pick a game from"))
    if wanted == DealFilter() and not (reading.variant or reading.stock_rule) and is_newcomer():
        wanted = DealFilter(level=Level.GENTLE)
    return pick_deal(*reading.rules, wanted, deals_tried)


@options.command(
    _("Be coached through a game on a real table, or in another program."),
    _(
        "With no source it asks for the table, row by row. Then it suggests each move, and asks"
        " which card turned up."
    ),
    example="scorpion coach --record game.sco",
    sections=_SECTIONS,
)
def coach(setup: SessionOptions) -> Status:
    rules = setup.inputs.reading.rules
    if setup.record_path and not (setup.names_a_game or setup.force):
        claim(setup.record_path, force=False)  # before a whole table is typed in vain
    record: Record | None
    if setup.names_a_game:
        record = setup.named_game(is_coach=True)
    elif setup.is_on_terminal():
        record = table_entry.at_the_prompt(*rules)
    else:
        record = table_entry.from_a_pipe(*rules, setup.lines, setup.as_json, setup.keep_going)
    if record is None:
        return Status.DONE
    return setup.run(record, Game.from_record(record, setup.at))
