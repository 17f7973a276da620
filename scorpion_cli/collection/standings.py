"""Standings: how the games of each player, deal or other group went.

Not every game counts. Of one player's games on one deal only one does, so that a deal cannot be
tried until it is won. If Ann loses deal 5 and wins it at her second try, her row has one game and
no win. A game with no player counts unless it repeats another of its group, move for move.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from sys import intern
from typing import Any

from notation import Result
from notation.exceptions import bad_call
from notation.language import _, ngettext
from notation.syntax.names import as_name
from scorpion_cli.collection.keys import ALIASES, KEYS, Entry, key_meant_by
from scorpion_cli.collection.ordering import Rank, SortKey, rank
from scorpion_cli.collection.values import as_date, as_number, folded
from scorpion_cli.engine.counts import Counts, had_help
from scorpion_cli.engine.position import start_of
from scorpion_cli.engine.reviews import ACCURACY

# This is one group's row, as `games --group-by KEY --json` prints it.
GroupRow = dict[str, Any]

# Each column of a row has the names that `--sort` takes for it: its JSON key and its headings.
_NAMES_OF_COLUMNS = {
    "group": ("group",),
    "games": ("games", "партий"),
    "won": ("won", "wins", "побед"),
    "helped": ("helped", "с-помощью"),
    "mean_score": ("mean-score", "score", "очки", "очков-в-среднем"),
    "fewest_moves": ("fewest-moves", "shortest-win", "moves", "ходы", "лучшая-победа"),
    "accuracy": ("accuracy", "точность", ACCURACY),
}
_COLUMNS = {name: column for column, names in _NAMES_OF_COLUMNS.items() for name in names}
# These names, such as `wins`, can sort the groups but not the games.
NAMES_OF_GROUPS_ALONE = _COLUMNS.keys() - {*KEYS, *ALIASES}
_BY_MERIT = [
    SortKey("won", is_falling=True),
    SortKey("mean_score", is_falling=True),
    SortKey("accuracy", is_falling=True),
    SortKey("fewest_moves"),
]


@dataclass(slots=True)
class _Game:
    """As much of a game as the standings need."""

    group: str
    file: str
    number: int
    try_number: int
    """Which of the player's games on this deal it is, where 1 is the first."""
    is_finished: bool
    deal: int
    """A hash of the rules and the starting position."""
    line: int
    """A hash of the moves that were played."""
    score: int
    moves_to_win: int | None
    """It is None unless the game was won."""
    is_helped: bool
    accuracy: float | None

    @classmethod
    def of(cls, entry: Entry, group: str) -> "_Game":
        game = entry.game
        try_number = Counts.of(game.header).try_number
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
            accuracy=_accuracy(entry),
        )

    def comes_before(self, other: "_Game") -> bool:
        """Whether this game counts rather than the other: the earlier try, else a finished game."""
        return (self.try_number, not self.is_finished) < (other.try_number, not other.is_finished)

    def take_from(self, copy: "_Game") -> None:
        """Take over what only a second copy of the game may record: help, or an accuracy."""
        self.is_helped |= copy.is_helped
        if self.accuracy is None and self.is_finished:
            self.accuracy = copy.accuracy


def _accuracy(entry: Entry) -> float | None:
    """Give the share of the chance to win that the player kept, as a review put it in the header.

    An unfinished game has none, whatever its header says, so that to stop early does not pay.
    """
    if not entry.game.is_finished:
        return None
    share = as_number(entry.text(ACCURACY))
    return float(share) if share is not None and 0 <= share <= 1 else None


class Standings:
    """The games are handed to `count` one by one. Only a few figures of each are held."""

    def __init__(self, key: str) -> None:
        if not key.strip() or "," in key:
            raise bad_call(_("--group-by takes one key, such as player"))
        self.key = as_name(key)
        # This maps a group's normalised name to the spelling that was read first.
        self._spellings: dict[str, str] = {}
        # Of the games that compete for one slot, only one counts. A slot is a hash of what they
        # share: the player and the deal, or with no player the group, the deal and the moves.
        self._counted: dict[int, _Game] = {}
        self._repeats = 0
        self._further_games = 0
        self._order: list[SortKey] = []
        self._is_reversed = False

    def column_named(self, name: str) -> str | None:
        """Give the column that a name in `--sort` stands for, if there is one."""
        if key_meant_by(name).name == key_meant_by(self.key).name:
            return "group"
        return _COLUMNS.get(name)

    def sort_by(self, order: list[SortKey], reverse: bool) -> None:
        """Set the order of the rows. A key that names no column is ignored."""
        self._order = []
        for key in order:
            column = self.column_named(key.name)
            if column:
                self._order.append(SortKey(column, key.is_falling))
        self._is_reversed = reverse and not order

    def count(self, entry: Entry) -> Entry:
        """Count a game, and hand it back, so that the games can stream through the standings."""
        game = _Game.of(entry, self._group_of(entry))
        player = folded(entry.text("player"))
        if player:
            self._count_for_player(game, player)
        else:
            self._count_unless_repeated(game)
        return entry

    def _group_of(self, entry: Entry) -> str:
        spelling = entry.text(self.key)
        day = as_date(spelling)
        # All games of a group share one string, which saves memory in a large collection.
        group = intern(str(day.date()) if day else folded(spelling))
        self._spellings.setdefault(group, spelling)
        return group

    def _count_for_player(self, game: _Game, player: str) -> None:
        slot = hash((player, game.deal))
        earlier = self._counted.setdefault(slot, game)
        if earlier is game:
            return
        self._further_games += 1
        if game.comes_before(earlier):
            self._counted[slot] = game
        elif game.line == earlier.line and not earlier.comes_before(game):
            earlier.take_from(game)

    def _count_unless_repeated(self, game: _Game) -> None:
        slot = hash((game.group, game.deal, game.line))
        earlier = self._counted.setdefault(slot, game)
        if earlier is not game:
            self._repeats += 1
            earlier.take_from(game)

    def counted_games(self) -> set[tuple[str, int]]:
        """Give the file and the number of each game that counts."""
        return {(game.file, game.number) for game in self._counted.values()}

    def rows(self) -> list[GroupRow]:
        rows = [_row(self._spellings[group], games) for group, games in self._groups().items()]
        order = [*self._order, *_BY_MERIT, SortKey("group")]
        return sorted(rows, key=lambda row: _ranks(row, order), reverse=self._is_reversed)

    def places(self) -> list[str]:
        """Give each row's place by merit. A place that is shared has `=` after it."""
        merits = [_ranks(row, _BY_MERIT) for row in self.rows()]
        in_order = sorted(merits)
        places = []
        for merit in merits:
            better = bisect_left(in_order, merit)
            equal = bisect_right(in_order, merit) - better
            places.append(f"{better + 1}=" if equal > 1 else str(better + 1))
        return places

    def doubts(self) -> Iterator[str]:
        """Yield warnings: of games that were not counted, and of groups with different deals."""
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
        is_by_deal = key_meant_by(self.key).name == "seed"
        if not is_by_deal and any(each != deals[0] for each in deals):
            yield _("the groups did not all play the same deals")

    def _groups(self) -> dict[str, list[_Game]]:
        groups = defaultdict(list)
        for game in self._counted.values():
            groups[game.group].append(game)
        return groups


def _row(name: str, games: list[_Game]) -> GroupRow:
    wins = [game.moves_to_win for game in games if game.moves_to_win is not None]
    accuracies = [game.accuracy for game in games if game.accuracy is not None]
    return {
        "group": name,
        "games": len(games),
        "won": len(wins),
        "mean_score": sum(game.score for game in games) / len(games),
        "fewest_moves": min(wins, default=None),
        # The rounding keeps floating-point error from ranking two equal groups apart.
        "accuracy": round(sum(accuracies) / len(accuracies), 10) if accuracies else None,
        "helped": sum(game.is_helped for game in games),
    }


def _ranks(row: GroupRow, order: list[SortKey]) -> list[Rank]:
    ranks = []
    for column, is_falling in order:
        text = "" if row[column] is None else str(row[column])
        ranks.append(rank(text, is_falling))
    return ranks
