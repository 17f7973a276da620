"""The one reader: from a file to its games, as a stream."""

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from types import FunctionType
from typing import BinaryIO

from notation.errors import Place, ScorpionError, require_type
from notation.language import _
from notation.reading.decoding import read_chunks, read_lines
from notation.reading.game_splitter import GameSplitter
from notation.record import Record


def read_games(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    encoding: str | None = None,
    on_error: Callable[[ScorpionError], None] | None = None,
) -> Iterator[Record]:
    """Read the games of a file, or of a binary stream, one at a time.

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

        for item in scan(read_lines(read_chunks(source), encoding, warn), name):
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
