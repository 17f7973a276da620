"""Where a game was thrown away."""

from typing import NamedTuple

from notation.errors import require_type
from notation.language import _
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.engine.game import Game
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.solution import SearchResult, Verdict, decide, search_for_win


class Analysis(NamedTuple):
    """What `analyze` finds: whether a game could be won, and which move threw that away."""

    winnable: bool | None  # at the start; None if the budget ran out
    losing_move: int | None  # its number, from 1
    better: Move | None  # a move that would have won in its place
    reason: str
    decided: bool = True  # False if the budget ran out before the answer was whole
    win: tuple[Move, ...] = ()  # the whole win that starts with `better`


class TurningPoint(NamedTuple):
    """An `Analysis` before it is put into the words of some language."""

    start: SearchResult | None  # None if some cards are not known
    number: int | None = None  # of the losing move
    move: Move | None = None
    win: tuple[Move, ...] = ()
    undecided_after: int | None = None  # so many moves
    is_won: bool = False

    @property
    def winnable(self) -> bool | None:
        is_known = self.start and self.start.verdict is not Verdict.UNKNOWN
        return self.start.verdict is Verdict.WINNABLE if self.start and is_known else None

    @property
    def is_decided(self) -> bool:
        return self.undecided_after is None

    def worded(self) -> Analysis:
        better = self.win[0] if self.win else None
        reason = self._reason()
        return Analysis(self.winnable, self.number, better, reason, self.is_decided, self.win)

    def _reason(self) -> str:
        if self.start is None:
            return _("some cards are not known, so only the choices are judged")
        if self.winnable is None:
            return _("undecided at the start: {reason}", reason=self.start.worded().reason)
        if not self.winnable:
            reason = self.start.worded().reason
            return _("this could not be won from the start: {reason}", reason=reason)
        if not self.is_decided:
            return _(
                "this could be won at the start, but after move {number}"
                " it is undecided within the budget",
                number=self.undecided_after,
            )
        if self.number:
            return _(
                "move {number}, {move}, threw the game away; {better} would have won",
                number=self.number,
                move=self.move,
                better=self.win[0],
            )
        if self.is_won:
            return _("no move threw the game away: it was won")
        return _("no move threw the game away: it can still be won")


def analyze(game: Game, *, max_nodes: int = MAX_NODES) -> Analysis:
    """Find the move after which a game could no longer be won. The budget is for each search.

    Raises `ScorpionError` (`unknown-cards`) if the game's start holds a `??`.
    """
    return find_turning_point(game, max_nodes).worded()


def find_turning_point(game: Game, max_nodes: int) -> TurningPoint:
    require_type("game", game, Game)
    positions = [step.position for step in game.steps]
    start = search_for_win(positions[0], max_nodes)
    if start.verdict is not Verdict.WINNABLE:
        return TurningPoint(start, undecided_after=0 if start.verdict is Verdict.UNKNOWN else None)
    # No move leads from a lost position to a winnable one, so the turn can be found by halving.
    winnable, lost = 0, len(positions)
    probe = lost - 1
    while lost - winnable > 1:
        verdict = decide(positions[probe], max_nodes)[0]
        if verdict is Verdict.UNKNOWN:
            return TurningPoint(start, undecided_after=probe)
        winnable, lost = (probe, lost) if verdict is Verdict.WINNABLE else (winnable, probe)
        probe = (winnable + lost) // 2
    if lost == len(positions):
        return TurningPoint(start, is_won=game.status is Result.WON)
    win = search_for_win(positions[winnable], max_nodes).moves
    return TurningPoint(start, lost, game.moves[winnable], win)
