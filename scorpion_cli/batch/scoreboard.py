"""What the games of an arena add up to for each bot, and how the bots compare."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from scorpion_cli.batch.intervals import chance_of_a_split, interval
from scorpion_cli.batch.referee import Outcome


@dataclass(slots=True)
class _Totals:
    bot: str
    games: int = 0
    won: int = 0
    resigned: int = 0
    forfeits: int = 0
    score: int = 0
    moves: int = 0
    seconds: float = 0
    first_forfeit: str | None = None
    """This is the reason of the bot's first forfeit."""
    wins_over: Counter[int] = field(default_factory=Counter)
    """This maps a rival's index to the number of deals that this bot won and the rival did not."""

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.score += outcome.score
        self.moves += len(outcome.moves)
        self.seconds += outcome.seconds
        if outcome.name == "won":
            self.won += 1
        elif outcome.name == "resigned":
            self.resigned += 1
        elif outcome.name == "forfeit":
            self.forfeits += 1
            self.first_forfeit = self.first_forfeit or outcome.reason

    def summary(self) -> dict[str, Any]:
        share_won = interval(self.won, 0, self.games)
        return {
            "bot": self.bot,
            "games": self.games,
            "won": self.won,
            "resigned": self.resigned,
            "forfeits": self.forfeits,
            "low": share_won.low,
            "high": share_won.high,
            "mean_score": self.score / max(1, self.games),
            "ms_a_move": round(1000 * self.seconds / max(1, self.moves), 3),
            "first_forfeit": self.first_forfeit,
        }


class Scoreboard:
    def __init__(self, bots: Sequence[str]) -> None:
        # Bots are known by their indexes, since one bot may be named twice.
        self._totals = [_Totals(bot) for bot in bots]

    def add(self, outcomes: Sequence[Outcome]) -> None:
        """Count one deal. The outcomes come in the order of the bots."""
        without_a_win = [index for index, outcome in enumerate(outcomes) if outcome.name != "won"]
        for totals, outcome in zip(self._totals, outcomes, strict=True):
            totals.add(outcome)
            if outcome.name == "won":
                totals.wins_over.update(without_a_win)

    def summaries(self) -> list[dict[str, Any]]:
        """Give each bot's figures, and under `versus` how it compares with each of the others."""
        summaries = []
        for index, totals in enumerate(self._totals):
            rivals = [rival for rival in range(len(self._totals)) if rival != index]
            versus = [self._versus(index, rival) for rival in rivals]
            summaries.append(totals.summary() | {"versus": versus})
        return summaries

    def _versus(self, index: int, rival: int) -> dict[str, object]:
        wins = self._totals[index].wins_over[rival]
        losses = self._totals[rival].wins_over[index]
        return {
            "bot": self._totals[rival].bot,
            "only_won": wins,
            "only_lost": losses,
            "p": chance_of_a_split(wins, losses),
        }
