"""Where a game was thrown away."""

from dataclasses import dataclass

from notation.language import _
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.engine.game import Game
from scorpion_cli.solver.solution import Solution, Verdict, decide, solve


@dataclass(frozen=True)
class Analysis:
    """Whether a reviewed game could be won, and which move threw that away."""

    start: Solution | None  # None if some cards are not known
    losing_move: int | None = None  # its number, from 1
    move: Move | None = None  # the losing move itself
    win: tuple[Move, ...] = ()  # the moves that would have won in its place
    undecided_after: int | None = None  # so many moves, where the budget ran out
    is_won: bool = False

    @property
    def winnable(self) -> bool | None:
        """At the start. None if that is not known."""
        is_known = self.start and self.start.verdict is not Verdict.UNKNOWN
        return self.start.verdict is Verdict.WINNABLE if self.start and is_known else None

    @property
    def better(self) -> Move | None:
        return self.win[0] if self.win else None

    @property
    def decided(self) -> bool:
        return self.undecided_after is None

    @property
    def reason(self) -> str:
        if self.start is None:
            return _("some cards are not known, so only the choices are judged")
        if self.winnable is None:
            return _("undecided at the start: {reason}", reason=self.start.reason)
        if not self.winnable:
            return _("this could not be won from the start: {reason}", reason=self.start.reason)
        if not self.decided:
            return _(
                "this could be won at the start, but after move {number}"
                " it is undecided within the budget",
                number=self.undecided_after,
            )
        if self.losing_move:
            return _(
                "move {number}, {move}, threw the game away; {better} would have won",
                number=self.losing_move,
                move=self.move,
                better=self.win[0],
            )
        if self.is_won:
            return _("no move threw the game away: it was won")
        return _("no move threw the game away: it can still be won")


def find_losing_move(game: Game, max_nodes: int) -> Analysis:
    positions = [step.position for step in game.steps]
    start = solve(positions[0], max_nodes=max_nodes)
    if start.verdict is not Verdict.WINNABLE:
        return Analysis(start, undecided_after=0 if start.verdict is Verdict.UNKNOWN else None)
    # No move leads from a lost position to a winnable one, so the turn can be found by halving.
    winnable, lost = 0, len(positions)
    probe = lost - 1
    while lost - winnable > 1:
        verdict = decide(positions[probe], max_nodes)[0]
        if verdict is Verdict.UNKNOWN:
            return Analysis(start, undecided_after=probe)
        winnable, lost = (probe, lost) if verdict is Verdict.WINNABLE else (winnable, probe)
        probe = (winnable + lost) // 2
    if lost == len(positions):
        return Analysis(start, is_won=game.status is Result.WON)
    win = solve(positions[winnable], max_nodes=max_nodes).moves
    return Analysis(start, lost, game.moves[winnable], win)
