"""Whether a position can be won with every card seen, and how."""

from enum import StrEnum
from time import monotonic
from typing import NamedTuple

from notation.errors import counted
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.engine.position import Position, require_known_cards
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.solver.packed.search import Line, OutOfBudget, Search
from scorpion_cli.solver.packed.table import pack
from scorpion_cli.solver.shorten import replay, shortened


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"  # a proof
    UNKNOWN = "unknown"  # the budget ran out


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # from the position asked about to the win; empty unless winnable
    reason: str
    nodes: int  # how many positions were searched


def solve(
    position: Position, *, max_nodes: int = MAX_NODES, timeout: float | None = None
) -> Solution:
    """Search for a win. `timeout` is in seconds."""
    verdict, line, nodes = _search(position, max_nodes, timeout)
    rules = f"{position.variant}, stock rule {position.stock_rule}"
    if verdict is Verdict.WINNABLE:
        moves = shortened(position, line)
        reason = f"it can be won in {counted(len(moves), 'move')}" if moves else "it is won"
        return Solution(verdict, moves, f"{reason} ({rules})", nodes)
    if verdict is Verdict.UNKNOWN:
        reason = f"the search was stopped after {counted(nodes, 'position')}"
    elif position.status is Result.LOST:
        reason = "the stock is dealt and no move is left"
    else:
        reason = f"every line was tried, which took {counted(nodes, 'position')}"
        if knot := find_knot(position):
            reason = knot.reason if knot.is_short else f"{reason}: {knot.reason}"
    return Solution(verdict, (), f"{reason} ({rules})", nodes)


def decide(position: Position, max_nodes: int = MAX_NODES) -> tuple[Verdict, int]:
    """The verdict and the number of positions searched, without the words or a tidy line."""
    verdict, line, nodes = _search(position, max_nodes, None)
    if verdict is Verdict.WINNABLE:
        replay(position, line)
    return verdict, nodes


def _search(position: Position, max_nodes: int, timeout: float | None) -> tuple[Verdict, Line, int]:
    require_known_cards(position)
    deadline = None if timeout is None else monotonic() + timeout
    search = Search(position.variant, position.stock_rule, max_nodes, deadline)
    try:
        line = search.find_win(*pack(position))
    except OutOfBudget:
        return Verdict.UNKNOWN, [], search.nodes
    return Verdict.UNWINNABLE if line is None else Verdict.WINNABLE, line or [], search.nodes
