"""Writing a file: all of it or none, and never over bytes that were not seen.

A pipe or a device is written to, and never replaced.
"""

import errno
import os
import re
import shutil
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO, TextIO

from notation import ScorpionError
from notation.errors import bad_call
from notation.language import _
from notation.reading.reader import SAVE_START_BYTES, is_pysolfc_save
from notation.syntax.escapes import visible_lines

Stamp = tuple[int, int, int]  # changes whenever anyone writes the file
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_WAIT_SECONDS = 3.0  # for the other end of a named pipe
_MAX_LINKS = 40


class ChangedError(ScorpionError):
    """Someone else has written the file since it was read."""

    def __init__(self, path: str) -> None:
        message = _("{file} was changed by another program, and is left as it is", file=path)
        super().__init__("bad-call", message)


def say_nothing(text: str) -> None:
    """In the place of a warning, for a file that is read a second time or by the way."""


def cannot_read(path: str, error: OSError | ValueError) -> ScorpionError:
    return bad_call(_("cannot read {file}: {cause}", file=path, cause=system_error(error)))


def cannot_write(path: str, error: Exception, help: str | None = None) -> ScorpionError:
    return bad_call(_("cannot write {file}: {cause}", file=path, cause=system_error(error)), help)


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise cannot_write(path, error) from None


def system_error(error: Exception) -> str:
    """The common ones are said in our words, since Python has them in English alone."""
    causes = {
        errno.ENOENT: _("no such file or directory"),
        errno.EACCES: _("permission denied"),
        errno.EPERM: _("operation not permitted"),
        errno.EISDIR: _("is a directory"),
        errno.ENOTDIR: _("not a directory"),
        errno.EEXIST: _("file exists"),
        errno.ENOSPC: _("no space left on device"),
        errno.EROFS: _("read-only file system"),
        errno.ENAMETOOLONG: _("file name too long"),
    }
    known = causes.get(getattr(error, "errno", 0))
    cause = known or getattr(error, "strerror", None) or str(error)
    return cause[:1].lower() + cause[1:]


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
        if sys.platform != "win32":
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


def make_folder(path: str, mode: int = 0o777) -> None:
    with writing(path):
        os.makedirs(path, mode, exist_ok=True)


@contextmanager
def signals_held() -> Iterator[None]:
    """Ctrl-C and the like wait until the block ends, where the system can hold them back."""
    with ExitStack() as undo:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def in_the_background(work: Callable[[], None]) -> None:
    """On a thread that ends with the program, and takes none of its signals."""
    with signals_held():
        threading.Thread(target=work, daemon=True).start()


def is_stream(path: str) -> bool:
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or _own_descriptor(path) is not None


def open_stream(path: str, flags: int, patiently: bool) -> int:
    """The other end of a named pipe is waited for: a moment, or `patiently` as a shell would."""
    if (own := _own_descriptor(path)) is not None:
        return os.dup(own)  # opening it anew would lose its place in a file such as a log
    opened: SimpleQueue[int | OSError] = SimpleQueue()

    def wait() -> None:
        try:
            opened.put(os.open(path, flags))
        except OSError as error:
            opened.put(error)

    threading.Thread(target=wait, daemon=True).start()
    try:
        outcome = opened.get(timeout=None if patiently else _WAIT_SECONDS)
    except Empty:
        outcome = OSError(errno.ENXIO, _("no program is at the other end of this pipe"))
    if isinstance(outcome, OSError):
        raise outcome
    return outcome


def _own_descriptor(path: str) -> int | None:
    """Which open file of this program a name such as `/dev/stdout` stands for."""
    own = "/dev/fd", f"/proc/{os.getpid()}/fd"
    for _link in range(_MAX_LINKS):
        folder, name = os.path.split(path)
        if re.fullmatch("[0-9]{1,9}", name) and os.path.realpath(folder) in own:
            return int(name)
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None
