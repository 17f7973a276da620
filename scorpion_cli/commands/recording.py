"""`--record FILE`: whether a game may be kept in that file, and the recorder that keeps it.

`play a.sco --record a.sco` goes on with the file's game in place. Any other file that exists is
overwritten only with `--force`.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from notation import Record, ScorpionError
from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli.commands.session_options import Setup
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.files import claim
from scorpion_cli.storage.recorder import Recorder, StreamRecorder
from scorpion_cli.storage.streams import is_stream


@contextmanager
def recording(
    setup: Setup, record: Record, tell: Callable[[str], None], on_terminal: bool
) -> Iterator[Recorder | StreamRecorder | None]:
    """Give the recorder, or None without `--record`. It is closed as the block ends.

    `record` is the game that is to be played, and `tell` is given the recorder's notices.
    """
    path = setup.record_path
    if path is None:
        yield None
        return
    if os.path.isfile(path):
        from scorpion_cli.storage.saved import guard_saved_game

        guard_saved_game(path, on_terminal)
    recorder = StreamRecorder(path) if is_stream(path) else _of_a_file(path, setup, record, tell)
    try:
        yield recorder
    except BaseException:
        # The first fault is the one to report.
        with suppress(ScorpionError):
            recorder.close()
        raise
    recorder.close()


def _of_a_file(path: str, setup: Setup, record: Record, tell: Callable[[str], None]) -> Recorder:
    goes_on_in_place = setup.is_all_of(path, record)
    # Not even `--force` may overwrite a game saved by PySolFC, another solitaire program.
    seen = claim(path, force=True)
    if goes_on_in_place:
        whole = Game.from_record(record)
        # The recorder keeps what the file holds, unless `--force` gives up an unfinished game.
        to_keep = whole if whole.is_finished or not setup.force else None
        return Recorder(path, setup.source.seen, tell, to_keep)
    if os.path.isfile(path) and not setup.force:
        raise _refusal_to_record(path, is_source=setup.source.is_file(path))
    return Recorder(path, seen, tell)


def _refusal_to_record(path: str, is_source: bool) -> ScorpionError:
    if is_source:
        message = _(
            "{file} holds more than this game under these rules, and that would be lost", file=path
        )
        return bad_call(message, _("give --record another file"))
    advice = _("play {file} --record {file} goes on with it, and --force overwrites it", file=path)
    return bad_call(_("{file} exists already", file=path), advice)
