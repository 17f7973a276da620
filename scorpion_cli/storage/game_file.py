"""A file that grows while its last game is played.

After a move, that game is rewritten only from the first byte that differs. So the time that a write
takes depends on the last game's size, and not on how many games come before it:

    in the file     ...earlier games...  2d-7 5d-2 8h-4
    to be written   ...earlier games...  2d-7 3h-6
                                              ^ The write starts here.
"""

import os
from collections.abc import Callable

from scorpion_cli.storage.failures import ChangedError, writing
from scorpion_cli.storage.replacing import overwrite, replace_file
from scorpion_cli.storage.stamps import Stamp, stamp, unchanged

# A kill could cut short a write that is longer than a page of memory.
_PAGE_BYTES = 4096


class GameFile:
    """A file of games, of which only the last is ever written again.

    If another program has changed the file, it is left alone, and all the games go to a new one.
    """

    def __init__(self, path: str, seen: Stamp | None, name_a_new_file: Callable[[], str]) -> None:
        """`seen` is the stamp (inode, size and time) of the file to replace, or None if none."""
        self.path = path
        self._seen = seen
        self._name_a_new_file = name_a_new_file
        self._earlier_games = bytearray()
        # These bytes follow the earlier games in the file. While this is None, the file lacks
        # those games or has not been written yet, so the next write replaces all of it.
        self._last_game: bytes | None = None

    @property
    def is_written(self) -> bool:
        return self._last_game is not None

    @property
    def is_as_we_left_it(self) -> bool:
        return stamp(self.path) == self._seen

    def write(self, game: bytes) -> None:
        """Make this the file's last game."""
        try:
            if game != self._last_game:
                self._change_last_game(game)
            self._last_game = game
        except ChangedError:
            self._go_on_in_a_new_file(game)

    def finish_game(self, game: bytes) -> None:
        """Write the last game for the last time, so that the next write starts another.

        If this write fails, the next one makes up for it.
        """
        try:
            self.write(game)
        finally:
            was_written = self._last_game == game
            self._earlier_games += game
            self._last_game = b"" if was_written else None

    def close(self, rescue_games: bool) -> None:
        """Flush the file to the disk.

        If another program has replaced the games in it, `rescue_games` writes them to a new file.
        """
        if self._last_game is None:
            return
        try:
            with writing(self.path), unchanged(self.path, self._seen) as file:
                os.fsync(file.fileno())
        except ChangedError:
            if rescue_games and not self._starts_with(self._earlier_games + self._last_game):
                self._go_on_in_a_new_file(self._last_game)

    def _change_last_game(self, new: bytes) -> None:
        old = self._last_game
        if old is None:
            self._replace_the_file(new)
            return
        shared = _count_shared_bytes(old, new)
        only_cuts_the_end = shared == len(new)
        # A kill could cut a long write short, so the whole file is replaced instead. But that also
        # copies the earlier games, so it is done only if they are smaller than the changed part.
        is_long = len(old) - shared > max(_PAGE_BYTES, len(self._earlier_games))
        if is_long and not only_cuts_the_end:
            self._replace_the_file(new)
        else:
            self._change_in_place(old, new, shared)

    def _replace_the_file(self, last_game: bytes) -> None:
        self._seen = replace_file(self.path, [bytes(self._earlier_games), last_game], self._seen)

    def _change_in_place(self, old: bytes, new: bytes, shared: int) -> None:
        start = len(self._earlier_games)
        with writing(self.path), unchanged(self.path, self._seen) as file:
            # A stamp can miss a change within one tick of the clock, so the bytes are compared.
            file.seek(start)
            if file.read() != old:
                raise ChangedError(self.path)
            try:
                overwrite(file, start + shared, new[shared:])
            finally:
                self._seen = stamp(file.fileno())

    def _go_on_in_a_new_file(self, last_game: bytes) -> None:
        self.path = self._name_a_new_file()
        self._seen = None
        self._last_game = None
        self.write(last_game)

    def _starts_with(self, content: bytearray) -> bool:
        if not os.path.isfile(self.path):
            return False
        try:
            with open(self.path, "rb") as file:
                return file.read(len(content)) == content
        except OSError:
            return False


def _count_shared_bytes(old: bytes, new: bytes) -> int:
    """Count the bytes with which both begin."""
    length = min(len(old), len(new))
    # Most changes only add a move, and one comparison finds that far faster than a loop.
    if old[:length] == new[:length]:
        return length
    return next(index for index in range(length) if old[index] != new[index])
