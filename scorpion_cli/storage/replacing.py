"""Replacing a file's bytes, so that a kill or a full disk loses nothing.

The new bytes first go into a hidden temporary file beside the real one. Once that is complete, an
atomic rename puts it in the real file's place:

    .scorpion-1f0c5e7a9b32.tmp  ->  game.sco

Where a rename would lose the file's owner or its other hard links, the file is overwritten in
place instead, while the complete temporary file still lies beside it.
"""

import errno
import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from notation.language import _
from scorpion_cli.storage.failures import ChangedError, cannot_write, writing
from scorpion_cli.storage.signals import signals_held
from scorpion_cli.storage.stamps import Stamp, stamp, unchanged


def replace_file(path: str, chunks: Iterable[bytes], seen: Stamp | None) -> Stamp | None:
    """Replace the file that had the stamp `seen`, and give its new stamp.

    A stamp is a file's inode, size and time of last change. If `seen` is None, a new file is made.
    If another program has written or made the file meanwhile, it is left alone, and `ChangedError`
    is raised.
    """
    with writing(path), ExitStack() as cleanup:
        if not os.path.basename(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, _("this is not the name of a file"))
        real = Path(os.path.realpath(path))
        temporary = real.with_name(f".scorpion-{os.urandom(6).hex()}.tmp")
        cleanup.callback(temporary.unlink, missing_ok=True)
        with temporary.open("xb") as file:
            can_rename = seen is None or _prepare_for_a_rename(temporary, real)
            file.writelines(chunks)
            file.flush()
            # Copying the old file's attributes copied its times too, so they are set to now.
            os.utime(temporary)
            os.fsync(file.fileno())
        new_stamp = stamp(str(temporary))
        if seen is None:
            _add_as_a_new_file(temporary, real, path)
            return new_stamp
        with unchanged(path, seen) as old:
            if can_rename:
                # Windows cannot replace a file that is open.
                if os.name == "nt":
                    old.close()
                temporary.replace(real)
                return new_stamp
            try:
                overwrite(old, 0, temporary.read_bytes())
                os.fsync(old.fileno())
            except OSError as error:
                # The temporary file is kept, since it may be the only whole copy now.
                cleanup.pop_all()
                advice = _("the whole new text is in {file}", file=temporary)
                raise cannot_write(path, error, advice) from None
            return stamp(old.fileno())


def _prepare_for_a_rename(temporary: Path, real: Path) -> bool:
    """Give the temporary file the real file's owner, mode and attributes.

    The result is False if a rename would lose any of them, or would break a hard link.
    """
    try:
        old = real.stat()
        new = temporary.stat()
        # The mode is set first, in case the owner cannot be changed.
        temporary.chmod(old.st_mode)
        if old.st_uid != new.st_uid or old.st_gid != new.st_gid:
            shutil.chown(temporary, old.st_uid, old.st_gid)
        shutil.copystat(real, temporary)
    except OSError:
        return False
    return old.st_nlink == 1


def _add_as_a_new_file(temporary: Path, real: Path, path: str) -> None:
    # Unlike a rename, a link fails if another program has made the file meanwhile.
    try:
        real.hardlink_to(temporary)
    except OSError:
        # Either the name is taken, or this disk has no hard links.
        if os.path.lexists(real):
            raise ChangedError(path) from None
        temporary.rename(real)


def overwrite(file: BinaryIO, offset: int, data: bytes) -> None:
    """Make `data` all that follows `offset` in an open file.

    Each step leaves a valid file of games, since blank lines may stand anywhere. The file grows
    first, so that a full disk is noticed before anything is overwritten.
    """
    old_end = file.seek(0, os.SEEK_END)
    new_end = offset + len(data)
    growth = data if offset == old_end else b"\n" * (new_end - old_end)
    with signals_held():
        try:
            _write_at(file, old_end, growth)
        except OSError:
            file.truncate(old_end)
            raise
        if offset < old_end:
            if data:
                # Blank lines cover the rest of the old bytes until those are cut off.
                _write_at(file, offset, data.ljust(old_end - offset, b"\n"))
            file.truncate(new_end)


def _write_at(file: BinaryIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    # An unbuffered file raises nothing if the disk has room for only a part of the bytes.
    if file.write(data) != len(data):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
