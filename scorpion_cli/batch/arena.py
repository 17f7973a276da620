"""Bots on the same deals, and how they compare."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

from notation import Record, Result, read_move
from scorpion_cli.batch.bots import Limits, Outcome, make_bot
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.intervals import chance_of_a_split, interval
from scorpion_cli.engine.game import Game
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.solution import Verdict

Round = tuple[Deal, tuple[Outcome, ...] | Verdict]  # each bot's outcome, or why the deal is skipped
_job = threading.local()  # a job's running bots; a Dask worker has one job in each thread


class Arena(NamedTuple):
    bots: tuple[str, ...]
    limits: Limits
    only_winnable: bool
    describe: Callable[[Game], object]
    keeps_bots: bool  # whether bots run on between chunks; on a cluster nothing would stop them

    def play(self, deals: list[Deal]) -> list[Round]:
        verdicts = [Verdict.WINNABLE] * len(deals)
        if self.only_winnable:
            verdicts = [deal.decide(MAX_NODES)[0] for deal in deals]
        played = list(compress(deals, (each is Verdict.WINNABLE for each in verdicts)))
        if getattr(_job, "arena", None) != self:
            _job.bots = [make_bot(name, self.limits, self.describe) for name in self.bots]
            _job.arena = self
        try:
            outcomes = zip(*(list(bot.play(played)) for bot in _job.bots), strict=True)
        finally:
            for bot in _job.bots:
                if not self.keeps_bots:
                    bot.stop()
                elif bot.child:
                    bot.child.catch_up()  # this process may be killed once it has no more deals
        results = (next(outcomes) if each is Verdict.WINNABLE else each for each in verdicts)
        return list(zip(deals, results, strict=True))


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

    def summary(self) -> dict[str, Any]:
        low, high = interval(self.won, 0, self.games)
        counts = {"games": self.games, "won": self.won}
        counts |= {"resigned": self.resigned, "forfeits": self.forfeits}
        return {"bot": self.bot, **counts, "low": low, "high": high} | {
            "mean_score": self.score / max(1, self.games),
            "ms_a_move": round(1000 * self.seconds / max(1, self.moves), 3),
            "first_forfeit": self.first_forfeit,
        }


class Scoreboard:
    def __init__(self, bots: Sequence[str]) -> None:
        self.each = [_Totals(bot) for bot in bots]
        self.only: Counter[tuple[int, int]] = Counter()  # [a, b]: deals won by bot a and not by b

    def add(self, outcomes: Sequence[Outcome]) -> None:
        for index, (totals, outcome) in enumerate(zip(self.each, outcomes, strict=True)):
            totals.games += 1
            totals.score += outcome.score
            totals.moves += len(outcome.moves)
            totals.seconds += outcome.seconds
            totals.resigned += outcome.name == "resigned"
            if outcome.name == "forfeit":
                totals.forfeits += 1
                totals.first_forfeit = totals.first_forfeit or outcome.reason
            elif outcome.name == "won":
                totals.won += 1
                beaten = (at for at, other in enumerate(outcomes) if other.name != "won")
                self.only.update((index, at) for at in beaten)

    def summaries(self) -> Iterator[dict[str, Any]]:
        """Each bot's figures, and how it compares with each of the others."""
        for one, totals in enumerate(self.each):
            rivals = (other for other in range(len(self.each)) if other != one)
            yield totals.summary() | {"versus": [self._versus(one, other) for other in rivals]}

    def _versus(self, one: int, other: int) -> dict[str, object]:
        wins, losses = self.only[one, other], self.only[other, one]
        split = {"only_won": wins, "only_lost": losses, "p": chance_of_a_split(wins, losses)}
        return {"bot": self.each[other].bot, **split}


def row_of(bot: str, deal: Deal, outcome: Outcome) -> dict[str, object]:
    return {
        "bot": bot,
        "seed": None if deal.seed is None else str(deal.seed),
        "outcome": outcome.name,
        "moves_made": len(outcome.moves),
        "score": outcome.score,
        "reason": outcome.reason,
        **deal.place,
    }


def record_of(bot: str, deal: Deal, outcome: Outcome) -> Record:
    start = deal.position()
    status = Result(outcome.name) if outcome.name in list(Result) else Result.PLAYING
    header = {"player": bot, "outcome": outcome.name}
    header |= {"forfeit": outcome.reason} if outcome.reason else {}
    moves = [read_move(move, len(start.columns)) for move in outcome.moves]
    return Record(start.layout, deal.variant, deal.stock_rule, deal.seed, moves, status, header)
