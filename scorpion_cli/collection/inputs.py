"""The one way in: from a command's PATHs to its games, each with its file and number."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import NamedTuple, Self

from notation import Record, ScorpionError
from notation.deals import Seed, read_seed
from notation.errors import bad_call, quoted
from notation.language import _, ngettext
from notation.reading.reader import has_version_key
from scorpion_cli.collection.source import STDIN, Reading, Source
from scorpion_cli.storage.files import identity
from scorpion_cli.storage.folders import YAML_EXTENSIONS, files_under

# `1-100` and `1..2,000` are not meant as the deal numbers that they would be read as.
_UNCLEAR = re.compile(r"(?:^|,)[^.,]*[^\w\s#.,][^.,]*(?:,|$)|,0[0-9][0-9]\b")
_SAVED_GAME = re.compile("@([0-9]{1,9})")


@dataclass(frozen=True)
class Numbers:
    """A list of games or deals by their numbers: `3,10..20`."""

    spans: tuple[range, ...]

    @classmethod
    def read(cls, text: str, least: int = 0) -> Self:
        spans = []
        for part in text.split(","):
            try:
                first, *last = (int(read_seed(end)) for end in part.split("..", 1))
            except (ScorpionError, ValueError):
                first, last = -1, []
            spans.append(range(first, (last or [first])[0] + 1))
        if all(span and span.start >= least for span in spans) and not _UNCLEAR.search(text):
            return cls(tuple(spans))
        raise bad_call(_("{text} is not a list of numbers, such as 3,10..20", text=quoted(text)))

    def __contains__(self, number: object) -> bool:
        return any(number in span for span in self.spans)

    def __iter__(self) -> Iterator[int]:
        return chain(*self.spans)

    def each_once(self) -> Self:
        """In the same order, less the numbers that came before."""
        cuts = sorted({end for span in self.spans for end in (span.start, span.stop)})
        within = (cuts[bisect_left(cuts, s.start) : bisect_right(cuts, s.stop)] for s in self.spans)
        pieces = dict.fromkeys(range(*ends) for each in within for ends in pairwise(each))
        return type(self)(tuple(pieces))

    @property
    def count(self) -> int:
        return sum(span.stop - span.start for span in self.spans)  # `len` stops at 2**63

    @property
    def highest(self) -> int:
        return max(span.stop for span in self.spans) - 1


class Found(NamedTuple):
    """A game, or why it cannot be read. A fault of a whole file or folder has no number."""

    source: Source | None
    number: int | None
    game: Record | ScorpionError


@dataclass
class Inputs:
    paths: Sequence[str]
    reading: Reading
    numbers: Numbers | None = None  # which games of each file
    seed: Seed | None = None  # in the place of any path
    output: str | None = None
    """A new file of this run, which is not read though it may come to lie under a folder."""
    is_picking: bool = False  # whether leaving games out is what the command is for

    @property
    def may_be_several_files(self) -> bool:
        return len(self.paths) > 1 or any(map(_is_folder, self.paths))

    def named_source(self, file: str) -> Source | None:
        """The source that is this file, unless it is only found through a folder."""
        named = map(self._quietly()._named, self.paths)
        return next((s for s in named if isinstance(s, Source) and s.is_file(file)), None)

    def refuse_a_missing_path(self) -> None:
        """Before an earlier output is replaced: a mistyped name must not cost the games in it."""
        for source in map(self._quietly()._named, self.paths):
            if isinstance(source, ScorpionError):
                raise source
            if source.path == source.name and not os.path.exists(source.name or ""):
                next(source.games())  # which says why it cannot be read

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
        most = 0  # games in any one file
        for source in self.sources():
            if isinstance(source, ScorpionError):
                yield Found(None, None, source)
                continue
            most = max(most, (yield from self.games_of(source)))
        for span in self.numbers.spans if self.numbers and most and not self.is_picking else ():
            if span.start > most:
                message = ngettext(
                    "there is no game {number}: the source has {count} game",
                    "there is no game {number}: the source has {count} games",
                    most,
                    number=span.start,
                )
                raise bad_call(message)

    def games_of(
        self, source: Source, chunks: Iterator[bytes] | None = None
    ) -> Generator[Found, None, int]:
        """Gives how many games were read, wanted or not."""
        numbers, number = self.numbers, 0
        try:
            for number, game in enumerate(source.games(chunks), 1):
                if numbers is None or number in numbers:
                    game = source.as_asked(game) if isinstance(game, Record) else game
                    yield Found(source, number, game)
                    if numbers and number == numbers.highest:
                        break
        except ScorpionError as error:
            yield Found(source, None, error)
        return number

    def one_game(self) -> tuple[Source, Record]:
        """For a command that works on one. A second is read only to refuse it."""
        games = []
        for source, _number, game in islice(self.games(), 2):
            # A fault of the second is most often a stray key under the moves of the first.
            if isinstance(game, ScorpionError):
                raise game
            games.append((source or Source(None, self.reading), game))
        if len(games) == 1:
            return games[0]
        if games[0][0] is not games[1][0]:
            raise bad_call(_("this takes one game, and there are several files"))
        message = _("{file} holds several games", file=games[0][0].name)
        raise bad_call(message, _("pick one with --game, where 1 is the first"))

    def file_identities(self) -> set[tuple[int, int]]:
        """Of every file that is named, or lies under a folder that is."""
        sources = replace(self._quietly(), output=None)._sources()
        return {each.identity for each in sources if isinstance(each, Source) and each.identity}

    def finds_under_a_folder(self, file: str) -> bool:
        """Whether a folder among the paths gives this file as an input."""
        folders = replace(self, paths=list(filter(_is_folder, self.paths)))
        return identity(file) in folders.file_identities()

    def _quietly(self) -> "Inputs":
        return replace(self, reading=self.reading.quietly())

    def _sources(self) -> Iterator[Source | ScorpionError]:
        foreign = 0
        for path in self.paths:
            if not _is_folder(path):
                yield self._named(path)
                continue
            holds_games = False
            for found in files_under(path, self.reading.notice):
                if isinstance(found, ScorpionError):
                    holds_games = True
                    yield found
                elif self.output and identity(self.output) == (identity(found) or ()):
                    continue
                elif found.lower().endswith(YAML_EXTENSIONS) and _is_other_yaml(found):
                    foreign += 1
                else:
                    holds_games = True
                    yield Source(found, self.reading)
            if not holds_games:
                yield bad_call(_("{folder} holds no file of games", folder=path))
        if foreign:
            message = ngettext(
                "{count} YAML file with no key scorpion is passed over; name it to read it",
                "{count} YAML files with no key scorpion are passed over; name them to read them",
                foreign,
            )
            self.reading.notice(message)

    def _named(self, path: str) -> Source | ScorpionError:
        if (match := _SAVED_GAME.fullmatch(path)) and not os.path.lexists(path):
            from scorpion_cli.storage.saved import numbered_game

            try:
                path = numbered_game(int(match[1]), self.reading.warn)
            except ScorpionError as error:
                return error
        return Source(path, self.reading)


def _is_folder(path: str) -> bool:
    return path != STDIN and os.path.isdir(path)


def _is_other_yaml(path: str) -> bool:
    """A file that cannot be opened is not taken for another program's, so that it is reported."""
    with suppress(OSError), open(path, "rb") as file:
        return not has_version_key(file)
    return False
