"""A player's results, worked out from the saved games."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from notation.errors import counted
from notation.variants import Result, Variant
from scorpion_cli.render.json_lines import Object, text_or_null
from scorpion_cli.render.text import duration
from scorpion_cli.storage.saved import Saved, Tally


class Best(NamedTuple):
    moves: int
    seconds: int
    seed: int | None


@dataclass(slots=True)
class Stats:
    played: int = 0
    won: int = 0  # with no hint and no undo
    won_with_help: int = 0
    lost: int = 0
    unfinished: int = 0
    streak: int = 0
    best_streak: int = 0
    best: Best | None = None

    def add(self, saved: Saved) -> None:
        game, tally = saved.game, Tally.of(saved.game)
        if not game.moves_made and not tally.undos:  # a deal that was only looked at
            return
        self.played += 1
        if game.status is Result.PLAYING:
            self.unfinished += 1
        elif game.status is Result.LOST or tally.had_help:
            self.lost += game.status is Result.LOST
            self.won_with_help += game.status is Result.WON
            self.streak = 0
        else:
            self.won += 1
            self.streak += 1
            self.best_streak = max(self.best_streak, self.streak)
            this = Best(game.moves_made, tally.seconds, game.seed)
            self.best = this if self.best is None or this[:2] < self.best[:2] else self.best


_COUNTS = ("played", "won", "won_with_help", "lost", "unfinished", "streak", "best_streak")


def gather(games: Iterable[Saved]) -> dict[Variant, Stats]:
    stats = {variant: Stats() for variant in Variant}
    for saved in games:
        stats[saved.game.position.variant].add(saved)
    return stats


def stats_object(variant: Variant, stats: Stats) -> Object:
    best = stats.best and stats.best._asdict() | {"seed": text_or_null(stats.best.seed)}
    return {"variant": variant, **{key: getattr(stats, key) for key in _COUNTS}, "best": best}


def stats_table(stats: dict[Variant, Stats]) -> str:
    if not any(each.played for each in stats.values()):
        return "No games yet. Start one with: scorpion play"
    lines = [" " * 14 + "".join(f"{variant:>9}" for variant in stats)]
    for key in _COUNTS:
        cells = "".join(f"{getattr(each, key):9}" for each in stats.values())
        lines.append(f"{key.replace('_', ' '):14}{cells}")
    lines.append("")
    for variant, each in stats.items():
        if best := each.best:
            deal = "" if best.seed is None else f"deal {best.seed}, "
            effort = f"{counted(best.moves, 'move')} in {duration(best.seconds)}"
            lines.append(f"best {variant} game: {deal}{effort}")
    lines.append("Streaks and best games count only the wins with no hint and no undo.")
    return "\n".join(lines)
