"""Replacing a file's bytes, so that a kill or a full disk loses nothing.

The new bytes first go into a draft, which is a hidden file beside the real one. Once the draft is
whole, a rename puts it in the real file's place in one step:

    .scorpion-1f0c5e7a9b32.tmp  ->  game.sco

Where a rename would lose the file's owner or its other hard links, the file is overwritten in
place instead, while the whole draft still lies beside it.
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

    If `seen` is None, a new file is made. If another program has written or made the file
    meanwhile, it is left alone, and `ChangedError` is raised.
    """
    with writing(path), ExitStack() as cleanup:
        if not os.path.basename(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, _("this is not the name of a file"))
        real = Path(os.path.realpath(path))
        draft = real.with_name(f".scorpion-{os.urandom(6).hex()}.tmp")
        cleanup.callback(draft.unlink, missing_ok=True)
        with draft.open("xb") as file:
            can_rename = seen is None or _prepare_for_a_rename(draft, real)
            file.writelines(chunks)
            file.flush()
            # The draft was given the old file's times along with its other attributes.
            os.utime(draft)
            os.fsync(file.fileno())
        new_stamp = stamp(str(draft))
        if seen is None:
            _add_as_a_new_file(draft, real, path)
            return new_stamp
        with unchanged(path, seen) as old:
            if can_rename:
                # Windows cannot replace a file that is open.
                if os.name == "nt":
                    old.close()
                draft.replace(real)
                return new_stamp
            try:
                overwrite(old, 0, draft.read_bytes())
                os.fsync(old.fileno())
            except OSError as error:
                # The draft is kept, since it may be the only whole copy now.
                cleanup.pop_all()
                advice = _("the whole new text is in {file}", file=draft)
                raise cannot_write(path, error, advice) from None
            return stamp(old.fileno())


def _prepare_for_a_rename(draft: Path, real: Path) -> bool:
    """Give the draft the real file's owner, mode and attributes.

    The result is False if a rename would lose any of them, or would break a hard link.
    """
    try:
        old = real.stat()
        new = draft.stat()
        # The mode is set first, in case the owner cannot be changed.
        draft.chmod(old.st_mode)
        if old.st_uid != new.st_uid or old.st_gid != new.st_gid:
            shutil.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(real, draft)
    except OSError:
        return False
    return old.st_nlink == 1


def _add_as_a_new_file(draft: Path, real: Path, path: str) -> None:
    # Unlike a rename, a link fails if another program has made the file meanwhile.
    try:
        real.hardlink_to(draft)
    except OSError:
        # Either the name is taken, or this disk has no hard links.
        if os.path.lexists(real):
            raise ChangedError(path) from None
        draft.rename(real)


def overwrite(file: BinaryIO, offset: int, data: bytes) -> None:
    """Make `data` all that follows `offset` in an open file.

    Each step leaves a valid file of games, since blank lines may stand anywhere. The file grows
    first, so that a full disk is met before anything is overwritten.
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
