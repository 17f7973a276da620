"""Joins a session to its listeners: the files that keep its games, and then a front."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from notation.errors import ScorpionError
from notation.variants import Result
from scorpion_cli.console.output import Status, notice
from scorpion_cli.console.pipe import Pipe
from scorpion_cli.console.progress import deals_tried, moves_judged
from scorpion_cli.console.sources import Source
from scorpion_cli.console.transcript import Transcript, check_expectation
from scorpion_cli.play.events import Listener
from scorpion_cli.play.session import Session
from scorpion_cli.storage.files import refuse_to_overwrite, stamp
from scorpion_cli.storage.recorder import Recorder, StreamRecorder, save_when_asked
from scorpion_cli.storage.size_budget import SizeBudget
from scorpion_cli.storage.streams import is_stream

if TYPE_CHECKING:
    from scorpion_cli.terminal.display import Display


@dataclass(slots=True)
class Sitting:
    session: Session
    source: Source
    is_whole: bool  # whether the game is all that its record holds, under that record's rules
    is_sure_win: bool
    record_path: str | None
    force: bool
    is_coach: bool = False

    def on_pipe(
        self,
        transcript: Transcript,
        lines: Iterable[list[str]],
        keep_going: bool,
        expect: Result | None,
    ) -> Status:
        self.session.watch_deals, self.session.watch_moves = deals_tried, moves_judged
        pipe = Pipe(self.session, transcript, keep_going, self.is_coach)
        with self._recording(notice, on_terminal=False) as keepers:
            self._open(keepers, pipe.hear)
            return pipe.run(lines, expect)

    def on_terminal(self, display: "Display", expect: Result | None) -> Status:
        from scorpion_cli.storage.autosave import Autosave, Resumed
        from scorpion_cli.terminal.table import Terminal

        source, resumed = self.source, None
        if source.is_saved_game:
            resumed = Resumed(source.name, source.seen, self._goes_on_with(source.name))
        autosave = Autosave(resumed, display.look.reveal or self.is_coach)
        terminal = Terminal(self.session, display, autosave, self.is_coach)
        with self._recording(terminal.warn, on_terminal=True) as keepers:
            self._open(
                [*map(terminal.warning_on_failure, [*keepers, autosave.hear])], terminal.hear
            )
            return terminal.run() or check_expectation(self.session.game, expect)

    def _open(self, keepers: list[Listener], front: Listener) -> None:
        listeners = [*keepers, save_when_asked(self.force, self.source.guard), front]
        self.session.open(listeners, SizeBudget().admit if keepers else None, self.is_sure_win)

    @contextmanager
    def _recording(
        self, tell: Callable[[str], None], on_terminal: bool
    ) -> Iterator[list[Listener]]:
        if self.record_path is None:
            yield []
            return
        recorder = self._recorder(self.record_path, tell, on_terminal)
        try:
            yield [recorder.hear]
        except BaseException:
            with suppress(ScorpionError):  # the first fault is the one to report
                recorder.close()
            raise
        recorder.close()

    def _recorder(
        self, path: str, tell: Callable[[str], None], on_terminal: bool
    ) -> Recorder | StreamRecorder:
        if is_stream(path):
            return StreamRecorder(path)
        self.source.guard(path)
        if os.path.isfile(path):
            from scorpion_cli.storage.saved import guard_saved_game

            guard_saved_game(path, on_terminal)
        if self._goes_on_with(path):
            return Recorder(path, self.source.seen, tell)
        if not self.force:
            refuse_to_overwrite(path)
        return Recorder(path, stamp(path) if self.force else None, tell)

    def _goes_on_with(self, path: str) -> bool:
        """Whether the game that is opened is all that this file holds."""
        source = self.source
        if not (self.is_whole and source.is_file(path)):
            return False
        return (
            source.game is None
            or sum(1 for game in Source(path, encoding=source.encoding).games()) == 1
        )
