"""An exact depth-first search over packed tables. docs/solver.md argues for each shortcut."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from notation.rules import Rules
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.knots import knot
from scorpion_cli.solver.packed.parking import parkings
from scorpion_cli.solver.packed.safe_builds import Outlook
from scorpion_cli.solver.packed.table import (
    DOWN,
    HOLE,
    KINGS,
    Table,
    builds_needed,
    deals,
    is_won,
    loosen,
    moved,
    with_stock_aside,
)

# A line is a list of these: a card to build, minus a card for an empty column, or the deal.
DEAL_STEP = 0
Line = list[int]

_WAIT = 255  # not a move: leave the empty column empty until another king turns up
_KINGS_DOWN = bytes(king + DOWN for king in KINGS)


class OutOfBudget(Exception):
    pass


class _Node(NamedTuple):
    table: Table
    stock: bytes
    needed: int  # builds still to make
    waiting: int  # the number of face-down kings when lifts were put off, or 0
    moves: tuple[int, ...]  # what led here from the node before


class Search:
    """Searches for one deal. What one search has settled, the next need not look at again."""

    def __init__(
        self,
        rules: Rules,
        max_nodes: int,
        deadline: float | None = None,
        prune: bool = True,
    ) -> None:
        self.kings_only = rules.kings_only
        self.runs_stay = rules.runs_stay
        self.stock_waits = rules.stock_rule.waits
        self.max_nodes = max_nodes
        self.deadline = deadline
        self.prune = prune
        self.nodes = 0
        self.thorough = self.kings_only  # whether every move that could matter is tried
        self.lost: set[bytes] = set()
        self.won: set[bytes] = set()

    def find_win(self, table: Table, stock: bytes) -> Line | None:
        """A winning line, or None as a proof that there is none."""
        if stock and self.prune and self.kings_only and not self.stock_waits:
            # A deal that may come at any time makes every order of moves matter, so a loss is
            # proved much sooner in a game with no deal.
            if self.try_to_win(with_stock_aside(table, stock), b"") is None:
                return None
            self.won.clear()
        line = self.try_to_win(table, stock)
        if line is None and not self.thorough:
            self.thorough = True
            self.lost.clear()
            line = self.try_to_win(table, stock)
        return line

    def try_to_win(self, table: Table, stock: bytes) -> Line | None:
        """As `find_win`, but where any card may go to an empty column, only the likely moves.

        The line stops short where it meets a win that this object has found before.
        """
        lost, won = self.lost, self.won
        path: list[tuple[bytes, tuple[int, ...]]] = []
        pending = [iter([_Node(list(table), stock, builds_needed(table, stock), 0, ())])]
        while pending:
            node = next(pending[-1], None)
            if node is None:
                pending.pop()
                del path[-1:]
                continue
            table, stock, needed, waiting, moves = node
            if stock and HOLE in table:
                table[:] = loosen(table, self.kings_only)
            table.sort()
            joined = b"".join(table)
            key = joined + b"\0" if waiting else joined
            if key in lost:
                continue
            if key in won or (not needed and not stock and is_won(table)):
                keys = [key for key, _ in path]
                lost.difference_update(keys)
                won.update(keys)
                return [move for _, made in path for move in made] + list(moves)
            if self.nodes >= self.max_nodes or (self.deadline and monotonic() > self.deadline):
                lost.difference_update(key for key, _ in path)
                raise OutOfBudget
            self.nodes += 1
            lost.add(key)  # until a win is found through it
            path.append((key, moves))
            pending.append(self._children(node, CardIndex(table, joined, stock), len(path) == 1))
        return None

    def _children(self, node: _Node, index: CardIndex, is_first: bool) -> Iterator[_Node]:
        table, stock, needed, waiting, _ = node
        if (
            is_first
            and self.prune
            and knot(index, needed, self.kings_only, self.runs_stay) is not None
        ):
            return
        builds, lifts = index.builds(), index.lifts()
        may_deal = bool(stock) and not (self.stock_waits and (builds or lifts))
        if not self.kings_only and index.holes:
            lifts = parkings(index, self.thorough)
        choices = builds if waiting else builds + lifts
        if self.prune and len(choices) + may_deal > 1:
            # An outlook foresees neither an early deal nor a parked card. Where cards may be
            # parked, it only guides the first, quick search.
            is_foreseeable = self.stock_waits or not stock
            outlook = None
            if is_foreseeable and (self.kings_only or not self.thorough):
                outlook = Outlook(index, builds, self.runs_stay)
                if safe := outlook.safe_builds():
                    yield self._after(node, safe)
                    return
            if not is_first and knot(index, needed, self.kings_only, self.runs_stay) is not None:
                return
            if outlook and self.kings_only:
                choices = _fewest_choices(outlook, builds, [] if waiting else lifts)
        # In `easy` the stock can often be dealt with moves left that would only waste a column.
        deals_first = may_deal and self.stock_waits
        if deals_first:
            yield from self._deals(node)
        for move in choices:
            if move == _WAIT:
                yield _Node(table, stock, needed, _kings_down(table), ())
            else:
                yield self._after(node, [move])
        if may_deal and not deals_first:
            yield from self._deals(node)

    def _after(self, node: _Node, moves: list[int]) -> _Node:
        table, stock, needed, waiting, _ = node
        for move in moves:
            table = moved(table, move, self.runs_stay)
            needed -= move > 0
        if not self.kings_only and moves[0] < 0:
            needed = builds_needed(table, stock)
        if waiting and _kings_down(table) != waiting:
            waiting = 0
        return _Node(table, stock, needed, waiting, tuple(moves))

    def _deals(self, node: _Node) -> Iterator[_Node]:
        for table in deals(node.table, node.stock, self.runs_stay):
            yield _Node(table, b"", builds_needed(table, b""), 0, (DEAL_STEP,))


def _fewest_choices(outlook: Outlook, builds: list[int], lifts: list[int]) -> list[int]:
    """The smallest set of moves that is sure to hold a winning one, if any move wins."""
    choices = [*lifts, _WAIT] if lifts and outlook.shows_king else lifts or builds
    if len(choices) > 2 and (group := outlook.rival_builds(len(choices))):
        return outlook.most_freeing_first(group)
    return choices if lifts else outlook.most_freeing_first(builds)


def _kings_down(table: Table) -> int:
    joined = b"".join(table)
    return len(joined) - len(joined.translate(None, _KINGS_DOWN))
