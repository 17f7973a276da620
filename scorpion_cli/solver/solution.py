"""Whether a position can be won with every card seen, and how."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from notation import Move, Result, Rules, StockRule, Variant
from notation.arguments import require_type
from notation.deals import Seed
from notation.language import _, ngettext, sentences
from notation.variants import rules_of
from scorpion_cli.engine.position import Position, check_position
from scorpion_cli.engine.unknown_cards import require_known_cards
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.solver.knots import find_knot
from scorpion_cli.solver.packed.search import Line, OutOfBudget
from scorpion_cli.solver.packed.table import Table
from scorpion_cli.solver.packing import new_search, pack, pack_deal
from scorpion_cli.solver.shorten import replay, shortened


class Verdict(StrEnum):
    """Whether a position can be won by someone who sees every card.

    Each member is a string, so `Verdict.WINNABLE == "winnable"`.
    """

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    """The search has proved that there is no win."""
    UNKNOWN = "unknown"
    """The search reached its limit of positions or of time."""


class Decision(NamedTuple):
    verdict: Verdict
    nodes: int
    """How many positions were searched."""


@dataclass(frozen=True)
class Solution:
    """What `solve` finds: the verdict, any winning moves, and the reason in words."""

    verdict: Verdict
    moves: tuple[Move, ...]
    """The moves from the position to the win. There are none unless it is winnable."""
    nodes: int
    """How many positions were searched."""
    position: Position = field(repr=False)

    @property
    def reason(self) -> str:
        return _(
            "{reason} ({variant}, stock rule {stock_rule})",
            reason=self._reason(),
            variant=self.position.variant,
            stock_rule=self.position.stock_rule,
        )

    def _reason(self) -> str:
        position = self.position
        moves = self.moves
        nodes = self.nodes
        if self.verdict is Verdict.WINNABLE:
            in_moves = ngettext(
                "it can be won in {count} move", "it can be won in {count} moves", len(moves)
            )
            return in_moves if moves else _("it is won")
        if self.verdict is Verdict.UNKNOWN:
            return ngettext(
                "the search was stopped after {count} position",
                "the search was stopped after {count} positions",
                nodes,
            )
        if position.status is Result.LOST and position.stock_rule.is_reserve:
            return _("no move is left")
        if position.status is Result.LOST:
            return _("the stock is dealt and no move is left")
        # A knot is a set of cards that wait for each other, so that none can ever move. If its
        # cards are few (`is_short`), it is explanation enough.
        knot = find_knot(position)
        if knot and knot.is_short:
            return knot.reason
        tried = ngettext(
            "every line was tried, which took {count} position",
            "every line was tried, which took {count} positions",
            nodes,
        )
        return sentences(tried, knot and knot.reason)


def solve(
    position: Position, *, max_nodes: int = MAX_NODES, timeout: float | None = None
) -> Solution:
    """Search for a win with every card seen, within `max_nodes` positions and `timeout` seconds.

    Raises `ScorpionError` (`unknown-cards`) if some card is not known, which is written `??`.

    >>> from scorpion_cli import Game
    >>> str(solve(Game.from_seed(5).position).verdict)
    'winnable'
    """
    check_position(position)
    require_type("max_nodes", max_nodes, int, float)
    if timeout is not None:
        require_type("timeout", timeout, int, float)
    require_known_cards(position)
    verdict, line, nodes = _search(pack(position), position.rules, max_nodes, timeout)
    moves = shortened(position, line) if verdict is Verdict.WINNABLE else ()
    return Solution(verdict, moves, nodes, position)


def decide(position: Position, max_nodes: int = MAX_NODES) -> Decision:
    """As `solve`, without the cost of shortening the win."""
    require_known_cards(position)
    verdict, line, nodes = _search(pack(position), position.rules, max_nodes)
    if verdict is Verdict.WINNABLE:
        # This is only a check: it raises if the engine refuses the moves that the search found.
        replay(position, line)
    return Decision(verdict, nodes)


def some_win(position: Position, max_nodes: int) -> tuple[Move, ...] | None:
    """Give the moves of a win, not shortened. None if none is found in `max_nodes` positions."""
    verdict, line, _nodes = _search(pack(position), position.rules, max_nodes)
    return replay(position, line) if verdict is Verdict.WINNABLE else None


def decide_deal(seed: Seed, variant: Variant, stock_rule: StockRule, max_nodes: int) -> Decision:
    """As `decide`, for a numbered deal.

    It builds no `Position` and does not check the win, which saves a third of the time or more.
    """
    rules = rules_of(variant, stock_rule)
    verdict, _line, nodes = _search(pack_deal(seed, rules), rules, max_nodes)
    return Decision(verdict, nodes)


def _search(
    packed: tuple[Table, bytes], rules: Rules, max_nodes: int, timeout: float | None = None
) -> tuple[Verdict, Line, int]:
    search = new_search(rules, max_nodes, timeout)
    try:
        line = search.find_win(*packed)
    except OutOfBudget:
        return Verdict.UNKNOWN, [], search.nodes
    if line is None:
        return Verdict.UNWINNABLE, [], search.nodes
    return Verdict.WINNABLE, line, search.nodes
