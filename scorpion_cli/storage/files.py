"""Writing a file: all of it or none, and never over bytes that were not seen."""

import errno
import os
import shutil
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TextIO

from notation.errors import bad_call
from notation.language import _
from notation.reading.reader import SAVE_START_BYTES, is_pysolfc_save
from notation.syntax.escapes import visible_lines
from scorpion_cli.storage.errors import ChangedError, cannot_write, writing
from scorpion_cli.storage.streams import is_stream, open_stream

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


def encoded(text: str) -> bytes:
    """A file's name may hold bytes that are no UTF-8. They are spelled out, as on a terminal."""
    return text.encode(errors="backslashreplace")


def claim(path: str, force: bool) -> Stamp | None:
    """Refuse a file that may not be written. Or give its stamp: only those bytes may go."""
    if os.path.isfile(path) and not is_stream(path):
        with suppress(OSError), open(path, "rb") as file:
            if is_pysolfc_save(file.read(SAVE_START_BYTES)):  # PySolFC could not open a record
                message = _("{file} is a PySolFC save, and is left as it is", file=path)
                raise bad_call(message, _("export -o game.sco makes a record of it"))
        if not force:
            raise bad_call(_("{file} exists already", file=path), _("--force overwrites it"))
    return stamp(path)


def write_texts(path: str, texts: Iterable[str], seen: Stamp | None) -> None:
    """A file gets all of the texts or, if they end in an error, none."""
    if is_stream(path):
        with writing(path), text_stream(path, patiently=True) as stream:
            send(stream, texts)
    else:
        replace_file(path, map(encoded, texts), seen)


def write_each(path: str, texts: Iterator[str], seen: Stamp | None, keep: int = 0) -> None:
    """Each text is added as it comes, if it fits whole, after the first `keep` bytes."""
    if is_stream(path):
        write_texts(path, texts, seen)
        return
    if not keep:
        if not (first := [*islice(texts, 1)]):
            return
        seen, keep = replace_file(path, [encoded(*first)], seen), len(encoded(*first))
    with writing(path), unchanged(path, seen) as file:
        file.truncate(keep)
        seen = stamp(file.fileno())
        for text in texts:
            if stamp(path) != seen:
                raise ChangedError(path)
            overwrite(file, file.seek(0, os.SEEK_END), encoded(text))
            seen = stamp(file.fileno())


def text_stream(path: str, patiently: bool) -> TextIO:
    descriptor = open_stream(path, os.O_WRONLY | os.O_APPEND, patiently)
    return open(descriptor, "w", encoding="utf-8", errors="backslashreplace", newline="")


def send(stream: TextIO, texts: Iterable[str]) -> None:
    for text in map(visible_lines, texts) if stream.isatty() else texts:
        stream.write(text)
        stream.flush()


def replace_file(path: str, chunks: Iterable[bytes], seen: Stamp | None) -> Stamp | None:
    """Replace the file that had this stamp, or make one where there was none. Gives the new."""
    with writing(path), ExitStack() as tidy:
        if not os.path.basename(path) or os.path.isdir(path):
            raise OSError(errno.EISDIR, _("this is not the name of a file"))
        real = Path(os.path.realpath(path))
        draft = real.with_name(f".scorpion-{os.urandom(6).hex()}.tmp")
        tidy.callback(draft.unlink, missing_ok=True)
        with draft.open("xb") as file:
            can_rename = seen is None or _takes_its_place(draft, real)
            file.writelines(chunks)
            file.flush()
            os.utime(draft)  # it was given the old file's times
            os.fsync(file.fileno())
        made = stamp(str(draft))
        if seen is None:
            _add(draft, real, path)
            return made
        with unchanged(path, seen) as old:
            if can_rename:
                if os.name == "nt":  # where a file that is open cannot be replaced
                    old.close()
                draft.replace(real)
                return made
            try:
                overwrite(old, 0, draft.read_bytes())
                os.fsync(old.fileno())
            except OSError as error:
                tidy.pop_all()
                advice = _("the whole new text is in {file}", file=draft)
                raise cannot_write(path, error, advice) from None
            return stamp(old.fileno())


def _takes_its_place(draft: Path, real: Path) -> bool:
    """Give the draft the file's owner, mode and attributes. False if a rename would lose any."""
    try:
        old, new = real.stat(), draft.stat()
        draft.chmod(old.st_mode)  # first, in case the owner cannot be changed
        if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            shutil.chown(draft, old.st_uid, old.st_gid)
        shutil.copystat(real, draft)
    except OSError:
        return False
    return old.st_nlink == 1


def _add(draft: Path, real: Path, path: str) -> None:
    """Unlike a rename, a link fails if another program has made the file meanwhile."""
    try:
        real.hardlink_to(draft)
    except OSError:  # the name is taken, or the disk has no links
        if os.path.lexists(real):
            raise ChangedError(path) from None
        draft.rename(real)


@contextmanager
def unchanged(path: str, seen: Stamp | None) -> Iterator[BinaryIO]:
    """The file, open for changes and closed to other scorpions, if it still has this stamp."""
    if stamp(path) != seen:
        raise ChangedError(path)
    with open(path, "r+b", buffering=0) as file:
        if not _lock(file) or not seen == stamp(path) == stamp(file.fileno()):
            raise ChangedError(path)
        yield file


def _lock(file: BinaryIO) -> bool:
    """False if another program holds the lock. A system with no locks has only the stamps."""
    try:
        if hasattr(os, "lockf"):
            os.lockf(file.fileno(), os.F_TLOCK, 0)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True


def overwrite(file: BinaryIO, offset: int, data: bytes) -> None:
    """Make `data` all that follows `offset`.

    Each step leaves a valid file of games, since blank lines may stand anywhere. The file grows
    first, so that a full disk is met before anything is overwritten.
    """
    end = file.seek(0, os.SEEK_END)
    with signals_held():
        try:
            _write_at(file, end, data if offset == end else b"\n" * (offset + len(data) - end))
        except OSError:
            file.truncate(end)
            raise
        if offset < end:
            _write_at(file, offset, data and data.ljust(end - offset, b"\n"))
            file.truncate(offset + len(data))


def _write_at(file: BinaryIO, offset: int, data: bytes) -> None:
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
