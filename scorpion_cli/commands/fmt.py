from collections.abc import Iterator
from typing import IO, Annotated

import typer

from notation.errors import ScorpionError
from notation.record import Record
from notation.writing import FileWriter
from scorpion_cli.commands import options
from scorpion_cli.engine.game import Game
from scorpion_cli.fronts.each_game import deliver, for_each_game
from scorpion_cli.fronts.output import Status, notice, report
from scorpion_cli.fronts.sources import STDIN, Source, game_files
from scorpion_cli.storage.files import file_error

_BLOCK = 1 << 16


def fmt(
    paths: options.Paths,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; end with 1 if a file would change.")
    ] = False,
    encoding: options.Encoding = None,
) -> Status:
    """Rewrite files in the written form.

    Every comment and header value is kept. A file with any bad game is left as it is.

    Example: scorpion fmt --check games/
    """
    status = Status.DONE
    for path in game_files(paths):
        try:
            if isinstance(path, ScorpionError):
                raise path
            status = status.then(_format_file(Source(path, encoding=encoding), check))
        except ScorpionError as error:
            status = status.then(report(error))
        except OSError as error:
            status = status.then(report(file_error("format", str(path), error)))
    return status


def _format_file(source: Source, check: bool) -> Status:
    from hashlib import sha256
    from tempfile import SpooledTemporaryFile

    as_read, as_written = sha256(), sha256()
    source.on_bytes = as_read.update
    # Nothing may be written until the last game has passed, and a file may be larger than memory.
    with SpooledTemporaryFile(_BLOCK, "w+", encoding="utf-8", newline="") as tidy:
        if status := _format_games(source, tidy):
            return status
        for block in _blocks(tidy):
            as_written.update(block.encode())
        is_tidy = as_read.digest() == as_written.digest()
        if check and not is_tidy:
            notice(f"{source.name} is not in the written form")
            return Status.REFUSED
        if not check and (source.path == STDIN or not is_tidy):
            _refuse_a_guess(source)
            deliver(_blocks(tidy), source.path, force=True)
    return Status.DONE


def _format_games(source: Source, tidy: IO[str]) -> Status:
    writer = FileWriter()

    def add(record: Record) -> Status:
        record.moves = list(Game.from_record(record).moves)
        try:
            tidy.write(writer.add(record))
        except ScorpionError as error:
            raise error.at(None, source.name, record.origin.game) from None
        return Status.DONE

    return for_each_game(source, False, add)


def _blocks(file: IO[str]) -> Iterator[str]:
    file.seek(0)
    return iter(lambda: file.read(_BLOCK), "")


def _refuse_a_guess(source: Source) -> None:
    if source.code_page and source.path != STDIN:
        raise ScorpionError(
            "bad-file",
            "the file is left as it is, since its encoding was only guessed",
            f"if the guess is right, add --encoding {source.code_page}",
        ).at(file=source.name)
