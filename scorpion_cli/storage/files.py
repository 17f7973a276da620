"""Writing files so that nothing is lost: no overwriting unasked, and no half-written file."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from notation.errors import ScorpionError


def file_error(action: str, path: str, error: OSError | ValueError) -> ScorpionError:
    cause = getattr(error, "strerror", None) or str(error)
    return ScorpionError("bad-call", f"cannot {action} {path}: {cause[:1].lower()}{cause[1:]}")


def refuse_to_overwrite(path: str) -> None:
    if os.path.isfile(path):
        raise ScorpionError("bad-call", f"{path} exists already", "--force overwrites it")


def write_file(path: str, texts: Iterable[str], force: bool) -> None:
    """Write all of it or, whatever goes wrong, leave what was there."""
    if not force:
        refuse_to_overwrite(path)
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe is written to, never replaced.
            with open(path, "w", encoding="utf-8", newline="") as device:
                device.writelines(texts)
        elif not os.path.basename(path):
            raise OSError(errno.ENOENT, "this is not the name of a file")
        else:
            _replace(os.path.realpath(path), texts)
    except (OSError, ValueError) as error:
        raise file_error("write", path, error) from None


def _replace(path: str, texts: Iterable[str]) -> None:
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(path), f".scorpion-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="") as file:
            if exists:
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            file.writelines(texts)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.remove(draft)
        raise


def append_line(path: str, line: str) -> None:
    """Add a line in one write, and take back any part of it that a full disk cut short."""
    data = f"{line}\n".encode()
    try:
        with open(path, "r+b", buffering=0) as file:
            end = file.seek(0, os.SEEK_END)
            if file.write(data) != len(data):
                file.truncate(end)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    except OSError as error:
        raise file_error("write", path, error) from None


def stamp(path: str) -> tuple[int, int, int] | None:
    """Something that changes whenever anyone writes the file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
