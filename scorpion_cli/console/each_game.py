"""What the commands over games have in common."""

from collections.abc import Callable, Iterable

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from scorpion_cli.console.output import Status, report, warn, write
from scorpion_cli.console.sources import STDIN, Source
from scorpion_cli.storage.files import refuse_to_overwrite, write_file
from scorpion_cli.storage.streams import is_stream


def for_each_game(source: Source, as_json: bool, handle: Callable[[Record], Status]) -> Status:
    """One bad game is reported, and spoils none of the others."""
    status = Status.DONE
    for item in source.games():
        try:
            if isinstance(item, ScorpionError):
                raise item
            status = status.then(handle(item))
        except ScorpionError as error:
            status = status.then(report(located(error, item), as_json))
    return status


def located(error: ScorpionError, item: Record | ScorpionError) -> ScorpionError:
    """An error with no place of its own is about the game's cards."""
    if isinstance(item, ScorpionError) or error.code != "unknown-cards":
        return error
    origin = item.origin
    return error.at(origin.place_of_key("columns", "rows"), origin.file, origin.game)


def warn_undecided(deal: object) -> None:
    warn(_("deal {seed} is skipped: it is undecided within the budget", seed=deal))


def check_output(output: str | None, force: bool) -> None:
    """Refuse a file that exists before some long work, and not after it."""
    if output and output != STDIN and not force and not is_stream(output):
        refuse_to_overwrite(output)


def deliver(texts: Iterable[str], output: str | None, force: bool) -> None:
    if output is not None and output != STDIN:
        write_file(output, texts, force)
        return
    for text in texts:
        write(text, end="")
