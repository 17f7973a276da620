"""The one reader: from a file to its games, as a stream."""

import io
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from types import FunctionType
from typing import BinaryIO

from notation.errors import Place, ScorpionError, require_type
from notation.language import _
from notation.limits import MAX_GAME_BYTES, long_game
from notation.reading.decoding import read_chunks, read_lines
from notation.reading.game_splitter import GameSplitter
from notation.record import Record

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
    with ExitStack() as stack:
        name = None
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            source = stack.enter_context(open(name, "rb"))
        elif isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
            require_type("source", source, str, os.PathLike, io.BufferedIOBase)

        def warn(code_page: str) -> None:
            message = _("{file} is read as {encoding}", file=name or "<stream>", encoding=code_page)
            warnings.warn(message, UnicodeWarning, 2)

        for item in scan_bytes(read_chunks(source), name, encoding, warn):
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
    chunks: Iterator[bytes], file: str | None, encoding: str | None, on_guess: Callable[[str], None]
) -> Iterator[Record | ScorpionError]:
    """As `scan`, for the bytes of a text or of a PySolFC save."""
    data = next(chunks, b"")
    while data.startswith(b"\x80") and len(data) < SAVE_START_BYTES and (more := next(chunks, b"")):
        data += more
    if not is_pysolfc_save(data):
        yield from scan(read_lines(chain([data], chunks), encoding, on_guess), file)
        return
    from notation.reading.pysolfc.save import read_save

    while len(data) <= MAX_GAME_BYTES and (more := next(chunks, b"")):
        data += more
    try:
        if len(data) > MAX_GAME_BYTES:
            raise long_game()
        yield read_save(data, file)
    except ScorpionError as error:
        yield error.at(None, file, 1)


def scan(batches: Iterable[list[str]], file: str | None) -> Iterator[Record | ScorpionError]:
    """Each game, or why it cannot be read.

    A game with an unreadable move is still a Record: it stops there, with `origin.fault` set.
    """
    splitter = GameSplitter(file)
    try:
        for lines in batches:
            yield from splitter.feed(lines)
    except ScorpionError as error:  # the bytes are no text, so no further game can be found
        yield error.at(Place(splitter.number + 1), file, splitter.draft.origin.game)
    else:
        yield from splitter.close()
