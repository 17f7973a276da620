"""What the user is told when a file cannot be read or written."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from notation import ScorpionError
from notation.exceptions import bad_call
from notation.language import _

# A function of this type shows the user a warning, after which the work goes on.
Tell = Callable[[str], None]


class ChangedError(ScorpionError):
    """Another program has written the file since it was read."""

    def __init__(self, path: str) -> None:
        message = _("{file} was changed by another program, and is left as it is", file=path)
        super().__init__("bad-call", message)


def say_nothing(text: str) -> None:
    """Drop a warning, as for a file that is read a second time, or that the user did not name."""


def cannot_read(path: str, error: OSError | ValueError) -> ScorpionError:
    return bad_call(_("cannot read {file}: {cause}", file=path, cause=system_error(error)))


def cannot_write(path: str, error: Exception, help: str | None = None) -> ScorpionError:
    return bad_call(_("cannot write {file}: {cause}", file=path, cause=system_error(error)), help)


@contextmanager
def writing(path: str) -> Iterator[None]:
    """Turn an error of the system inside the block into one that names this file."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise cannot_write(path, error) from None


def system_error(error: Exception) -> str:
    """Give the cause of an error, in words that can stand inside a sentence.

    The common causes are worded here, since Python has them in English alone.
    """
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
    translated = causes.get(getattr(error, "errno", 0))
    cause = translated or getattr(error, "strerror", None) or str(error)
    return cause[:1].lower() + cause[1:]
