"""Reading a file as a stream of games.

Each stage has its module:

- `decoding` turns bytes into lines.
- `lines` tells what kind each line is.
- `games` finds where each game and each of its parts ends.
- `records` says what those parts mean.

A save of the solitaire program PySolFC is binary, and goes to `pysolfc_save` instead.
"""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import chain
from types import FunctionType
from typing import BinaryIO

from notation.arguments import require_type
from notation.exceptions import ScorpionError
from notation.limits import MAX_GAME_BYTES, long_game
from notation.reading.decoding import check_encoding, read_chunks, read_lines
from notation.reading.games import GameText, cut_games
from notation.reading.records import record_of
from notation.record import Record
from notation.syntax.names import as_name

# A save starts with the text `PySolFC`, which each protocol of pickle writes in its own way.
_SAVE_START = re.compile(
    rb"(?s)(\x80.(\x95.{8})?)?([\x8cU]\x07|X\x07\0\0\0)PySolFC|(V|S')PySolFC'?\np"
)
SAVE_START_BYTES = 24
"""This many bytes are enough to tell a save from a text."""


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
    _check_arguments(source, encoding, on_error)
    with ExitStack() as stack:
        name = None
        if isinstance(source, str | os.PathLike):
            name = os.fspath(source)
            source = stack.enter_context(open(name, "rb"))
        for found in scan_bytes(read_chunks(source), name, encoding):
            if isinstance(found, Record) and found.origin.fault:
                found = found.origin.fault
            if isinstance(found, Record):
                yield found
            elif on_error:
                on_error(found)
            else:
                raise found


def _check_arguments(source: object, encoding: str | None, on_error: object) -> None:
    """Refuse a bad argument. Any callable will do as `on_error`, any binary reader as `source`."""
    if on_error and not callable(on_error):
        require_type("on_error", on_error, FunctionType)
    if encoding is not None:
        require_type("encoding", encoding, str)
        check_encoding(encoding)
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        require_type("source", source, str, os.PathLike, io.BufferedIOBase)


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
    """Give each game of a text or of a PySolFC save, or the error that says why it is not read."""
    start = next(chunks, b"")
    # Most pickles start with this byte, and no UTF-8 text does. So waiting for more bytes cannot
    # block a program that has sent a line on a pipe and awaits the answer.
    if start.startswith(b"\x80"):
        start = _read_at_least(SAVE_START_BYTES, start, chunks)
    if is_pysolfc_save(start):
        yield _save_or_error(start, chunks, file)
        return
    for game in cut_games(read_lines(chain([start], chunks), encoding)):
        yield _record_or_error(game, file)


def has_version_key(file: BinaryIO) -> bool:
    """Whether a YAML file has the top-level key `scorpion`. Its other text need not be UTF-8."""
    for game in cut_games(read_lines(read_chunks(file), "latin-1")):
        # An indented key after the first header is nested in another program's value.
        keys = [field.key_line for field in game.fields]
        names = [key.name for key in keys if game.number == 1 or not key.indent]
        if game.braces:
            with suppress(ScorpionError):
                names += map(as_name, game.braces.read([]))
        if "scorpion" in names:
            return True
    return False


def _record_or_error(game: GameText, file: str | None) -> Record | ScorpionError:
    try:
        return record_of(game, file)
    except ScorpionError as error:
        return error.at(None, file, game.number)


def _save_or_error(start: bytes, rest: Iterator[bytes], file: str | None) -> Record | ScorpionError:
    from notation.reading.pysolfc_save import read_save

    try:
        data = _read_at_least(MAX_GAME_BYTES + 1, start, rest)
        if len(data) > MAX_GAME_BYTES:
            raise long_game()
        return read_save(data, file)
    except ScorpionError as error:
        return error.at(None, file, 1)


def _read_at_least(count: int, data: bytes, chunks: Iterator[bytes]) -> bytes:
    """Add chunks to the data until it has `count` bytes, or there are no more."""
    while len(data) < count:
        chunk = next(chunks, b"")
        if not chunk:
            break
        data += chunk
    return data
