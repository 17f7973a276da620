"""How the games of each player, deal or other group went."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from notation import Result
from notation.errors import bad_call
from notation.language import _, ngettext
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import HEADINGS, Entry, Order, Row, rank
from scorpion_cli.collection.values import as_date, as_number, folded
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.tags import ACCURACY, Tally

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
_AS_HELPED, _FOR_ACCURACY = 1, 2
_BY_MERIT: Order = [
    ("won", True),
    ("mean_score", True),
    ("accuracy", True),
    ("fewest_moves", False),
]


@dataclass(slots=True)
class _Group:
    name: str  # as it was first spelled
    games: int = 0
    won: int = 0
    score: int = 0
    fewest_moves: int | None = None
    helped: int = 0
    reviewed: int = 0
    accuracy: float = 0
    deals: set[int] = field(default_factory=set)  # a hash of each start


class Standings:
    """It holds a few sums for each value of the key, and a digest of each game."""

    def __init__(self, key: str) -> None:
        if not key.strip() or "," in key:
            raise bad_call(_("--group-by takes one key, such as player"))
        self.key = as_name(key)
        self._groups: dict[str, _Group] = {}
        self._seen: dict[int, int] = {}  # by a game's digest, the flags of what it has counted for
        self._repeats = 0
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
        name, game = entry.text(self.key), entry.game
        same_for_all = str(day.date()) if (day := as_date(name)) else folded(name)
        group = self._groups.setdefault(same_for_all, _Group(name))
        if (digest := entry.digest(same_for_all)) in self._seen:
            self._repeats += 1
        else:
            group.games += 1
            group.score += game.position.score
            group.deals.add(hash(start_of(game.start)))
            if game.status is Result.WON:
                group.won += 1
                group.fewest_moves = min(game.moves_made, group.fewest_moves or game.moves_made)
        # A second copy may be the reviewed one, or the one that owns up to its hints.
        known = self._seen.get(digest, 0)
        if not known & _AS_HELPED and Tally.of(game.header).had_help:
            group.helped, known = group.helped + 1, known | _AS_HELPED
        accuracy = as_number(entry.text(ACCURACY)) if game.is_finished else None
        if not known & _FOR_ACCURACY and accuracy is not None and 0 <= accuracy <= 1:
            group.reviewed, known = group.reviewed + 1, known | _FOR_ACCURACY
            group.accuracy += float(accuracy)
        self._seen[digest] = known
        return entry

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            {
                "group": group.name,
                "games": group.games,
                "won": group.won,
                "mean_score": group.score / group.games,
                "fewest_moves": group.fewest_moves,
                "accuracy": round(group.accuracy / group.reviewed, 10) if group.reviewed else None,
                "helped": group.helped,
            }
            for group in self._groups.values()
        ]
        order = [*self._order, *_BY_MERIT, ("group", False)]
        return sorted(rows, key=lambda row: _ranks(row, order), reverse=self._is_reversed)

    def places(self) -> list[str]:
        """For each row, its place by merit. One that is shared has `=` after it."""
        merits = [_ranks(row, _BY_MERIT) for row in self.rows()]
        in_order = sorted(merits)
        spans = ((bisect_left(in_order, each), bisect_right(in_order, each)) for each in merits)
        return [f"{first + 1}{'=' * (end > first + 1)}" for first, end in spans]

    def tell_of_doubts(self, tell: Callable[[str], None]) -> None:
        if self._repeats:
            message = ngettext(
                "{count} game repeats another of its group, and is not counted again",
                "{count} games repeat others of their groups, and are not counted again",
                self._repeats,
            )
            tell(message)
        deals = [group.deals for group in self._groups.values()]
        if HEADINGS.get(self.key, self.key) != "seed" and any(each != deals[0] for each in deals):
            tell(_("the groups did not all play the same deals"))


def _ranks(row: Row, order: Order) -> list[tuple[bool, Any]]:
    return [rank("" if row[key] is None else str(row[key]), falls) for key, falls in order]
