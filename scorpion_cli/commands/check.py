"""`validate` and `fmt`, which check files of games, and tidy them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from notation import Record, Result, ScorpionError, Variation
from notation.errors import bad_file
from notation.language import _, grouped, ngettext
from notation.moves import UNREADABLE
from notation.reading.decoding import decoded
from notation.writing.records import FileWriter
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import Source
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status, notice, report, write, write_object
from scorpion_cli.console.progress import games_read
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.storage.files import claim, is_stream, replace_file, writing


@options.command(
    _("Check every game in files and folders, and report each bad one."),
    example="scorpion validate games/ more.sco",
)
def validate(
    inputs: options.Games,
    as_json: options.AsJson = False,
    quiet: bool = options.flag(_("Print only the errors."), "--quiet", "-q"),
) -> Status:
    flow = Flow(inputs, as_json)

    def check(record: Record) -> Result:
        try:
            game = Game.from_record(record)
        except ScorpionError as error:
            error.others = other_errors(record, error)
            raise
        if as_json and not quiet:
            facts = {"valid": True, "status": game.status, "moves_made": game.moves_made}
            write_object({"file": record.origin.file, "game": record.origin.game, **facts})
        return game.status

    results = Counter(flow.results(check))
    if not (as_json or quiet):
        summary = _(
            "{games}: {won} won, {lost} lost, {playing} playing; {errors}",
            games=games_read(flow.games),
            won=grouped(results[Result.WON]),
            lost=grouped(results[Result.LOST]),
            playing=grouped(results[Result.PLAYING]),
            errors=ngettext("{count} error", "{count} errors", flow.errors),
        )
        write(summary)
    return flow.status


def other_errors(record: Record, first: ScorpionError) -> list[ScorpionError]:
    """All unreadable text, the first illegal move of each line, and a wrong result."""
    origin = record.origin
    if origin.is_save:  # it has one line
        return []
    main = origin.whole or Variation(record.moves, {}, [], record.variations, origin.moves)
    errors = [*origin.faults]
    with suppress(ScorpionError):  # a layout that is refused is the first error
        errors += _illegal_moves(main, Game(record).start)
    if not origin.faults:  # or else a part of the main line may not have been read
        try:
            Game.from_record(replace(record, variations={}))
        except ScorpionError as error:
            errors.append(error)
    by_place = {error.place: error.at(None, origin.file, origin.game) for error in errors}
    by_place.pop(first.place, None)
    return sorted(by_place.values(), key=lambda e: (e.code == "wrong-result", e.place or ()))


def _illegal_moves(line: Variation, position: Position) -> Iterator[ScorpionError]:
    for index, move in enumerate(line.moves):
        if move is UNREADABLE:  # it may be no move at all, so its variations have no sure start
            return
        for variation in line.variations.get(index, ()):
            yield from _illegal_moves(variation, position)
        try:
            position = position.play(move).position
        except ScorpionError as error:
            yield error.at(line.place_of(index))
            return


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

    flow = Flow(Inputs(paths or [], reading._replace(patiently=False)))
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
    """Copy the file to `old`, and its written form to `new`. False if it has a bad game."""
    writer, errors = FileWriter(), flow.errors

    def copied() -> Iterator[bytes]:
        for chunk in source.chunks():
            old.write(chunk)
            yield chunk

    def written(record: Record) -> bytes:
        return writer.add(Game.from_record(record).stated_record()).encode()

    new.writelines(flow.results_of(flow.inputs.games_of(source, copied()), written))
    return flow.errors == errors


def _format(source: Source, old: IO[bytes], new: IO[bytes], check: bool, diff: bool) -> Status:
    name = source.name or ""
    claim(name, force=True)
    is_tidy = _digest(old) == _digest(new)
    if source.encoding and not is_tidy and _reads_otherwise_as_utf8(old, source.encoding):
        message = _(
            "this file is UTF-8 already, and reading it as {encoding} would garble it",
            encoding=source.encoding,
        )
        advice = _("leave out --encoding; if it really is not UTF-8, convert it with export")
        raise bad_file(message, advice).at(file=source.name)
    if check and not is_tidy:
        if diff:
            before = "".join(decoded(iter(old), source.encoding))
            write("".join(_diff(name, before, new.read().decode())), end="")
        notice(_("{file} is not in the written form", file=name))
        return Status.REFUSED
    if not check and (is_stream(name) or not source.is_file(name)):
        while lines := new.readlines(1 << 16):
            write(b"".join(lines).decode(), end="")
    elif not is_tidy:
        replace_file(name, new, source.seen)
    return Status.DONE


def _reads_otherwise_as_utf8(file: IO[bytes], encoding: str) -> bool:
    """One `--encoding` covers a whole folder, in which some files may have been converted."""
    content = file.read()
    file.seek(0)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return False
    return not text.isascii() and text != "".join(decoded(iter([content]), encoding))


def _digest(file: Any) -> bytes:
    """The file is left at its start."""
    from hashlib import file_digest

    file.seek(0)
    digest = file_digest(file, "sha256").digest()
    file.seek(0)
    return digest


def _diff(name: str, before: str, after: str) -> Iterator[str]:
    from difflib import unified_diff
    from io import StringIO

    for line in unified_diff([*StringIO(before)], [*StringIO(after)], name, name):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
