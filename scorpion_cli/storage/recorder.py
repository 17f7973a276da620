"""Writing games while they are played: `--record`, and `save`."""

import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

from notation import ScorpionError
from notation.errors import bad_command
from notation.language import _
from notation.writing.records import FileWriter, game_text
from scorpion_cli.engine.continuing import RecordedGame
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.tree import MoveComment
from scorpion_cli.play import events
from scorpion_cli.storage.files import (
    Stamp,
    cannot_write,
    claim,
    is_stream,
    replace_file,
    send,
    text_stream,
    writing,
)
from scorpion_cli.storage.game_file import GameFile


class PlaceToGoOn(NamedTuple):
    """The file that holds the game as the player left it."""

    path: str
    at: int | None
    """After how many moves the player stood, if the file's main line goes on from there."""


class Recorder:
    """Hears what is played, and has it in the file once `save` is called."""

    def __init__(
        self, path: str, seen: Stamp | None, tell: Callable[[str], None], held: Game | None = None
    ) -> None:
        """`seen` is the stamp of a file that may be replaced, and `held` its game, to be kept."""
        self._path = path
        self._tell = tell
        self._file = GameFile(path, seen, lambda: _free_name(path))
        self._first_held = held
        self._recorded: RecordedGame | None = None
        self._writer = FileWriter()
        self._is_saved = True
        with writing(path):
            self._bytes_as_read = Path(path).read_bytes() if held else b""

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Changed | events.Opened | events.Advised):
            self._is_saved = False
        if isinstance(event, events.Opened):
            left = self._recorded
            self._recorded = RecordedGame(event.game, None if left else self._first_held)
            if left:
                self._finish(_games_of(left))
        if self._recorded:
            _pass_on(event, self._recorded)

    def save(self) -> None:
        recorded = self._recorded
        if recorded is None or self._is_saved:
            return
        if not recorded.is_as_read:
            game = recorded.whole()
            self._finish(recorded.take_games_set_aside())
            self._file.write(self._text_of(game))
        elif self._file.is_written:
            self._file.write(self._bytes_as_read)
        self._is_saved = True
        self._tell_of_a_new_file()

    def close(self) -> None:
        self._file.close(insist=True)
        self._tell_of_a_new_file()

    def place_to_go_on(self) -> PlaceToGoOn | None:
        """None if the file lacks the last game as it was left, or holds other games too."""
        recorded = self._recorded
        has_other_games = bool(self._writer.gap)
        if not (recorded and self._is_saved and self._file.is_as_we_left_it) or has_other_games:
            return None
        return PlaceToGoOn(self._path, recorded.where_the_player_stands)

    def _text_of(self, game: Game) -> bytes:
        try:
            return (self._writer.gap + game_text(game.to_record())).encode()
        except ScorpionError as error:
            raise cannot_write(self._path, error) from None

    def _finish(self, games: list[Game]) -> None:
        """Write games that will not change any more."""
        if not games:
            return
        try:
            text = "".join(self._writer.add(game.to_record()) for game in games)
        except ScorpionError as error:
            raise cannot_write(self._path, error) from None
        self._file.finish_game(text.encode())

    def _tell_of_a_new_file(self) -> None:
        old = self._path
        new = self._file.path
        if old != new:
            self._path = new
            message = _(
                "another program has changed {old}, so the record goes on in {new}",
                old=old,
                new=new,
            )
            self._tell(message)


def _free_name(path: str) -> str:
    stem, extension = os.path.splitext(path)
    names = (f"{stem}-{number}{extension}" for number in count(2))
    return next(name for name in names if not os.path.lexists(name))


class StreamRecorder:
    """A pipe or a device cannot take an undo back, so it is sent each game as that is left."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._writer = FileWriter()
        self._recorded: RecordedGame | None = None
        with writing(path):
            self._stream = text_stream(path, patiently=False)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            left = self._recorded
            self._recorded = RecordedGame(event.game)
            self._send(left)
        elif self._recorded:
            _pass_on(event, self._recorded)

    def save(self) -> None:
        pass

    def close(self) -> None:
        with writing(self._path), self._stream:
            self._send(self._recorded)

    def place_to_go_on(self) -> None:
        return None

    def _send(self, recorded: RecordedGame | None) -> None:
        games = _games_of(recorded) if recorded else []
        with writing(self._path):
            send(self._stream, [self._writer.add(game.to_record()) for game in games])


def _pass_on(event: events.Event, recorded: RecordedGame) -> None:
    match event:
        case events.Moved(is_redo=False):
            recorded.follow(is_typed_move=True)
        case events.Commented(text=text):
            recorded.add_comment(MoveComment(text))
        case events.Marked():
            recorded.add_mark()
        case events.Corrected(old=old, new=new):
            recorded.swap_cards(old, new)
        case events.Changed():
            recorded.follow()
        case events.Advised():
            recorded.take_hints()
        case events.Opened(is_resumed=True):
            recorded.take_counts()


def _games_of(recorded: RecordedGame) -> list[Game]:
    """Give all that is still to be written of a game that is being left."""
    game = recorded.whole()
    return [*recorded.take_games_set_aside(), game]


def save_game(game: Game, name: str, may_overwrite: bool) -> None:
    """Do what `save` asks. A failure is the refusal of one command, and does not end the run."""
    path = os.path.expanduser(name)
    try:
        text = game_text(game.to_record())
        if is_stream(path):
            with writing(path), text_stream(path, patiently=False) as stream:
                send(stream, [text])
        elif may_overwrite or not os.path.isfile(path):
            replace_file(path, [text.encode()], claim(path, may_overwrite))
        else:
            advice = _("choose another name, or start play with --force")
            raise bad_command(_("{file} exists already", file=path), advice)
    except ScorpionError as error:
        raise bad_command(error.message, error.help) from None
