"""Where a game was thrown away."""

from typing import NamedTuple

from notation.errors import require_type
from notation.language import _
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.engine.game import Game
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.solution import Verdict, decide, solve


class Analysis(NamedTuple):
    winnable: bool | None  # at the start; None if the budget ran out
    losing_move: int | None  # its number, from 1
    better: Move | None  # a move that would have won in its place
    reason: str
    decided: bool = True  # False if the budget ran out before the answer was whole
    win: tuple[Move, ...] = ()  # the whole win that starts with `better`


def analyze(game: Game, *, max_nodes: int = MAX_NODES) -> Analysis:
    """Find the move after which a game could no longer be won. The budget is for each search."""
    require_type("game", game, Game)
    positions = [step.position for step in game.steps]
    start = solve(positions[0], max_nodes=max_nodes)
    if start.verdict is Verdict.UNKNOWN:
        return Analysis(
            None, None, None, _("undecided at the start: {reason}", reason=start.reason), False
        )
    if start.verdict is Verdict.UNWINNABLE:
        return Analysis(
            False,
            None,
            None,
            _("this could not be won from the start: {reason}", reason=start.reason),
        )
    # No move leads from a lost position to a winnable one, so the turn can be found by halving.
    winnable, lost = 0, len(positions)
    probe = lost - 1
    while lost - winnable > 1:
        verdict = decide(positions[probe], max_nodes)[0]
        if verdict is Verdict.UNKNOWN:
            reason = _(
                "this could be won at the start, but after move {number}"
                " it is undecided within the budget",
                number=probe,
            )
            return Analysis(True, None, None, reason, False)
        winnable, lost = (probe, lost) if verdict is Verdict.WINNABLE else (winnable, probe)
        probe = (winnable + lost) // 2
    if lost == len(positions):
        if game.status is Result.WON:
            return Analysis(True, None, None, _("no move threw the game away: it was won"))
        return Analysis(True, None, None, _("no move threw the game away: it can still be won"))
    win = solve(positions[winnable], max_nodes=max_nodes).moves
    reason = _(
        "move {number}, {move}, threw the game away; {better} would have won",
        number=lost,
        move=game.moves[winnable],
        better=win[0],
    )
    return Analysis(True, lost, win[0], reason, True, win)
