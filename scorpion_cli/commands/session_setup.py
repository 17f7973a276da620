"""What `play` and `coach` share: their options, and joining a session to its listeners."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain
from typing import Annotated

from notation.errors import ScorpionError, bad_call
from notation.language import _
from notation.record import Record
from notation.variants import Result
from scorpion_cli.advice.dealing import DealFilter
from scorpion_cli.collection.source import STDIN, Source, keep_stdin_for_moves, standard_input
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import MadeBy
from scorpion_cli.console.output import Status, is_interactive, notice, warn
from scorpion_cli.console.pipe import Pipe
from scorpion_cli.console.transcript import Transcript, check_expectation
from scorpion_cli.engine.game import Game
from scorpion_cli.play.events import Listener
from scorpion_cli.play.session import Session
from scorpion_cli.storage.files import refuse_to_overwrite, stamp
from scorpion_cli.storage.recorder import Recorder, StreamRecorder, save_when_asked
from scorpion_cli.storage.size_budget import SizeBudget
from scorpion_cli.storage.streams import is_stream

_RECORD = options.takes("FILE", _("Keep the game in this file."), "--record")
_KEEP_GOING = options.flag(_("On a pipe, go on after a refused move."), "--keep-going")


class Setup:
    def __init__(
        self,
        inputs: options.OneGame,
        resume: bool = options.flag(_("Go on with your last game."), "--resume"),
        at: options.At = None,
        record_path: Annotated[str | None, _RECORD] = None,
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
        self.transcript, self.keep_going, self.ascii = Transcript(as_json), keep_going, ascii
        self.names_a_game = bool(resume or inputs.paths or inputs.seed is not None)
        self.is_coach = False
        self._source = Source(None, inputs.reading)
        # `--encoding` is the file's, if there is one.
        piped = inputs.reading._replace(encoding=None) if inputs.paths else inputs.reading
        self._stdin = Source(STDIN, piped)

    @property
    def is_on_terminal(self) -> bool:
        return is_interactive() and self.transcript.is_prose

    @cached_property
    def lines(self) -> Iterator[str]:
        return chain.from_iterable(self._stdin.lines(standard_input()))

    def named_game(self) -> Record:
        if self.resume:
            from scorpion_cli.storage.saved import game_to_resume

            self.inputs.paths = [game_to_resume(warn, self.is_coach)]
        self._source, record = self.inputs.one_game()
        return record

    def run(
        self, record: Record, game: Game, wanted: DealFilter, expect: Result | None = None
    ) -> Status:
        """`game` is the record's. `wanted` has picked its deal, unless the call names one."""
        resigns = self.is_on_terminal and not self.is_coach
        session = Session(game, record.origin.game, wanted, self.is_coach, resigns)
        is_cut = game.moves_made < len(record.moves) or record.origin.fault
        is_whole = not (is_cut or self._source.is_overridden)
        if not self.is_on_terminal:
            pipe, lines = Pipe(session, self.transcript, self.keep_going), self.lines
            with self._recording(notice, is_whole) as keepers:
                self._open(session, keepers, pipe.hear)
                return pipe.run(lines, expect)
        from scorpion_cli.storage.autosave import Autosave, Resumed
        from scorpion_cli.terminal.display import Display
        from scorpion_cli.terminal.playing import GameTable
        from scorpion_cli.terminal.window import Window

        source, reveal, resumed = self._source, self.transcript.reveal, None
        if source.path and source.is_saved_game:
            goes_on = is_whole and self._is_only_game(source.path)
            resumed = Resumed(source.path, source.seen, goes_on)
        autosave = Autosave(resumed, is_helped=reveal or self.is_coach)
        window = Window(Display(self.ascii, reveal))
        terminal = GameTable(session, window, autosave, self.record_path)
        with self._recording(terminal.warn, is_whole) as keepers:
            keepers = [*map(terminal.warning_on_failure, [*keepers, autosave.hear])]
            self._open(session, keepers, terminal.hear)
            return terminal.run() or check_expectation(session.game, expect)

    def _open(self, session: Session, keepers: list[Listener], front: Listener) -> None:
        listeners = [*keepers, save_when_asked(self.force, self._source.guard), front]
        is_sure_win = session.wanted.winnable and not (self.names_a_game or self.is_coach)
        session.open(listeners, SizeBudget().admit if keepers else None, is_sure_win)

    @contextmanager
    def _recording(self, tell: Callable[[str], None], is_whole: bool) -> Iterator[list[Listener]]:
        """`is_whole`: the game is all that its record holds, under that record's rules."""
        if self.record_path is None:
            yield []
            return
        recorder = self._recorder(self.record_path, tell, is_whole)
        try:
            yield [recorder.hear]
        except BaseException:
            with suppress(ScorpionError):  # the first fault is the one to report
                recorder.close()
            raise
        recorder.close()

    def _recorder(
        self, path: str, tell: Callable[[str], None], is_whole: bool
    ) -> Recorder | StreamRecorder:
        if is_stream(path):
            return StreamRecorder(path)
        self._source.guard(path)
        if os.path.isfile(path):
            from scorpion_cli.storage.saved import guard_saved_game

            guard_saved_game(path, self.is_on_terminal)
        if is_whole and self._is_only_game(path):
            return Recorder(path, self._source.seen, tell)
        if not self.force:
            refuse_to_overwrite(path)
        return Recorder(path, stamp(path) if self.force else None, tell)

    def _is_only_game(self, path: str) -> bool:
        """Whether the game was read from this file, and the file holds no other."""
        again = Source(path, self.inputs.reading.quietly())
        is_alone = not self.inputs.numbers
        return self._source.is_file(path) and (is_alone or sum(1 for _game in again.games()) == 1)


SessionOptions = Annotated[Setup, MadeBy(Setup)]
