"""The event listeners that write games while they are played, as `--record` asks."""

import os
from pathlib import Path
from typing import NamedTuple

from notation import ScorpionError
from notation.language import _
from notation.writing.records import FileWriter, game_text
from scorpion_cli.engine.continuing import RecordedGame
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.tree import MoveComment
from scorpion_cli.play import events
from scorpion_cli.storage.failures import Tell, cannot_write, writing
from scorpion_cli.storage.game_file import GameFile
from scorpion_cli.storage.stamps import Stamp
from scorpion_cli.storage.streams import send, text_stream


class PlaceToGoOn(NamedTuple):
    """The file that holds the game as the player left it."""

    path: str
    at: int | None
    """After how many moves the player stood, if the file's main line goes on from there."""


class Recorder:
    """Records into an ordinary file, which has all that was played once `save` is called."""

    def __init__(
        self, path: str, seen: Stamp | None, tell: Tell, continued: Game | None = None
    ) -> None:
        """`seen` is the stamp (inode, size and time) of the file to replace, or None if none.

        `continued` is the game in that file, if play goes on with it. Nothing of it will be lost.
        """
        self._path = path
        self._tell = tell
        self._file = GameFile(path, seen, lambda: _unused_name(path))
        self._continued = continued
        self._recorded: RecordedGame | None = None
        self._writer = FileWriter()
        self._is_saved = True
        with writing(path):
            self._bytes_as_read = Path(path).read_bytes() if continued else b""

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Changed | events.Opened | events.Advised):
            self._is_saved = False
        if isinstance(event, events.Opened):
            self._begin(event.game)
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
            # The player has taken back all that was new, so the original file is restored.
            self._file.write(self._bytes_as_read)
        self._is_saved = True
        self._tell_of_a_new_file()

    def close(self) -> None:
        self._file.close(rescue_games=True)
        self._tell_of_a_new_file()

    def place_to_go_on(self) -> PlaceToGoOn | None:
        """Give the file and the move from which the player can go on with the game later.

        Give None if the file lacks the game as it was left, or holds other games too.
        """
        if self._recorded is None or not self._is_saved:
            return None
        # The writer puts a gap before each game but the first.
        has_other_games = bool(self._writer.gap)
        if has_other_games or not self._file.is_as_we_left_it:
            return None
        return PlaceToGoOn(self._path, self._recorded.where_the_player_stands)

    def _begin(self, game: Game) -> None:
        previous = self._recorded
        if previous is None:
            self._recorded = RecordedGame(game, self._continued)
        else:
            self._recorded = RecordedGame(game)
            self._finish(_games_of(previous))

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


def _unused_name(path: str) -> str:
    """Give the first of `game-2.sco`, `game-3.sco` and so on that no file has."""
    stem, extension = os.path.splitext(path)
    number = 2
    while os.path.lexists(f"{stem}-{number}{extension}"):
        number += 1
    return f"{stem}-{number}{extension}"


class StreamRecorder:
    """Records into a pipe or a device.

    What was sent there cannot be undone, so each game is sent only when the player leaves it.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._writer = FileWriter()
        self._recorded: RecordedGame | None = None
        with writing(path):
            self._stream = text_stream(path, patiently=False)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            previous = self._recorded
            self._recorded = RecordedGame(event.game)
            self._send(previous)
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
    # `whole` may split off a line that does not fit as a game of its own, so it is called first.
    game = recorded.whole()
    return [*recorded.take_games_set_aside(), game]
