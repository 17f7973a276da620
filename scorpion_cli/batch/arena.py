"""Several bots play the same deals, and each game is given as a row of JSON or as a record.

A bot is built in, or is a Python function, or is an external program. The last two kinds run in
child processes. The deals are shared among workers: local processes, or those of a Dask cluster.
"""

import threading
from collections.abc import Callable
from typing import NamedTuple

from notation import Record, Result, read_move
from scorpion_cli.batch.built_in_bots import BUILT_IN, BuiltInBot
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.function_bot import FunctionBot, names_a_function
from scorpion_cli.batch.process_bot import ProcessBot
from scorpion_cli.batch.program_bot import ProgramBot
from scorpion_cli.batch.referee import Limits, Outcome
from scorpion_cli.engine.game import Game
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.solution import Verdict

Bot = BuiltInBot | ProcessBot
# This caches a worker's bots between calls of `Arena.play`, so that they need not be started again.
# It is thread-local, since a worker of a Dask cluster may run several calls at once.
_this_thread = threading.local()


class Round(NamedTuple):
    """One deal, and how each bot's game on it ended."""

    deal: Deal
    outcomes: tuple[Outcome, ...] = ()
    """Each bot has one outcome, unless the deal was skipped."""
    skipped_as: Verdict | None = None
    """If `only_winnable` ruled the deal out, this is its verdict: unwinnable or unknown."""


class Arena(NamedTuple):
    """All that a worker must know to play its share of the deals."""

    bots: tuple[str, ...]
    limits: Limits
    only_winnable: bool
    """Whether each deal is solved first, and is skipped unless the solver finds a win."""
    state_of: Callable[[Game], object]
    """This turns a game into the JSON object that an external program is sent before each move."""
    keeps_bots: bool
    """Whether the bots' processes are left running between calls of `play`.

    It must be False on a cluster, whose workers outlive the command and would never stop them.
    """

    def play(self, deals: list[Deal]) -> list[Round]:
        skipped = [self._reason_to_skip(deal) for deal in deals]
        to_play = [deal for deal, verdict in zip(deals, skipped, strict=True) if verdict is None]
        outcomes_by_deal = zip(*self._outcomes_by_bot(to_play), strict=True)
        rounds = []
        for deal, verdict in zip(deals, skipped, strict=True):
            if verdict is None:
                rounds.append(Round(deal, next(outcomes_by_deal)))
            else:
                rounds.append(Round(deal, skipped_as=verdict))
        return rounds

    def _reason_to_skip(self, deal: Deal) -> Verdict | None:
        if not self.only_winnable:
            return None
        verdict, _nodes = deal.decide(MAX_NODES)
        return None if verdict is Verdict.WINNABLE else verdict

    def _outcomes_by_bot(self, deals: list[Deal]) -> list[list[Outcome]]:
        if getattr(_this_thread, "arena", None) != self:
            _this_thread.bots = [self._make_bot(name) for name in self.bots]
            _this_thread.arena = self
        bots: list[Bot] = _this_thread.bots
        try:
            return [list(bot.play(deals)) for bot in bots]
        finally:
            for bot in bots:
                if isinstance(bot, ProcessBot):
                    self._stop_or_flush(bot)

    def _make_bot(self, name: str) -> Bot:
        if name in BUILT_IN:
            return BuiltInBot(BUILT_IN[name], self.limits)
        if names_a_function(name):
            return FunctionBot(name, self.limits)
        return ProgramBot(name, self.limits, self.state_of)

    def _stop_or_flush(self, bot: ProcessBot) -> None:
        if not self.keeps_bots:
            bot.stop()
        elif bot.child:
            # This worker may be killed after its last deal. Whatever the bot has written to
            # standard error would then be lost, unless it is passed on now.
            bot.child.flush_stderr()


def row_of(bot: str, deal: Deal, outcome: Outcome) -> dict[str, object]:
    return {
        "bot": bot,
        "seed": None if deal.seed is None else str(deal.seed),
        "outcome": outcome.name,
        "moves_made": len(outcome.moves),
        "score": outcome.score,
        "reason": outcome.reason,
        **deal.origin_keys,
    }


def record_of(bot: str, deal: Deal, outcome: Outcome) -> Record:
    start = deal.position()
    result = Result(outcome.name) if outcome.name in ("won", "lost") else Result.PLAYING
    header = {"player": bot, "outcome": outcome.name}
    if outcome.reason:
        header["forfeit"] = outcome.reason
    moves = [read_move(move, len(start.columns)) for move in outcome.moves]
    return Record(start.layout, deal.variant, deal.stock_rule, deal.seed, moves, result, header)
