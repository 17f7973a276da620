"""From positions and deal numbers to the search's packed tables, and searching under guesses.

For guesses a view is packed once, with stand-ins for its hidden cards. A guess only renames those.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from time import monotonic
from typing import Self

from notation import Card, Rules, StockRule
from notation.cards import PACK, SUITS
from notation.deals import Seed, shuffled
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.packed import search
from scorpion_cli.solver.packed.search import safe_builds
from scorpion_cli.solver.packed.table import (
    BYTE,
    DOWN,
    ELSEWHERE,
    HOLE,
    LANDING,
    LOOSE,
    RESERVE,
    Table,
    loosen,
)

CODES: dict[Card, int] = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK}
CARDS = {code: card for card, code in CODES.items()}
IS_COMPILED = not search.__file__.endswith(".py")
TURN_DOWN = bytes((code + DOWN) % 256 for code in range(256))


def codes(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODES.__getitem__, cards))


def pack(position: Position) -> tuple[Table, bytes]:
    """The table, and the stock that is still to be dealt. Every card must be known."""
    columns = map(codes, position.columns)
    return _table(columns, position.face_down, codes(position.stock), position.stock_rule)


def pack_deal(seed: Seed, rules: Rules) -> tuple[Table, bytes]:
    """As `pack` of the deal's position, without the cost of making that."""
    cards = codes(shuffled(seed))
    width, end = rules.columns, len(cards) - rules.stock_size
    columns = [cards[index:end:width] for index in range(width)]
    return _table(columns, rules.face_down, cards[end:], rules.stock_rule)


def new_search(
    rules: Rules, max_nodes: int, timeout: float | None = None, prune: bool = True
) -> search.Search:
    deadline = inf if timeout is None else monotonic() + timeout

    def must_stop() -> bool:
        return monotonic() >= deadline

    waits, budget = rules.stock_rule.waits, int(min(max_nodes, 10**18))
    return search.Search(rules.kings_only, rules.runs_stay, waits, budget, must_stop, prune)


def _table(
    columns: Iterable[bytes], face_down: tuple[int, ...], stock: bytes, stock_rule: StockRule
) -> tuple[Table, bytes]:
    table = []
    dealt_on = 0 if stock_rule.is_reserve else len(stock)
    for index, cards in enumerate(columns):
        tag = LANDING + index if index < dealt_on else ELSEWHERE
        if down := face_down[index]:
            cards = cards[:down].translate(TURN_DOWN) + cards[down:]
        table.append(BYTE[tag if dealt_on and cards else LOOSE] + cards)
    return (table, stock) if dealt_on else (table + [bytes([RESERVE, c]) for c in stock], b"")


class PackedView:
    """A position with stand-ins, as the search takes it. Its bytes are for this module alone."""

    def __init__(self, position: Position) -> None:
        self.table, self.stock = pack(position)
        self.kings_only = position.variant.kings_only

    def with_stock_dealt(self) -> Self:
        """It is left unsettled: an ace of the stock may finish a run in one guess only."""
        stock, self.stock = self.stock, b""
        self.table = [HOLE + cards[1:] + stock[at : at + 1] for at, cards in enumerate(self.table)]
        return self

    def key(self) -> str:
        """Equal for views that shifts turn into each other."""
        table = self.table.copy()
        if self.stock and HOLE in table:
            loosen(table, self.kings_only)
        return b"".join(sorted(table)).hex()


class GuessSearch:
    """Searches under numbered guesses. What it has settled serves each later guess and view."""

    def __init__(self, rules: Rules) -> None:
        self._runs_stay = rules.runs_stay
        self._search = new_search(rules, 0)
        self.start_guessing([], iter([()]))

    def start_guessing(self, stand_ins: list[Card], orders: Iterator[Sequence[Card]]) -> None:
        """Guess number N puts the cards of the Nth order in the place of the stand-ins."""
        self._stand_ins, self._more_orders = _up_and_down(stand_ins), orders
        self._renamings: list[bytes] = []
        self.orders: list[Sequence[Card]] = []

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def can_win(self, view: PackedView, guess: int, max_nodes: int) -> bool | None:
        """None if that is undecided after so many further positions."""
        return self._search.can_win(view.table, view.stock, self._renaming(guess), max_nodes)

    def safe_builds(self, view: PackedView, guess: int) -> list[Card]:
        """The cards whose builds cannot lose the game."""
        safe = safe_builds(view.table, view.stock, self._renaming(guess), self._runs_stay)
        return [CARDS[code] for code in safe]

    def _renaming(self, guess: int) -> bytes:
        while len(self.orders) <= guess:
            self.orders.append(next(self._more_orders))
            self._renamings.append(bytes.maketrans(self._stand_ins, _up_and_down(self.orders[-1])))
        return self._renamings[guess]


def _up_and_down(cards: Sequence[Card]) -> bytes:
    face_up = codes(cards)
    return face_up + face_up.translate(TURN_DOWN)
