"""Why a file could not be read or written."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from notation.errors import ScorpionError, bad_call
from notation.language import _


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
