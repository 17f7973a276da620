"""The flow of every command over games: PATHs, one function for each game, one output.

A bad game, progress, the exit status and the guard of an input are dealt with here.
"""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice, tee
from typing import TYPE_CHECKING, TypeVar

from notation import Record, ScorpionError
from notation.errors import bad_call, bad_file
from notation.language import _, one_of, sentences
from scorpion_cli.collection.inputs import Found, Inputs
from scorpion_cli.collection.source import STDIN, Source
from scorpion_cli.console.output import Status, is_terminal, notice, report, write
from scorpion_cli.console.progress import games_read, with_progress
from scorpion_cli.engine.game import Game
from scorpion_cli.render.json_lines import Object
from scorpion_cli.storage.files import claim, identity, stamp, write_each, write_texts

_OTHER_EXTENSIONS = {".jsonl": "json", ".htm": "html", ".yml": "yaml"}
if TYPE_CHECKING:
    from scorpion_cli.batch.workers import Pool

Made = TypeVar("Made")
Done = TypeVar("Done")


class Destination:
    """What `-o`, `--force`, `--format` and `--json` ask for."""

    def __init__(
        self, formats: Sequence[str], asked: str | None, output: str | None, force: bool
    ) -> None:
        """The first of the command's `formats` is its default."""
        self.asked, self._output, self.force = asked, output, force
        self.is_named = output is not None
        self.path = None if output == STDIN else output
        self.seen = stamp(self.path) if self.path else None  # only these bytes may be replaced
        self.extension = os.path.splitext(self.path or "")[1].lower()
        name = _OTHER_EXTENSIONS.get(self.extension, self.extension[1:])
        self.named_format = name if name in formats else None
        self.format = asked or self.named_format or formats[0]
        if not (asked or self.named_format or self.extension in ("", ".txt")):
            message = _("{extension} names no format of this command", extension=self.extension)
            advice = _("choose {names}, as the extension or with --format", names=one_of(formats))
            raise bad_call(message, advice)

    def with_default(self, format: str) -> "Destination":
        return Destination([format], self.asked, self._output, self.force)

    @property
    def as_json(self) -> bool:
        """Whether errors are lines of JSON too."""
        return self.asked == "json"

    @property
    def is_for_a_person(self) -> bool:
        return not (self.asked or self.is_named) and is_terminal(sys.stdout)

    def site_folder(self) -> str:
        """For games as html. A name such as `x.html` is a folder only beside `--format`."""
        if not (self.asked and self.path):
            advice = _("name one, as in --format html -o site")
            raise bad_call(_("games as html need a folder, not a file"), advice)
        return self.path

    def write(self, texts: Iterable[str], as_they_come: bool = False) -> None:
        """With no text at all, no file is made. Unless `as_they_come`, it gets all or none."""
        remaining = iter(texts)
        if self.path is None:
            for text in remaining:
                write(text, end="")
            return
        claim(self.path, self.force)
        if (first := next(remaining, None)) is not None:
            write_all = write_each if as_they_come else write_texts
            write_all(self.path, chain([first], remaining), self.seen)


class Flow:
    def __init__(
        self,
        inputs: Inputs,
        as_json: bool = False,
        shows_progress: bool = True,
        names_files: bool = True,
    ) -> None:
        """`names_files`: whether an error in JSON has `file`, `game` and `valid`."""
        self.inputs, self.as_json = inputs, as_json
        self._shows_progress, self._names_files = shows_progress, names_files
        self.status = Status.DONE
        self._games = inputs.games()
        self.games = self.errors = 0
        self._spoilt: set[object] = set()  # the `identity` of each file with a refused game

    def add_status(self, status: Status) -> None:
        self.status = self.status.then(status)

    def results(self, function: Callable[[Record], Made], only_one: bool = False) -> Iterator[Made]:
        """Nothing is read before the first is asked for. With `only_one`, several are refused."""
        if only_one:
            source, record = self.inputs.one_game()
            yield from self.results_of([Found(source, record.origin.game, record)], function)
        else:
            games = with_progress(self._games, games_read) if self._shows_progress else self._games
            yield from self.results_of(games, function)

    def results_in(
        self,
        pool: "Pool",
        work: Callable[[Record], Done],
        finish: Callable[[Done], Made],
        shows_progress: bool = True,
    ) -> Iterator[Made]:
        """As `results`, where the `work` on each game is spread, and is finished here in order."""
        from scorpion_cli.batch.workers import spread

        refusals: list[ScorpionError] = []

        def read_ahead() -> Iterator[Found]:
            try:
                yield from self._games
            except ScorpionError as error:  # it waits for the results of the games before it
                refusals.append(error)

        games, sent = tee(read_ahead())
        done = spread(partial(_attempt_each, work), (found.game for found in sent), pool)
        pairs = zip(games, done, strict=True)
        for found, outcome in with_progress(pairs, games_read) if shows_progress else pairs:
            yield from self.results_of([found], partial(_finish, finish, outcome))
        if refusals:
            raise refusals[0]

    def has_several_games(self) -> bool:
        first = list(islice(self._games, 2))
        self._games = chain(first, self._games)
        return len(first) > 1

    def results_of(
        self, games: Iterable[Found], function: Callable[[Record], Made]
    ) -> Iterator[Made]:
        """A bad game is reported, and spoils no other."""
        for found in games:
            self.games += found.number is not None
            try:
                if isinstance(found.game, ScorpionError):
                    raise found.game
                result = function(found.game)
            except ScorpionError as error:
                self._refuse(error, found)
            else:
                yield result

    def attempts(self, work: Iterable[Callable[[], Made]]) -> Iterator[Made]:
        """As `results_of`, for work on several games, which may be of any of the inputs."""
        for attempt in work:
            try:
                result = attempt()
            except ScorpionError as error:
                self.add_status(report(error, self.as_json))
                self._spoilt |= self.inputs.file_identities()
            else:
                yield result

    def _refuse(self, error: ScorpionError, found: Found) -> None:
        source, number, game = found
        file = source.name if source else None
        if isinstance(game, Record) and error.code != "bad-call":
            located(error, game)
        about: Object = {"file": file, "game": number, "valid": False}
        self.add_status(report(error, self.as_json, about if self._names_files else None))
        self.errors += 1 + len(error.others)
        self._spoilt.add(source and source.identity)


class OutputFlow(Flow):
    """A flow into an output. One that would cost an input is refused before any game is read."""

    def __init__(self, inputs: Inputs, output: Destination, at: int | None = None) -> None:
        """`at` is where the command cuts each game, if cutting is not what it is for."""
        super().__init__(replace(inputs, output=output.path), output.as_json)
        self.output = output
        self._replaced: Source | None = None  # the input that the output is to replace
        if not (output.path and output.seen):
            return
        if output.format != "sco" and identity(output.path) in inputs.file_identities():
            message = _("{file} is being read, so only its games may replace it", file=output.path)
            raise bad_call(message, _("name another file, or add --format sco"))
        if inputs.finds_under_a_folder(output.path):
            message = _("{file} is in a folder that is being read", file=output.path)
            raise bad_call(message, _("name a file outside that folder"))
        claim(output.path, output.force)
        inputs.refuse_a_missing_path()
        if inputs.named_source(output.path):
            self._replaced = Source(output.path, inputs.reading)
            self._check_whole(self._replaced, at)

    def write(self, texts: Iterable[str], is_slow: bool = False) -> Status:
        """Texts that are slow to come are kept as they do, unless they are to replace a file."""

        def unless_a_game_is_lost() -> Iterator[str]:
            yield from texts
            self._refuse_if_a_game_is_lost()

        self.output.write(unless_a_game_is_lost(), is_slow and not self.output.seen)
        return self.status

    def _check_whole(self, source: Source, at: int | None) -> None:
        """An input is replaced only if every game in it can be read, and none is left out."""
        games = Inputs([], source.reading).games_of(source)
        lengths = [game.moves_made for game in self.results_of(games, Game.from_record)]
        self._refuse_if_a_game_is_lost()
        numbers = None if self.inputs.is_picking else self.inputs.numbers
        drops_games = numbers and not all(n in numbers for n in range(1, len(lengths) + 1))
        if drops_games or (at is not None and at < max(lengths)):
            file = source.name
            message = _("{file} is left as it is, since a part of it would be lost", file=file)
            raise bad_call(message, _("name another file"))

    def _refuse_if_a_game_is_lost(self) -> None:
        if self._replaced and self._replaced.identity in self._spoilt:
            file = self._replaced.name
            message = _("{file} is left as it is, since a game in it was refused", file=file)
            raise bad_file(message, _("correct that game, or name another file"))


def _attempt_each(
    work: Callable[[Record], Done], games: list[Record | ScorpionError]
) -> list[Done | ScorpionError]:
    outcomes: list[Done | ScorpionError] = []
    for game in games:
        try:
            outcomes.append(game if isinstance(game, ScorpionError) else work(game))
        except ScorpionError as error:
            outcomes.append(error)
    return outcomes


def _finish(finish: Callable[[Done], Made], outcome: Done | ScorpionError, game: Record) -> Made:
    if isinstance(outcome, ScorpionError):
        raise outcome
    return finish(outcome)


def located(error: ScorpionError, record: Record) -> ScorpionError:
    """An error about unknown cards that has no place of its own is about the layout."""
    origin = record.origin
    place = origin.place_of_key("columns", "rows") if error.code == "unknown-cards" else None
    return error.at(place, origin.file, origin.game)


def notice_unread_pipe(read_instead: str) -> None:
    """With no PATH, tell someone who has piped games in what is read in their place."""
    with suppress(OSError, ValueError, AttributeError):  # standard input may be closed
        mode = os.fstat(sys.stdin.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISREG(mode):
            notice(sentences(read_instead, _("to read standard input, add -")))


def or_last_game(inputs: Inputs) -> Inputs:
    if not inputs.paths:
        notice_unread_pipe(_("no path is given, so this is your last game, @1"))
    return replace(inputs, paths=inputs.paths or ["@1"])
