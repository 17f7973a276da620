"""Writing a whole file: all of it or none, and never over bytes that were not seen."""

import errno
import os
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

from notation.errors import bad_call
from notation.language import _
from notation.reading.reader import SAVE_START_BYTES, is_pysolfc_save
from scorpion_cli.storage.errors import ChangedError, cannot_write, writing
from scorpion_cli.storage.streams import is_stream

Stamp = tuple[int, int, int]  # changes whenever anyone writes the file
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def stamp(file: str | int) -> Stamp | None:
    with suppress(OSError, ValueError):
        status = os.stat(file)
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def identity(file: str | int) -> tuple[int, int] | None:
    """Equal for two names of one file. None for anything but an ordinary file."""
    with suppress(OSError, ValueError):
        status = os.stat(file)
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None


def refuse_a_pysolfc_save(path: str) -> None:
    """A record in its place could not be opened by PySolFC again."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if is_pysolfc_save(file.read(SAVE_START_BYTES)):
                    message = _("{file} is a PySolFC save, and is left as it is", file=path)
                    advice = _("export --format sco -o game.sco makes a record of it")
                    raise bad_call(message, advice)


def refuse_to_overwrite(path: str) -> None:
    if os.path.isfile(path) and not is_stream(path):
        raise bad_call(_("{file} exists already", file=path), _("--force overwrites it"))


def put_file(path: str, chunks: Iterable[bytes], seen: Stamp | None) -> Stamp | None:
    """Replace the file that had this stamp, or make one where there was none."""
    with writing(path):
        if not os.path.basename(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, _("this is not the name of a file"))
        real = os.path.realpath(path)
        draft = os.path.join(os.path.dirname(real), f".scorpion-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                can_replace = seen is None or _copy_attributes(draft, real)
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            made = stamp(draft)
            if seen is None:
                _add(draft, real, path)
                return made
            with unchanged(path, seen) as old:
                if not can_replace:
                    return _copy_over(draft, old, path)
                if os.name == "nt":  # where a file that is open cannot be replaced
                    old.close()
                os.replace(draft, real)
                return made
        finally:
            with suppress(OSError):
                os.remove(draft)


@contextmanager
def unchanged(path: str, seen: Stamp | None) -> Iterator[BinaryIO]:
    """The file, open for changes and closed to other scorpions, if it still has this stamp."""
    if stamp(path) != seen:
        raise ChangedError(path)
    with open(path, "r+b", buffering=0) as file:
        if not lock(file) or not seen == stamp(path) == stamp(file.fileno()):
            raise ChangedError(path)
        yield file


def write_at(file: BinaryIO, offset: int, data: bytes) -> None:
    file.seek(offset)
    if file.write(data) != len(data):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def make_folder(path: str) -> None:
    with writing(path):
        os.makedirs(path, exist_ok=True)


@contextmanager
def signals_held() -> Iterator[None]:
    """Ctrl-C and the like wait until the block ends, where the system can hold them back."""
    with ExitStack() as undo:
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def lock(file: BinaryIO) -> bool:
    """False if another program holds the lock. A system with no locks has only the stamps."""
    try:
        if hasattr(os, "lockf"):
            os.lockf(file.fileno(), os.F_TLOCK, 0)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True


def _copy_attributes(draft: str, path: str) -> bool:
    """Give the draft the file's owner, mode and attributes. False if a rename would lose any."""
    attributes = []
    with suppress(OSError, AttributeError):  # not every disk or system has them
        attributes = os.listxattr(path)
    try:
        old, new = os.stat(path), os.stat(draft)
        os.chmod(draft, stat.S_IMODE(old.st_mode))
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, stat.S_IMODE(old.st_mode))  # changing the owner clears some bits
        for name in attributes:
            os.setxattr(draft, name, os.getxattr(path, name))
    except OSError:
        return False
    return old.st_nlink == 1


def _add(draft: str, real: str, path: str) -> None:
    """Unlike a rename, a link fails if another program has made the file meanwhile."""
    try:
        os.link(draft, real)
    except OSError:  # the name is taken, or the disk has no links
        if os.path.lexists(real):
            raise ChangedError(path) from None
        os.rename(draft, real)


def _copy_over(draft: str, old: BinaryIO, path: str) -> Stamp | None:
    """Write in place, with the whole draft safe beside the file."""
    with open(draft, "rb") as new, signals_held():
        # The file grows first, so that a full disk is met before anything is overwritten.
        end = old.seek(0, os.SEEK_END)
        try:
            _copy(new, old, end)
        except OSError:
            old.truncate(end)
            raise
        try:
            old.truncate(_copy(new, old, 0))
            os.fsync(old.fileno())
        except OSError as error:
            copy = draft.removesuffix(".tmp") + ".copy"
            os.rename(draft, copy)
            advice = _("the whole new text is in {file}", file=copy)
            raise cannot_write(path, error, advice) from None
    return stamp(old.fileno())


def _copy(source: BinaryIO, target: BinaryIO, offset: int) -> int:
    source.seek(offset)
    while block := source.read(1 << 16):
        write_at(target, offset, block)
        offset += len(block)
    return offset
