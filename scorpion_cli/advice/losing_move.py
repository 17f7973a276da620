"""Whether a game could be won at all, and which move lost it, as seen with every card."""

from dataclasses import dataclass

from notation import Move, Result
from notation.language import _
from scorpion_cli.engine.game import Game
from scorpion_cli.solver.solution import Solution, Verdict, decide, solve


@dataclass(frozen=True)
class Analysis:
    """Whether a reviewed game could be won, and which was the losing move."""

    start: Solution | None
    """What the solver found for the game's start. None if some cards are not known."""
    losing_move: int | None = None
    """The number, from 1, of the move after which the game could no longer be won."""
    move: Move | None = None
    """The losing move itself."""
    win: tuple[Move, ...] = ()
    """The moves that would have won in the losing move's place."""
    undecided_after: int | None = None
    """If a search reached its limit, it did so on the position after this many moves."""
    is_won: bool = False
    is_veiled: bool = False
    """Whether `reason`, and the texts of the review, must name no hidden card."""

    @property
    def winnable(self) -> bool | None:
        """Whether the game could be won at its start. None if that is not known."""
        if self.start is None or self.start.verdict is Verdict.UNKNOWN:
            return None
        return self.start.verdict is Verdict.WINNABLE

    def is_winnable_after(self, moves_made: int) -> bool | None:
        if not self.winnable:
            return self.winnable
        if not self.decided:
            return None
        return self.losing_move is None or moves_made < self.losing_move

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
        if not self.winnable and self.is_veiled:
            return _("this could not be won from the start")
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
                "move {number}, {move}, was the losing move; {better} would have won",
                number=self.losing_move,
                move=self.move,
                better=self.win[0],
            )
        if self.is_won:
            return _("the game was won")
        return _("the game can still be won")


def find_losing_move(game: Game, max_nodes: int) -> Analysis:
    positions = [step.position for step in game.steps]
    start = solve(positions[0], max_nodes=max_nodes)
    if start.verdict is not Verdict.WINNABLE:
        return Analysis(start, undecided_after=0 if start.verdict is Verdict.UNKNOWN else None)
    # No move leads from a lost position to a winnable one, so a binary search finds the move.
    winnable = 0
    lost = len(positions)
    probe = lost - 1
    while lost - winnable > 1:
        verdict = decide(positions[probe], max_nodes).verdict
        if verdict is Verdict.UNKNOWN:
            return Analysis(start, undecided_after=probe)
        if verdict is Verdict.WINNABLE:
            winnable = probe
        else:
            lost = probe
        probe = (winnable + lost) // 2
    if lost == len(positions):
        return Analysis(start, is_won=game.status is Result.WON)
    win = solve(positions[winnable], max_nodes=max_nodes).moves
    return Analysis(start, lost, game.moves[winnable], win)
