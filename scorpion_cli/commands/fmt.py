"""The command `fmt`, which rewrites files in the written form: the layout that Scorpion writes.

Each file is read only once, since it may be a pipe. Its bytes go to one temporary file, called
`old`, and its written form to another, called `new`.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

from notation import Record, ScorpionError
from notation.exceptions import bad_call, bad_file
from notation.language import _
from notation.limits import MAX_GAME_BYTES
from notation.reading.decoding import decoded
from notation.writing.records import FileWriter
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import Source
from scorpion_cli.commands import options
from scorpion_cli.console.game_flow import Flow
from scorpion_cli.console.output import Status, notice, report, write
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.failures import writing
from scorpion_cli.storage.files import claim
from scorpion_cli.storage.replacing import replace_file
from scorpion_cli.storage.streams import is_stream


@options.command(
    _("Rewrite files in the written form."),
    _("Every comment and header value is kept. A file with any bad game is left as it is."),
    example="scorpion fmt --check games/",
)
def fmt(
    reading: options.AsStated,
    paths: options.Paths = None,
    check: bool = options.flag(_("Change nothing; end with 1 if a file would change."), "--check"),
    diff: bool = options.flag(_("As --check, and show the changes."), "--diff"),
) -> Status:
    from tempfile import TemporaryFile

    reading = reading._replace(patiently=False, drops_stale_reviews=False)
    flow = Flow(Inputs(paths or [], reading))
    for source in flow.inputs.sources():
        try:
            if isinstance(source, ScorpionError):
                raise source
            with writing(source.name or ""), TemporaryFile() as old, TemporaryFile() as new:
                if _read(flow, source, old, new):
                    flow.add_status(_format(source, old, new, check or diff, diff))
        except ScorpionError as error:
            flow.add_status(report(error))
    return flow.status


def _read(flow: Flow, source: Source, old: IO[bytes], new: IO[bytes]) -> bool:
    """Copy the file to `old`, and its written form to `new`. Say whether every game was good."""
    writer = FileWriter()
    errors_before = flow.errors

    def copied() -> Iterator[bytes]:
        for chunk in source.chunks():
            old.write(chunk)
            yield chunk

    def written(record: Record) -> bytes:
        return writer.add(Game.from_record(record).stated_record()).encode()

    new.writelines(flow.results_of(flow.inputs.games_of(source, copied()), written))
    return flow.errors == errors_before


def _format(source: Source, old: IO[bytes], new: IO[bytes], check: bool, diff: bool) -> Status:
    """Replace the file with its written form, or print that, or only say whether they differ."""
    name = source.name or ""
    # This refuses a game saved by PySolFC, another solitaire program, which needs its own format.
    claim(name, force=True)
    is_in_place = source.is_file(name) and not is_stream(name)
    if is_in_place and _holds_json(old, source.encoding):
        message = _("{file} holds JSON, which fmt would turn into another format", file=name)
        raise bad_call(message, _("to convert it, write a new file: fmt - < {file}", file=name))
    is_tidy = _digest(old) == _digest(new)
    if source.encoding and not is_tidy:
        _refuse_to_garble(source, old, source.encoding)
    if check and not is_tidy:
        if diff:
            before = "".join(decoded(iter(old), source.encoding))
            write("".join(_diff(name, before, new.read().decode())), end="")
        notice(_("{file} is not in the written form", file=name))
        return Status.REFUSED
    if not (check or is_in_place):
        while lines := new.readlines(1 << 16):
            write(b"".join(lines).decode(), end="")
    elif not is_tidy:
        replace_file(name, new, source.seen)
    return Status.DONE


def _holds_json(file: IO[bytes], encoding: str | None) -> bool:
    """Whether the file starts with a JSON object. The file is left at its start."""
    file.seek(0)
    start = file.read(MAX_GAME_BYTES)
    file.seek(0)
    text = "".join(decoded(iter([start]), encoding)).lstrip()
    with suppress(ValueError, RecursionError):
        first_value, _end = json.JSONDecoder().raw_decode(text)
        return isinstance(first_value, dict)
    return False


def _refuse_to_garble(source: Source, file: IO[bytes], encoding: str) -> None:
    """Refuse a file that is UTF-8 already, and that the encoding would read as other letters.

    One `--encoding` covers a whole folder, in which some files may have been converted.
    """
    content = file.read()
    file.seek(0)
    try:
        as_utf8 = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return
    if as_utf8.isascii() or as_utf8 == "".join(decoded(iter([content]), encoding)):
        return
    message = _(
        "this file is UTF-8 already, and reading it as {encoding} would garble it",
        encoding=encoding,
    )
    advice = _("leave out --encoding; if it really is not UTF-8, convert it with export")
    raise bad_file(message, advice).at(file=source.name)


def _digest(file: Any) -> bytes:
    """Give a checksum of the whole file, and leave the file at its start."""
    from hashlib import file_digest

    file.seek(0)
    digest = file_digest(file, "sha256").digest()
    file.seek(0)
    return digest


def _diff(name: str, before: str, after: str) -> Iterator[str]:
    from difflib import unified_diff
    from io import StringIO

    # `splitlines` would also cut a line at a form feed, and at other characters that end no line.
    old_lines = StringIO(before).readlines()
    new_lines = StringIO(after).readlines()
    for line in unified_diff(old_lines, new_lines, name, name):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
