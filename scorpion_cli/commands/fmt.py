from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.syntax.scalars import Quoting
from notation.writing import FileWriter
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import deliver, for_each_game
from scorpion_cli.console.output import Status, notice, report
from scorpion_cli.console.sources import Source
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.errors import cannot_write
from scorpion_cli.storage.files import put_file
from scorpion_cli.storage.folders import game_files
from scorpion_cli.storage.spool import Spool


@options.described(
    _("Rewrite files in the written form."),
    _("Every comment and header value is kept. A file with any bad game is left as it is."),
    example="scorpion fmt --check games/",
)
def fmt(
    paths: options.Paths,
    check: Annotated[
        bool, typer.Option("--check", help=_("Change nothing; end with 1 if a file would change."))
    ] = False,
    encoding: options.Encoding = None,
) -> Status:
    status = Status.DONE
    for path in game_files(paths, notice):
        try:
            if isinstance(path, ScorpionError):
                raise path
            status = status.then(
                _format_file(Source(path, encoding=encoding, patiently=False), check)
            )
        except ScorpionError as error:
            status = status.then(report(error))
        except OSError as error:
            status = status.then(report(cannot_write(str(path), error)))
    return status


def _format_file(source: Source, check: bool) -> Status:
    as_read, as_first_written = sha256(), sha256()
    source.on_bytes = as_read.update
    # Nothing may be written until the last game has passed.
    with closing(Spool()) as tidy:
        if status := _format_games(source, tidy, as_first_written.update if check else None):
            return status
        is_tidy = as_read.digest() == tidy.hash.digest()
        if check and not is_tidy and as_read.digest() != as_first_written.digest():
            notice(_("{file} is not in the written form", file=source.name))
            return Status.REFUSED
        if check:
            return Status.DONE
        if not source.is_file(source.name):
            deliver(tidy.blocks(), None, force=False)
        elif not is_tidy:
            source.guard(source.path)
            put_file(source.name, (block.encode() for block in tidy.blocks()), source.seen)
    return Status.DONE


def _format_games(
    source: Source, tidy: Spool, first_form: Callable[[bytes], None] | None
) -> Status:
    """`first_form` is shown the games with the fewer quotes that format 1 began with."""
    writer, first_writer = FileWriter(), FileWriter(Quoting(is_careful=False))

    def add(record: Record) -> Status:
        record = Game.from_record(record).stated_record()
        try:
            tidy.add(writer.add(record))
            if first_form:
                first_form(first_writer.add(record).encode())
        except ScorpionError as error:
            raise error.at(None, source.name, record.origin.game) from None
        return Status.DONE

    return for_each_game(source, False, add)
