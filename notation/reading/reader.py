"""The one reader: from a file to its games, as a stream.

Its stages are bytes to lines (`decoding`), what each line is (`lines`), where a game and its parts
end (`games`), and what those parts mean (`records`).
"""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from types import FunctionType
from typing import BinaryIO

from notation.errors import MAX_GAME_BYTES, ScorpionError, long_game, require_type
from notation.reading.decoding import check_encoding, read_chunks, read_lines
from notation.reading.games import cut_games
from notation.reading.records import record_of
from notation.record import Record
from notation.syntax.spelling import as_name

# The text `PySolFC`, in each protocol of pickle.
_SAVE_START = re.compile(
    rb"(?s)(\x80.(\x95.{8})?)?([\x8cU]\x07|X\x07\0\0\0)PySolFC|(V|S')PySolFC'?\np"
)
SAVE_START_BYTES = 24


def read_games(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    encoding: str | None = None,
    on_error: Callable[[ScorpionError], None] | None = None,
) -> Iterator[Record]:
    """Read the games of a file, or of a binary stream, one at a time. It may be a PySolFC save.

    A bad game raises `ScorpionError`, unless `on_error` takes the error and reading goes on. A file
    that cannot be opened raises `OSError`. Whether the moves are legal is not checked here.
    """
    if on_error and not callable(on_error):
        require_type("on_error", on_error, FunctionType)
    if encoding is not None:
        require_type("encoding", encoding, str)
        check_encoding(encoding)
    with ExitStack() as stack:
        name = None
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            source = stack.enter_context(open(name, "rb"))
        elif isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
            require_type("source", source, str, os.PathLike, io.BufferedIOBase)

        for item in scan_bytes(read_chunks(source), name, encoding):
            found = item if isinstance(item, ScorpionError) else item.origin.fault or item
            if isinstance(found, Record):
                yield found
            elif on_error:
                on_error(found)
            else:
                raise found


def parse_games(text: str) -> Iterator[Record]:
    """Read the games in a string, one at a time. A bad one raises `ScorpionError`.

    >>> [(game.seed, game.moves) for game in parse_games("seed: 42\\n---\\n2♦ to 7")]
    [(42, [<Move 2d-7>])]
    """
    require_type("text", text, str)
    return read_games(io.BytesIO(text.encode(errors="replace")), encoding="utf-8")


def is_pysolfc_save(start: bytes) -> bool:
    return bool(_SAVE_START.match(start))


def scan_bytes(
    chunks: Iterator[bytes], file: str | None, encoding: str | None
) -> Iterator[Record | ScorpionError]:
    """Each game of a text or of a PySolFC save, or why it cannot be read."""
    data = next(chunks, b"")
    while data.startswith(b"\x80") and len(data) < SAVE_START_BYTES and (more := next(chunks, b"")):
        data += more
    if is_pysolfc_save(data):
        yield _attempt(partial(_read_save, data, chunks, file), file, 1)
        return
    for game in cut_games(read_lines(chain([data], chunks), encoding)):
        yield _attempt(partial(record_of, game, file), file, game.number)


def has_version_key(file: BinaryIO) -> bool:
    """Whether YAML has the top-level key `scorpion`, in whatever encoding its other text is."""
    for game in cut_games(read_lines(read_chunks(file), "latin-1")):
        names = [each.head.name for each in game.fields if game.number == 1 or not each.head.indent]
        with suppress(ScorpionError):
            names += map(as_name, game.braces.read([])) if game.braces else ()
        if "scorpion" in names:
            return True
    return False


def _attempt(read: Callable[[], Record], file: str | None, game: int) -> Record | ScorpionError:
    try:
        return read()
    except ScorpionError as error:
        return error.at(None, file, game)


def _read_save(data: bytes, rest: Iterator[bytes], file: str | None) -> Record:
    from notation.reading.pysolfc_save import read_save

    while len(data) <= MAX_GAME_BYTES and (more := next(rest, b"")):
        data += more
    if len(data) > MAX_GAME_BYTES:
        raise long_game()
    return read_save(data, file)
