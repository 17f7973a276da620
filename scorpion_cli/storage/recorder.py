"""Writing games while they are played: `--record`, `save`, and the file that grows with a game."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate, count
from pathlib import Path

from notation import ScorpionError
from notation.errors import MAX_GAME_BYTES, bad_command, long_game, size
from notation.language import _
from notation.writing.records import FileWriter, game_text, gap_after, header_text, step_text
from scorpion_cli.engine.continuing import Continued
from scorpion_cli.engine.game import Game, NotedMove
from scorpion_cli.play import events
from scorpion_cli.storage.files import (
    ChangedError,
    Stamp,
    cannot_write,
    claim,
    is_stream,
    overwrite,
    replace_file,
    send,
    stamp,
    text_stream,
    unchanged,
    writing,
)

_PAGE_BYTES = 4096
_HEADER_GROWTH_BYTES = 128  # for the result, and the keys that a saved game gains


class GameFile:
    """A file of games whose last is still being played. Only that one is ever written again.

    If another program has changed the file, it is left alone, and all the games go to a new one.
    """

    def __init__(self, path: str, seen: Stamp | None, name_beside: Callable[[], str]) -> None:
        """`seen` is the stamp of a file that may be replaced. `name_beside` names the new one."""
        self.path, self._seen, self._name_beside = path, seen, name_beside
        self._earlier = bytearray()  # the games before the last
        self._last: bytes | None = None  # what follows them in the file; None before it is ours

    @property
    def is_written(self) -> bool:
        return self._last is not None

    def write(self, last: bytes) -> None:
        """Make this the file's last game."""
        try:
            if last != self._last:
                self._change(last)
            self._last = last
        except ChangedError:
            self._write_beside(last)

    def finish_game(self, last: bytes) -> None:
        """As `write`, and another game follows. If this one fails, the next write has it too."""
        try:
            self.write(last)
        finally:
            self._earlier += last
            self._last = b"" if self._last == last else None

    def close(self, insist: bool) -> None:
        """Flush the file. If another program has replaced the games, `insist` saves them beside."""
        if self._last is None:
            return
        try:
            with writing(self.path), unchanged(self.path, self._seen) as file:
                os.fsync(file.fileno())
        except ChangedError:
            if insist and not self._starts_with(self._earlier + self._last):
                self._write_beside(self._last)

    def _change(self, last: bytes) -> None:
        old, start = self._last or b"", len(self._earlier)
        same = min(len(old), len(last))
        if old[:same] != last[:same]:
            same = next(at for at in range(same) if old[at] != last[at])
        # A kill could cut a long write short. So the whole file is replaced instead, unless the
        # earlier games would make that cost more than this one does.
        is_long = same < len(last) and len(old) - same > max(_PAGE_BYTES, start)
        if self._last is None or is_long:
            self._seen = replace_file(self.path, [bytes(self._earlier), last], self._seen)
            return
        with writing(self.path), unchanged(self.path, self._seen) as file:
            file.seek(start)
            if file.read() != old:  # a stamp can miss a change within one tick of the clock
                raise ChangedError(self.path)
            try:
                overwrite(file, start + same, last[same:])
            finally:
                self._seen = stamp(file.fileno())

    def _write_beside(self, last: bytes) -> None:
        self.path, self._seen, self._last = self._name_beside(), None, None
        self.write(last)

    def _starts_with(self, content: bytearray) -> bool:
        if os.path.isfile(self.path):
            with suppress(OSError), open(self.path, "rb") as file:
                return file.read(len(content)) == content
        return False


class Recorder:
    """Hears what is played, and has it in the file once `save` is called."""

    def __init__(
        self, path: str, seen: Stamp | None, tell: Callable[[str], None], held: Game | None = None
    ) -> None:
        """`seen` is the stamp of a file that may be replaced, and `held` its game, to be kept."""
        self._path, self._tell = path, tell
        self._file = GameFile(path, seen, lambda: _free_name(path))
        self._game: Game | None = None
        self._is_saved, self._gap = True, ""
        self._continued = held and Continued(held)
        with writing(path):
            self._bytes_as_read = Path(path).read_bytes() if held else b""

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Changed | events.Opened | events.Advised):
            self._is_saved = False
        if isinstance(event, events.Opened):
            left, self._game = self._game, event.game
            if left:
                self._finish(left)
        elif self._continued:
            self._keep_beside_what_is_held(self._continued, event)

    def save(self) -> None:
        game, continued = self._game, self._continued
        if game is None or self._is_saved:
            return
        if not (continued and continued.record_of(game) is continued.as_read):
            self._file.write(self._text(game)[0])
        elif self._file.is_written:
            self._file.write(self._bytes_as_read)
        self._is_saved = True
        self._tell_of_a_new_file()

    def close(self) -> None:
        self._file.close(insist=True)
        self._tell_of_a_new_file()

    def _keep_beside_what_is_held(self, continued: Continued, event: events.Event) -> None:
        game = event.game
        match event:
            case events.Commented(comment=comment):
                continued.add_comment(game, comment)
            case events.Moved(is_redo=False) | events.Marked():
                noted = game.noted_move(game.moves_made)
                for comment in noted.comments if isinstance(event, events.Moved) else ():
                    continued.add_comment(game, comment)
                if noted.mark:
                    continued.add_mark(game, noted.mark)
            case events.Corrected(old=old, new=new):
                try:
                    continued.swap_cards(old, new)
                except ScorpionError:  # so the held line stays, as a game of its own
                    self._finish(Game.from_record(continued.held))

    def _text(self, game: Game) -> tuple[bytes, str]:
        """The game as it goes into the file, and the gap that would follow it."""
        record = self._continued.record_of(game) if self._continued else game.to_record()
        try:
            return (self._gap + game_text(record)).encode(), gap_after(bool(record.moves))
        except ScorpionError as error:
            raise cannot_write(self._path, error) from None

    def _finish(self, game: Game) -> None:
        (text, self._gap), self._continued = self._text(game), None
        self._file.finish_game(text)

    def _tell_of_a_new_file(self) -> None:
        old, new = self._path, self._file.path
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
        self._path, self._writer = path, FileWriter()
        self._game: Game | None = None
        with writing(path):
            self._stream = text_stream(path, patiently=False)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Opened):
            left, self._game = self._game, event.game
            self._send(left)

    def save(self) -> None:
        pass

    def close(self) -> None:
        with writing(self._path), self._stream:
            self._send(self._game)

    def _send(self, game: Game | None) -> None:
        with writing(self._path):
            send(self._stream, [self._writer.add(game.to_record())] if game else [])


def save_when_asked(force: bool) -> events.Listener:
    """The listener for `save`."""

    def hear(event: events.Event) -> None:
        if not isinstance(event, events.SaveAsked):
            return
        path = os.path.expanduser(event.path)
        try:
            text = game_text(event.game.to_record())
            if is_stream(path):
                with writing(path), text_stream(path, patiently=False) as stream:
                    send(stream, [text])
            elif force or not os.path.isfile(path):
                replace_file(path, [text.encode()], claim(path, force))
            else:
                advice = _("choose another name, or start play with --force")
                raise bad_command(_("{file} exists already", file=path), advice)
        except ScorpionError as error:
            raise bad_command(error.message, error.help) from None

    return hear


class SizeBudget:
    """Keeps a game that is being recorded within the size that a file may hold."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._sizes: list[int] = []  # of the game's record, at each position of its line

    def admit(self, game: Game, after: int, added: NotedMove) -> None:
        """Count what is added after this many moves, or refuse it."""
        if game is not self._game:
            header = size(header_text(game.to_record())) + _HEADER_GROWTH_BYTES
            moves = (size(step_text(*game.noted_move(number))) for number in range(after + 1))
            self._game, self._sizes = game, list(accumulate(moves, initial=header))[1:]
        grown = self._sizes[after] + size(step_text(*added))
        if grown > MAX_GAME_BYTES:
            raise long_game()
        self._sizes[after + (added.move is not None) :] = [grown]
