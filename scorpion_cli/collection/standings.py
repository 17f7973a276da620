"""How the games of each player, deal or other group went."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from sys import intern
from typing import Any

from notation import Result
from notation.errors import bad_call
from notation.language import _, ngettext
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import HEADINGS, Entry, Order, Row, rank
from scorpion_cli.collection.values import as_date, as_number, folded
from scorpion_cli.engine.counts import Counts, had_help
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.reviews import ACCURACY

# The names by which each column can be sorted: those of JSON, and the headings.
_NAMES = {
    "group": "group",
    "games": "games партий",
    "won": "won wins побед",
    "helped": "helped с-помощью",
    "mean_score": "mean-score score очки очков-в-среднем",
    "fewest_moves": "fewest-moves shortest-win moves ходы лучшая-победа",
    "accuracy": f"accuracy точность {ACCURACY}",
}
_COLUMNS = {name: column for column, names in _NAMES.items() for name in names.split()}
ROWS_ALONE = _COLUMNS.keys() - {*HEADINGS, *HEADINGS.values()}  # no game has these keys
_BY_MERIT: Order = [
    ("won", True),
    ("mean_score", True),
    ("accuracy", True),
    ("fewest_moves", False),
]


@dataclass(slots=True)
class _Game:
    """As much of a game as the standings need."""

    group: str
    file: str
    number: int
    try_number: int
    is_finished: bool
    deal: int
    """A hash of the rules and the start."""
    line: int
    """A hash of the main line."""
    score: int
    moves_to_win: int | None
    is_helped: bool
    accuracy: float | None

    @classmethod
    def of(cls, entry: Entry, group: str) -> "_Game":
        game = entry.game
        try_number = Counts.of(game.header).try_number
        accuracy = as_number(entry.text(ACCURACY)) if game.is_finished else None
        return cls(
            group,
            entry.file,
            entry.number,
            try_number,
            game.is_finished,
            deal=hash(start_of(game.start)),
            line=hash(game.moves),
            score=game.position.score,
            moves_to_win=game.moves_made if game.status is Result.WON else None,
            is_helped=had_help(game.header) or try_number > 1,
            accuracy=float(accuracy) if accuracy is not None and 0 <= accuracy <= 1 else None,
        )

    def comes_before(self, other: "_Game") -> bool:
        """Of one player's games on a deal the lowest try counts, and then a finished game."""
        return (self.try_number, not self.is_finished) < (other.try_number, not other.is_finished)

    def take_from(self, copy: "_Game") -> None:
        """A second copy of a game may be the reviewed one, or the one that owns up to its hints."""
        self.is_helped |= copy.is_helped
        if self.accuracy is None and self.is_finished:
            self.accuracy = copy.accuracy


class Standings:
    """Of one player's games on a deal, one counts. Games with no player count unless they repeat.

    It holds a few figures for each game that counts.
    """

    def __init__(self, key: str) -> None:
        if not key.strip() or "," in key:
            raise bad_call(_("--group-by takes one key, such as player"))
        self.key = as_name(key)
        # Each group is under the form that all its spellings share, with the first that was read.
        self._names: dict[str, str] = {}
        # Each game that counts is under a hash of what it shares with those that it keeps out.
        self._counted: dict[int, _Game] = {}
        self._repeats = 0
        self._further_games = 0
        self._order: Order = []
        self._is_reversed = False

    def column_named(self, name: str) -> str | None:
        is_group = HEADINGS.get(name, name) == HEADINGS.get(self.key, self.key)
        return "group" if is_group else _COLUMNS.get(name)

    def sort_by(self, order: Order, reverse: bool) -> None:
        """The keys that name no column are passed over."""
        self._order = [(it, falls) for name, falls in order if (it := self.column_named(name))]
        self._is_reversed = reverse and not order

    def count(self, entry: Entry) -> Entry:
        name = entry.text(self.key)
        day = as_date(name)
        group = intern(str(day.date()) if day else folded(name))
        self._names.setdefault(group, name)
        game = _Game.of(entry, group)
        player = folded(entry.text("player"))
        place = hash((player, game.deal) if player else (group, game.deal, game.line))
        earlier = self._counted.setdefault(place, game)
        if earlier is game:
            return entry
        if player:
            self._further_games += 1
        else:
            self._repeats += 1
        if player and game.comes_before(earlier):
            self._counted[place] = game
        elif game.line == earlier.line and not (player and earlier.comes_before(game)):
            earlier.take_from(game)
        return entry

    def counted_games(self) -> set[tuple[str, int]]:
        """Give the file and the number of each game that counts."""
        return {(game.file, game.number) for game in self._counted.values()}

    def rows(self) -> list[Row]:
        rows = [_row(self._names[group], games) for group, games in self._groups().items()]
        order = [*self._order, *_BY_MERIT, ("group", False)]
        return sorted(rows, key=lambda row: _ranks(row, order), reverse=self._is_reversed)

    def places(self) -> list[str]:
        """For each row, its place by merit. One that is shared has `=` after it."""
        merits = [_ranks(row, _BY_MERIT) for row in self.rows()]
        in_order = sorted(merits)
        spans = ((bisect_left(in_order, each), bisect_right(in_order, each)) for each in merits)
        return [f"{first + 1}{'=' * (end > first + 1)}" for first, end in spans]

    def doubts(self) -> Iterator[str]:
        """Yield what a reader of the standings should know."""
        if self._further_games:
            yield ngettext(
                "{count} game is passed over, since one counts for each player and deal: the"
                " earliest try here, and a finished game before an unfinished one",
                "{count} games are passed over, since one counts for each player and deal: the"
                " earliest try here, and a finished game before an unfinished one",
                self._further_games,
            )
        if self._repeats:
            yield ngettext(
                "{count} game repeats another of its group, and is not counted again",
                "{count} games repeat others of their groups, and are not counted again",
                self._repeats,
            )
        deals = [{game.deal for game in games} for games in self._groups().values()]
        if HEADINGS.get(self.key, self.key) != "seed" and any(each != deals[0] for each in deals):
            yield _("the groups did not all play the same deals")

    def _groups(self) -> dict[str, list[_Game]]:
        groups = defaultdict(list)
        for game in self._counted.values():
            groups[game.group].append(game)
        return groups


def _row(name: str, games: list[_Game]) -> Row:
    wins = [game.moves_to_win for game in games if game.moves_to_win is not None]
    accuracies = [game.accuracy for game in games if game.accuracy is not None]
    return {
        "group": name,
        "games": len(games),
        "won": len(wins),
        "mean_score": sum(game.score for game in games) / len(games),
        "fewest_moves": min(wins, default=None),
        "accuracy": round(sum(accuracies) / len(accuracies), 10) if accuracies else None,
        "helped": sum(game.is_helped for game in games),
    }


def _ranks(row: Row, order: Order) -> list[tuple[bool, Any]]:
    return [rank("" if row[key] is None else str(row[key]), falls) for key, falls in order]
