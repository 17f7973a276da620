from contextlib import closing
from hashlib import sha256

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.syntax.scalars import Quoting
from notation.writing.records import FileWriter
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import Source
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status, notice, report, write
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.errors import writing
from scorpion_cli.storage.files import put_file, refuse_a_pysolfc_save
from scorpion_cli.storage.outputs import Spool
from scorpion_cli.storage.streams import is_stream


@command(
    _("Rewrite files in the written form."),
    _("Every comment and header value is kept. A file with any bad game is left as it is."),
    example="scorpion fmt --check games/",
)
def fmt(
    reading: options.AsStated,
    paths: options.Paths = None,
    check: bool = options.flag(_("Change nothing; end with 1 if a file would change."), "--check"),
) -> Status:
    flow = Flow(Inputs(paths or [], reading._replace(patiently=False), is_rewriting=True))
    for source in flow.inputs.sources():
        try:
            if isinstance(source, ScorpionError):
                raise source
            with writing(source.name or ""), closing(Spool()) as tidy:
                _format_file(flow, source, tidy, check)
        except ScorpionError as error:
            flow.add_status(report(error))
    return flow.status


def _format_file(flow: Flow, source: Source, tidy: Spool, check: bool) -> None:
    """The new text waits in `tidy` until the last game has passed."""
    # `--check` also passes a file with the fewer quotes that stored files have.
    writer, old_writer = FileWriter(), FileWriter(Quoting(is_careful=False))
    as_read, as_once_written = sha256(), sha256()
    source.on_bytes, errors, name = as_read.update, flow.errors, source.name or ""

    def written(record: Record) -> str:
        record = Game.from_record(record).stated_record()
        if check:
            as_once_written.update(old_writer.add(record).encode())
        return writer.add(record)

    for game in flow.results_of(flow.inputs.games_of(source), written):
        tidy.add(game)
    if flow.errors > errors:
        return
    refuse_a_pysolfc_save(name)
    is_tidy = as_read.digest() == tidy.hash.digest()
    if check:
        if not is_tidy and as_read.digest() != as_once_written.digest():
            notice(_("{file} is not in the written form", file=name))
            flow.add_status(Status.REFUSED)
    elif is_stream(name) or not source.is_file(name):
        for block in tidy.blocks():
            write(block, end="")
    elif not is_tidy:
        source.guard(name)
        put_file(name, map(str.encode, tidy.blocks()), source.seen)
