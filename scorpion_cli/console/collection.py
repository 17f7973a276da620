"""Every game in some files and folders, played through, or why it could not be."""

from collections.abc import Callable, Container, Iterable, Iterator

from notation.errors import ScorpionError
from notation.language import ngettext
from scorpion_cli.console.output import Status, notice, report, status_of, write_object
from scorpion_cli.console.sources import Source
from scorpion_cli.engine.game import Game
from scorpion_cli.render.json_lines import error_object
from scorpion_cli.storage.folders import game_files

Found = tuple[Source | None, int | None, Game | ScorpionError]  # with its number in its file


def every_game(
    paths: Iterable[str], source_of: Callable[[str], Source], numbers: Container[int] | None = None
) -> Iterator[Found]:
    """With `numbers`, only the games that have these in their files."""
    for path in game_files(paths, notice):
        source = None
        try:
            if isinstance(path, ScorpionError):
                raise path
            source = source_of(path)
            for number, item in enumerate(source.games(), 1):
                if numbers is not None and number not in numbers:
                    continue
                try:
                    outcome = item if isinstance(item, ScorpionError) else Game.from_record(item)
                except ScorpionError as error:
                    outcome = error
                yield source, number, outcome
        except ScorpionError as error:
            yield source, None, error


def games_read(count: int) -> str:
    return ngettext("{count} game", "{count} games", count)


def report_bad_game(found: Found, error: ScorpionError, as_json: bool) -> Status:
    source, number = found[:2]
    if as_json:
        file = source.name if source else None
        write_object({"file": file, "game": number, "valid": False, **error_object(error)})
        return status_of(error)
    return report(error)
