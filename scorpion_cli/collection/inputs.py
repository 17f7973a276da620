"""Reading the games that a command's PATH arguments name, each with its file and number.

A PATH is a file, a folder, `-` for standard input, a whole position written on one line, or `@2`
for the saved game before the latest. Each becomes a `Source`, which games are read from, and a
folder becomes one for each file under it. An error is yielded in the place of what could not be
read, and not raised, so that the other games are still read.
"""

import os
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from notation import Record, ScorpionError
from notation.deals import Seed
from notation.exceptions import bad_call
from notation.language import _, ngettext
from notation.reading.reader import has_version_key
from scorpion_cli.collection.numbers import Numbers
from scorpion_cli.collection.source import STDIN, Reading, Source
from scorpion_cli.storage.finding import YAML_EXTENSIONS, files_under
from scorpion_cli.storage.stamps import identity

_SAVED_GAME = re.compile("@([0-9]{1,9})")


class Found(NamedTuple):
    """A game, or why it cannot be read. An error of a whole file or folder has no number."""

    source: Source | None
    number: int | None
    game: Record | ScorpionError


@dataclass
class Inputs:
    """The games that a command was asked to read."""

    paths: Sequence[str]
    reading: Reading
    """The options for reading, such as the encoding, and where notices go."""
    numbers: Numbers | None = None
    """Which games of each file are wanted. None stands for all of them."""
    seed: Seed | None = None
    """A deal number, which is read in the place of any path."""
    output: str | None = None
    """The file that the command writes. It is not read, even if it lies in one of the folders."""
    is_picking: bool = False
    """Whether the command filters games, so that a number beyond the last game is no error."""

    @property
    def may_be_several_files(self) -> bool:
        return len(self.paths) > 1 or any(map(_is_folder, self.paths))

    def named_source(self, file: str) -> Source | None:
        """Give the source that is this file, unless the file is only found through a folder."""
        for source in self._named_sources():
            if isinstance(source, Source) and source.is_file(file):
                return source
        return None

    def refuse_a_missing_path(self) -> None:
        """Raise if a path is missing. Call it first, lest a typo get an output file overwritten."""
        for source in self._named_sources():
            if isinstance(source, ScorpionError):
                raise source
            # Standard input and a position on one line have names that differ from their paths.
            is_a_file_name = source.path == source.name
            if is_a_file_name and not os.path.exists(source.name or ""):
                # The attempt to read the file raises the error that says why it cannot be read.
                next(source.games())

    def refuse_paths_beside(self, seeds: object) -> None:
        if self.paths and seeds is not None:
            raise bad_call(_("name either deal numbers or files, not both"))

    def sources(self) -> Iterator[Source | ScorpionError]:
        self.refuse_paths_beside(self.seed)
        if self.seed is not None:
            return iter([Source(None, self.reading, self.seed)])
        if not self.paths:
            raise bad_call(_("name a file, or - for standard input"))
        return self._sources()

    def games(self) -> Iterator[Found]:
        most_in_a_file = 0
        for source in self.sources():
            if isinstance(source, ScorpionError):
                yield Found(None, None, source)
                continue
            count = yield from self.games_of(source)
            most_in_a_file = max(most_in_a_file, count)
        if self.numbers and most_in_a_file and not self.is_picking:
            _refuse_numbers_beyond(most_in_a_file, self.numbers.spans)

    def games_of(
        self, source: Source, chunks: Iterator[bytes] | None = None
    ) -> Generator[Found, None, int]:
        """Yield the wanted games of one source, and return how many were read, wanted or not."""
        wanted = self.numbers
        number = 0
        try:
            for number, game in enumerate(source.games(chunks), 1):
                if wanted is not None and number not in wanted:
                    continue
                if isinstance(game, Record):
                    game = source.as_asked(game)
                yield Found(source, number, game)
                if wanted is not None and number == wanted.highest:
                    break
        except ScorpionError as error:
            yield Found(source, None, error)
        return number

    def one_game(self) -> tuple[Source, Record]:
        """Give the game of a command that works on one. A second is read only to refuse it."""
        sources = []
        records = []
        for found in islice(self.games(), 2):
            # An error in the second game is raised too. Most often that is no game at all, but a
            # stray header line under the moves of the first.
            if isinstance(found.game, ScorpionError):
                raise found.game
            sources.append(found.source or Source(None, self.reading))
            records.append(found.game)
        if len(records) == 1:
            return sources[0], records[0]
        if sources[0] is not sources[1]:
            raise bad_call(_("this takes one game, and there are several files"))
        message = _("{file} holds several games", file=sources[0].name)
        raise bad_call(message, _("pick one with --game, where 1 is the first"))

    def file_identities(self) -> set[tuple[int, int]]:
        """Give the device and inode of every file that is named, or lies under a named folder."""
        sources = replace(self._quietly(), output=None)._sources()
        return {each.identity for each in sources if isinstance(each, Source) and each.identity}

    def finds_under_a_folder(self, file: str) -> bool:
        """Whether a folder among the paths gives this file as an input."""
        folders = replace(self, paths=list(filter(_is_folder, self.paths)))
        return identity(file) in folders.file_identities()

    def _quietly(self) -> "Inputs":
        return replace(self, reading=self.reading.quietly())

    def _named_sources(self) -> Iterator[Source | ScorpionError]:
        """Give a source for each path as it stands, with no look into folders and no notice."""
        return map(self._quietly()._source_for, self.paths)

    def _sources(self) -> Iterator[Source | ScorpionError]:
        passed_over = 0
        for path in self.paths:
            if _is_folder(path):
                passed_over += yield from self._sources_under(path)
            else:
                yield self._source_for(path)
        if passed_over:
            message = ngettext(
                "{count} YAML file with no key scorpion is passed over; name it to read it",
                "{count} YAML files with no key scorpion are passed over; name them to read them",
                passed_over,
            )
            self.reading.notice(message)

    def _sources_under(self, folder: str) -> Generator[Source | ScorpionError, None, int]:
        """Yield a folder's files of games, and return how many YAML files were passed over."""
        passed_over = 0
        holds_games = False
        for found in files_under(folder, self.reading.notice):
            if isinstance(found, ScorpionError):
                holds_games = True
                yield found
            elif self._is_output(found):
                continue
            elif found.lower().endswith(YAML_EXTENSIONS) and _is_other_yaml(found):
                passed_over += 1
            else:
                holds_games = True
                yield Source(found, self.reading)
        if not holds_games:
            yield bad_call(_("{folder} holds no file of games", folder=folder))
        return passed_over

    def _is_output(self, file: str) -> bool:
        output = identity(self.output) if self.output else None
        return output is not None and output == identity(file)

    def _source_for(self, path: str) -> Source | ScorpionError:
        match = _SAVED_GAME.fullmatch(path)
        if match and not os.path.lexists(path):
            from scorpion_cli.storage.saved import numbered_game

            try:
                path = numbered_game(int(match[1]), self.reading.warn)
            except ScorpionError as error:
                return error
        return Source(path, self.reading)


def _refuse_numbers_beyond(count: int, spans: Sequence[range]) -> None:
    for span in spans:
        if span.start > count:
            message = ngettext(
                "there is no game {number}: the source has {count} game",
                "there is no game {number}: the source has {count} games",
                count,
                number=span.start,
            )
            raise bad_call(message)


def _is_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path)


def _is_other_yaml(path: str) -> bool:
    """Whether a YAML file is another program's, since it lacks the key `scorpion`.

    A file that cannot be opened gives False, so that the attempt to read it reports the error.
    """
    with suppress(OSError), open(path, "rb") as file:
        return not has_version_key(file)
    return False
