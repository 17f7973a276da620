"""Why a file could not be read or written."""

from collections.abc import Iterator
from contextlib import contextmanager

from notation.errors import ScorpionError, bad_call
from notation.language import _


class ChangedError(ScorpionError):
    """Someone else has written the file since it was read."""

    def __init__(self, path: str) -> None:
        message = _("{file} was changed by another program, and is left as it is", file=path)
        super().__init__("bad-call", message)


def cannot_read(path: str, error: OSError | ValueError) -> ScorpionError:
    return bad_call(_("cannot read {file}: {cause}", file=path, cause=_cause(error)))


def cannot_write(path: str, error: OSError | ValueError, help: str | None = None) -> ScorpionError:
    return bad_call(_("cannot write {file}: {cause}", file=path, cause=_cause(error)), help)


@contextmanager
def writing(path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise cannot_write(path, error) from None


def _cause(error: OSError | ValueError) -> str:
    cause = getattr(error, "strerror", None) or str(error)
    return cause[:1].lower() + cause[1:]
