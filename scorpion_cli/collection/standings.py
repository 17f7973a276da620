"""How the games of each player, deal or other group went."""

from contextlib import suppress
from dataclasses import dataclass

from notation import Result
from notation.errors import bad_call
from notation.language import _
from notation.syntax.spelling import as_name
from scorpion_cli.collection.query import ACCURACY, Entry, Row


@dataclass(slots=True)
class _Group:
    games: int = 0
    won: int = 0
    score: int = 0
    fewest_moves: int | None = None
    reviewed: int = 0
    accuracy: float = 0


class Standings:
    """It holds a few sums for each value of the key, and no game."""

    def __init__(self, key: str) -> None:
        if not key.strip() or "," in key:
            raise bad_call(_("--group-by takes one key, such as player"))
        self.key = as_name(key)
        self._groups: dict[str, _Group] = {}

    def count(self, entry: Entry) -> Entry:
        group, game = self._groups.setdefault(entry.text(self.key), _Group()), entry.game
        group.games += 1
        group.score += game.position.score
        if game.status is Result.WON:
            group.won += 1
            if group.fewest_moves is None or game.moves_made < group.fewest_moves:
                group.fewest_moves = game.moves_made
        with suppress(ValueError):
            if 0 <= (accuracy := float(entry.text(ACCURACY))) <= 1:
                group.reviewed += 1
                group.accuracy += accuracy
        return entry

    def rows(self) -> list[Row]:
        """The most wins first, then the highest mean score, then by name."""
        rows: list[Row] = [
            {
                "group": name,
                "games": group.games,
                "won": group.won,
                "mean_score": group.score / group.games,
                "fewest_moves": group.fewest_moves,
                "accuracy": round(group.accuracy / group.reviewed, 10) if group.reviewed else None,
            }
            for name, group in self._groups.items()
        ]
        return sorted(rows, key=lambda row: (-row["won"], -row["mean_score"], row["group"]))
