"""An exact depth-first search over packed tables. docs/solver.md argues for each shortcut.

The search keeps its own stack, since a line may be longer than Python lets calls nest. Its two main
functions are long because they run millions of times, and each call between them would cost time.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, final

from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.knots import NO_KNOT, knot
from scorpion_cli.solver.packed.safe_builds import Outlook
from scorpion_cli.solver.packed.table import (
    KING,
    KINGS,
    Table,
    deals,
    highest,
    is_won,
    loosen,
    move,
    settled,
    with_stock_aside,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

# A line is a list of these: a card to build, minus a card for an empty column, or the deal.
DEAL_STEP: Final = 0
Line = list[int]

# Beside its moves, a table may have these choices.
# The empty column is left empty until another king turns up.
_WAIT: Final = 255
# All the safe builds are made.
_SAFE: Final = 254
# This number and those above it stand for the tables that the deal can lead to.
_DEALT: Final = 256

_MOST_REMEMBERED: Final = 200_000
# After so many positions the search looks whether it is to stop.
_NODES_FOR_A_LOOK: Final = 255
# In the worth of parking a card, a column that is won back outweighs any number of builds.
_COLUMN_WON_BACK: Final = 20


class OutOfBudget(Exception):
    pass


@final
class _Node:
    def __init__(self, table: Table, stock: bytes, waiting: i64, moves: Line) -> None:
        self.table = table
        self.stock = stock
        # If lifts have been put off, these are the kings that were face down at that time.
        self.waiting = waiting
        # These moves led here from the node before.
        self.moves = moves
        # These are the choices not yet tried, the next one last, and the safe builds. Both are set
        # when the node is met. Until then they borrow `moves`, which saves making two lists.
        self.choices = moves
        self.safe = moves
        self.key = b""
        self.dealt: list[Table] | None = None


@final
class Search:
    """Searches under one set of rules."""

    def __init__(
        self,
        kings_only: bool,
        runs_stay: bool,
        stock_waits: bool,
        max_nodes: int,
        must_stop: Callable[[], bool],
        prune: bool = True,
    ) -> None:
        """Compiled code hears no Ctrl-C, so `must_stop` is to be a function in plain Python."""
        self.kings_only = kings_only
        self.runs_stay = runs_stay
        self.stock_waits = stock_waits
        self.max_nodes = max_nodes
        self.must_stop = must_stop
        self.prune = prune
        self.nodes = 0
        # This says whether every move that could matter is being tried.
        self.thorough = kings_only
        self.lost: set[bytes] = set()
        # A search that was not thorough has found no win from these tables.
        self.given_up: set[bytes] = set()
        # An earlier `can_win` has won these tables.
        self.won: set[bytes] = set()
        self.remembers = False
        self.index = CardIndex([], b"")

    def find_win(self, table: Table, stock: bytes) -> Line | None:
        """Give a winning line, or None as a proof that there is none."""
        if stock and self.prune and self.kings_only and not self.stock_waits:
            # A deal that may come at any time makes every order of moves matter, so a loss is
            # proved much sooner in a game with no deal.
            self.thorough = True
            if self._search(with_stock_aside(table, stock), b"") is None:
                return None
            self.lost.clear()
        # Where any card may go to an empty column, or the stock be dealt early, the likely moves
        # are tried alone first.
        self.thorough = self.kings_only and (self.stock_waits or not stock or not self.prune)
        waits = self.stock_waits
        try:
            # A win with a stock that waits is a win with one that need not, and far sooner found.
            self.stock_waits = waits or not self.thorough
            line = self._search(table, stock)
        finally:
            self.stock_waits = waits
        if line is None and not self.thorough:
            self.thorough = True
            line = self._search(table, stock)
        return line

    def can_win(self, table: Table, stock: bytes, renaming: bytes, budget: int) -> bool | None:
        """Decide a table whose cards are renamed by `bytes.translate`. None means undecided."""
        self.max_nodes = self.nodes + budget
        # Where budgets often run out, what is remembered would make a verdict depend on the past.
        self.remembers = self.kings_only and (self.stock_waits or not stock)
        if not self.remembers or len(self.lost) + len(self.won) > _MOST_REMEMBERED:
            self.lost.clear()
            self.given_up.clear()
            self.won.clear()
        renamed = [settled(column.translate(renaming), self.runs_stay) for column in table]
        try:
            return self.find_win(renamed, stock.translate(renaming)) is not None
        except OutOfBudget:
            return None

    def safe_builds(self, table: Table, stock: bytes, renaming: bytes) -> list[int]:
        """Give the builds that no win could be the worse for, with the cards renamed."""
        self.index.read([column.translate(renaming) for column in table], stock.translate(renaming))
        return Outlook(self.index, self.index.builds(), self.runs_stay).safe_builds()

    def _search(self, table: Table, stock: bytes) -> Line | None:
        lost = self.lost if self.thorough else self.given_up
        path: list[_Node] = []
        node = _Node(table.copy(), stock, 0, [])
        while True:
            table = node.table
            if node.stock and _has_hole(table):
                loosen(table, self.kings_only)
            table.sort()
            key = b"".join(table)
            if len(node.stock) > 0:
                # Two guesses may differ in their stock alone.
                key = node.stock + key
            if node.waiting and node.waiting != self._kings_down(table):
                node.waiting = 0
            if node.waiting:
                key += b"\0"
            node.key = key
            if key not in lost:
                if key in self.won or (not node.stock and is_won(table)):
                    return self._note_win(path, lost) + node.moves
                is_time_to_look = not self.nodes & _NODES_FOR_A_LOOK
                if self.nodes >= self.max_nodes or (is_time_to_look and self.must_stop()):
                    for each in path:
                        lost.discard(each.key)
                    raise OutOfBudget
                self.nodes += 1
                # The table counts as lost until a win is found through it.
                lost.add(key)
                node.choices = self._choices(node, not path)
                path.append(node)
            while path and not path[-1].choices:
                path.pop()
            if not path:
                return None
            node = self._next_after(path[-1])

    def _note_win(self, path: list[_Node], lost: set[bytes]) -> Line:
        line: Line = []
        for node in path:
            line.extend(node.moves)
            if self.remembers:
                lost.discard(node.key)
                self.won.add(node.key)
        return line

    def _choices(self, node: _Node, is_first: bool) -> list[int]:
        index = self.index
        index.read(node.table, node.stock)
        if is_first and self.prune and knot(index, self.kings_only, self.runs_stay) != NO_KNOT:
            return []
        builds = index.builds()
        lifts = index.lifts()
        may_deal = len(node.stock) > 0 and not (self.stock_waits and len(builds) + len(lifts) > 0)
        if self.prune and not (self.kings_only or node.stock):
            for card in builds:
                if index.bases >> card & 1:
                    # This build risks nothing, since it can go back to the column that it empties.
                    return [card]
        if node.waiting:
            lifts = []
        elif not self.kings_only and index.holes:
            lifts = parkings(index, self.thorough and (len(node.stock) > 0 or not self.prune))
        choices = builds + lifts if lifts else builds
        if self.prune and len(choices) + may_deal > 1:
            # An outlook foresees neither an early deal nor a parked card. Where cards may be
            # parked, it only guides the first, quick search.
            is_foreseeable = self.stock_waits or not node.stock
            outlook: Outlook | None = None
            if is_foreseeable and (self.kings_only or not self.thorough):
                outlook = Outlook(index, builds, self.runs_stay)
                node.safe = outlook.safe_builds()
                if node.safe:
                    return [_SAFE]
            if not is_first and knot(index, self.kings_only, self.runs_stay) != NO_KNOT:
                return []
            if outlook is not None and self.kings_only:
                choices = _fewest_choices(outlook, builds, lifts)
        if may_deal:
            node.dealt = deals(node.table, node.stock, self.runs_stay)
            ways = [_DEALT + way for way in range(len(node.dealt))]
            # Where cards may be parked, the stock can often be dealt with moves left that would
            # only waste a column.
            choices = ways + choices if self.stock_waits else choices + ways
        choices.reverse()
        return choices

    def _next_after(self, node: _Node) -> _Node:
        choice = node.choices.pop()
        if node.dealt is not None and choice >= _DEALT:
            return _Node(node.dealt[choice - _DEALT], b"", 0, [DEAL_STEP])
        table = node.table.copy() if node.choices else node.table
        if choice == _WAIT:
            return _Node(table, node.stock, self._kings_down(table), [])
        moves = node.safe if choice == _SAFE else [choice]
        for step in moves:
            move(table, step, self.runs_stay)
        return _Node(table, node.stock, node.waiting, moves)

    def _kings_down(self, table: Table) -> i64:
        self.index.read(table, b"")
        return self.index.cards & ~self.index.face_up & KINGS


def _has_hole(table: Table) -> bool:
    return any(len(column) == 1 for column in table)


def _fewest_choices(outlook: Outlook, builds: list[int], lifts: list[int]) -> list[int]:
    """Give the smallest set of moves that is sure to hold a winning one, if any move wins."""
    choices = [*lifts, _WAIT] if lifts and outlook.shows_king else lifts or builds
    if len(choices) > 2:
        group = outlook.rival_builds(len(choices))
        if group:
            return outlook.most_freeing_first(group)
    return choices if lifts else outlook.most_freeing_first(builds)


def parkings(index: CardIndex, built_too: bool) -> list[int]:
    """Give the moves of any card to an empty column, the likeliest first and a built card last."""
    one: i64 = 1
    loose = index.unbuilt | KINGS
    cards = index.face_up & index.liftable & (-1 if built_too else loose)
    ranks: list[int] = []
    while cards:
        card = highest(cards)
        cards ^= one << card
        worth: i64 = _promise(index, card) if loose >> card & 1 else 0
        ranks.append(-(worth << 6 | card))
    ranks.sort()
    return [-(-rank & 63) for rank in ranks]


def _promise(index: CardIndex, card: i64) -> i64:
    """Guess what parking a card is worth: the builds that follow, and a column won back."""
    worth: i64 = 1
    mover = card
    for _step in range(KING):
        under: i64 = index.bares(mover)
        if not under or under - 1 == card:
            return worth + _COLUMN_WON_BACK
        if under == mover:
            # The card comes from the reserve, and uncovers nothing.
            break
        if not index.face_up >> under & 1:
            worth += 2
        mover = under - 1
        if not index.face_up >> mover & 1:
            break
        worth += 1
    return worth
