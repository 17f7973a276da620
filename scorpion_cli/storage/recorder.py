"""The listeners that write where the player says: `--record`, and `save`."""

import os
from collections.abc import Callable
from itertools import count

from notation.errors import ScorpionError, bad_command
from notation.language import _
from notation.writing.records import FileWriter, game_text
from scorpion_cli.engine.game import Game
from scorpion_cli.play import events
from scorpion_cli.storage.errors import writing
from scorpion_cli.storage.files import Stamp
from scorpion_cli.storage.game_file import GameFile
from scorpion_cli.storage.outputs import OutputFile
from scorpion_cli.storage.shared_file import SharedFile
from scorpion_cli.storage.streams import is_stream, open_stream, write_stream


class Recorder:
    """Keeps a file that holds every answered move, whenever the program is stopped."""

    def __init__(self, path: str, seen: Stamp | None, tell: Callable[[str], None]) -> None:
        """`seen` is the stamp of the file that is there, if that may be replaced."""
        self._path, self._tell = path, tell
        self._games = GameFile(SharedFile(path, seen, lambda: _free_name(path)))

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            self._games.next_game()
        elif isinstance(event, events.StartChanged):
            self._games.start_anew()
        if isinstance(event, (events.Changed, events.Opened, events.StartChanged)):
            self._games.follow(event.game, event)
        self._tell_of_a_new_file()

    def close(self) -> None:
        self._games.close(insist=True)
        self._tell_of_a_new_file()

    def _tell_of_a_new_file(self) -> None:
        old, new = self._path, self._games.file.path
        if old == new:
            return
        self._path = new
        self._tell(
            _("another program has changed {old}, so the record goes on in {new}", old=old, new=new)
        )


def _free_name(path: str) -> str:
    stem, extension = os.path.splitext(path)
    names = (f"{stem}-{number}{extension}" for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


class StreamRecorder:
    """A pipe or a device cannot take an undo back, so it is sent each game as that is left."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._writer = FileWriter()
        self._game: Game | None = None
        with writing(path):
            self._stream = open_stream(path)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            left, self._game = self._game, event.game
            self._send(left)

    def close(self) -> None:
        with writing(self._path), self._stream:
            self._send(self._game)

    def _send(self, game: Game | None) -> None:
        if game:
            with writing(self._path):
                write_stream(self._stream, [self._writer.add(game.to_record())])


def save_when_asked(force: bool, guard: Callable[[str], None]) -> events.Listener:
    """The listener for `save`. `guard` raises for a file that may not be written."""

    def hear(event: events.Event) -> None:
        if not isinstance(event, events.SaveAsked):
            return
        path = os.path.expanduser(event.path)
        try:
            if os.path.isfile(path) and not (force or is_stream(path)):
                advice = _("choose another name, or start play with --force")
                raise bad_command(_("{file} exists already", file=path), advice)
            guard(path)
            OutputFile(path, force).write([game_text(event.game.to_record())], patiently=False)
        except ScorpionError as error:
            raise bad_command(error.message, error.help) from None

    return hear
