"""The loop that commands share: it reads the games of their paths, and calls a function on each.

The flow reports each bad game and goes on with the next, shows progress, and keeps the exit status.
So a command needs only its function:

    flow = Flow(inputs)
    for game in flow.results(Game.from_record):
        write(game.status)
    return flow.status
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, tee
from typing import TYPE_CHECKING, TypeVar

from notation import Record, ScorpionError
from scorpion_cli.collection.inputs import Found, Inputs
from scorpion_cli.console.output import Status, report
from scorpion_cli.console.progress import games_read, with_progress
from scorpion_cli.render.json_lines import Object

if TYPE_CHECKING:
    from scorpion_cli.batch.workers import Pool

Made = TypeVar("Made")
Done = TypeVar("Done")


class Flow:
    games: int
    """This counts the games that have been read so far, good or bad."""
    errors: int
    """This counts the errors that have been reported so far."""
    files_with_a_refusal: set[object]
    """This holds the `identity` of each file in which a game was refused."""

    def __init__(
        self,
        inputs: Inputs,
        as_json: bool = False,
        shows_progress: bool = True,
        names_files: bool = True,
    ) -> None:
        """With `names_files`, an error in JSON has the keys `file`, `game` and `valid`."""
        self.inputs = inputs
        self.as_json = as_json
        self.status = Status.DONE
        self.games = 0
        self.errors = 0
        self.files_with_a_refusal = set()
        self._shows_progress = shows_progress
        self._names_files = names_files
        self._unread = inputs.games()

    def add_status(self, status: Status) -> None:
        self.status = self.status.then(status)

    def results(self, function: Callable[[Record], Made], only_one: bool = False) -> Iterator[Made]:
        """Give what the function makes of each good game. Games are read as results are asked for.

        With `only_one`, inputs that hold several games are refused.
        """
        if only_one:
            source, record = self.inputs.one_game()
            games: Iterable[Found] = [Found(source, record.origin.game, record)]
        elif self._shows_progress:
            games = with_progress(self._unread, games_read)
        else:
            games = self._unread
        yield from self.results_of(games, function)

    def results_in(
        self,
        pool: "Pool",
        work: Callable[[Record], Done],
        finish: Callable[[Done], Made],
        shows_progress: bool = True,
    ) -> Iterator[Made]:
        """Have the pool do the `work` on each game, and `finish` each result here, in order."""
        from scorpion_cli.batch.workers import spread

        # An error that ends the reading must wait for the results of the games before it.
        refusals: list[ScorpionError] = []

        def read_ahead() -> Iterator[Found]:
            try:
                yield from self._unread
            except ScorpionError as error:
                refusals.append(error)

        games, sent = tee(read_ahead())
        done = spread(partial(_attempt_each, work), (found.game for found in sent), pool)
        pairs: Iterable[tuple[Found, Done | ScorpionError]] = zip(games, done, strict=True)
        if shows_progress:
            pairs = with_progress(pairs, games_read)
        for found, outcome in pairs:
            yield from self.results_of([found], partial(_finish, finish, outcome))
        if refusals:
            raise refusals[0]

    def has_several_games(self) -> bool:
        """Look ahead at the first two games, and put them back."""
        first = list(islice(self._unread, 2))
        self._unread = chain(first, self._unread)
        return len(first) > 1

    def results_of(
        self, games: Iterable[Found], function: Callable[[Record], Made]
    ) -> Iterator[Made]:
        """Give what the function makes of each game. A bad one is reported, and spoils no other."""
        for found in games:
            if found.number is not None:
                self.games += 1
            try:
                if isinstance(found.game, ScorpionError):
                    raise found.game
                result = function(found.game)
            except ScorpionError as error:
                self._refuse(error, found)
            else:
                yield result

    def attempts(self, work: Iterable[Callable[[], Made]]) -> Iterator[Made]:
        """Give the result of each piece of work that succeeds, and report each that fails.

        A piece may use games from any input, so a failure puts all in `files_with_a_refusal`.
        """
        for attempt in work:
            try:
                result = attempt()
            except ScorpionError as error:
                self.add_status(report(error, self.as_json))
                self.files_with_a_refusal |= self.inputs.file_identities()
            else:
                yield result

    def _refuse(self, error: ScorpionError, found: Found) -> None:
        source, number, game = found
        file = source.name if source else None
        if isinstance(game, Record) and error.code != "bad-call":
            with_origin(error, game)
        about: Object = {"file": file, "game": number, "valid": False}
        self.add_status(report(error, self.as_json, about if self._names_files else None))
        self.errors += 1 + len(error.others)
        self.files_with_a_refusal.add(source.identity if source else None)


def _attempt_each(
    work: Callable[[Record], Done], games: list[Record | ScorpionError]
) -> list[Done | ScorpionError]:
    """Give the result of `work` for each game, or its error, so that the other games go on."""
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


def with_origin(error: ScorpionError, record: Record) -> ScorpionError:
    """Give the error with the record's file and game number added.

    An error about unknown cards is also pointed at the line where the record lays out its cards.
    """
    origin = record.origin
    place = origin.place_of_key("columns", "rows") if error.code == "unknown-cards" else None
    return error.at(place, origin.file, origin.game)
