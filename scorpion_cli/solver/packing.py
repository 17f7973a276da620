"""From positions and deal numbers to the search's packed tables, and searching under guesses.

A packed table has a byte string for each column. A view is a position with `??` for each hidden
card, and a guess is one way that those cards could lie. A view is packed once, with stand-ins: the
unseen cards, in any order, in the places of its `??`. A guess then only renames the stand-ins,
which is one `bytes.translate` for each column.
"""

from collections.abc import Iterable
from math import inf
from time import monotonic

from notation import Card, Rules, StockRule
from notation.cards import PACK, SUITS
from notation.deals import Seed, shuffled
from scorpion_cli.engine.guessing import arrangement
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.packed import search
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
    """Give the table, and the stock that is still to be dealt. Every card must be known."""
    columns = map(codes, position.columns)
    return _table(columns, position.face_down, codes(position.stock), position.stock_rule)


def pack_deal(seed: Seed, rules: Rules) -> tuple[Table, bytes]:
    """As `pack` of the deal's position, without the cost of building a `Position`."""
    cards = codes(shuffled(seed))
    width = rules.columns
    end = len(cards) - rules.stock_size
    columns = [cards[index:end:width] for index in range(width)]
    return _table(columns, rules.face_down, cards[end:], rules.stock_rule)


def new_search(
    rules: Rules, max_nodes: int, timeout: float | None = None, prune: bool = True
) -> search.Search:
    deadline = inf if timeout is None else monotonic() + timeout

    def must_stop() -> bool:
        return monotonic() >= deadline

    waits = rules.stock_rule.waits
    # The compiled search counts in 64 bits, and a caller may give infinity.
    budget = int(min(max_nodes, 10**18))
    return search.Search(rules.kings_only, rules.runs_stay, waits, budget, must_stop, prune)


def _table(
    columns: Iterable[bytes], face_down: tuple[int, ...], stock: bytes, stock_rule: StockRule
) -> tuple[Table, bytes]:
    table = []
    dealt_on = 0 if stock_rule.is_reserve else len(stock)
    for index, cards in enumerate(columns):
        tag = LANDING + index if index < dealt_on else ELSEWHERE
        down = face_down[index]
        if down:
            cards = cards[:down].translate(TURN_DOWN) + cards[down:]
        table.append(BYTE[tag if dealt_on and cards else LOOSE] + cards)
    if dealt_on:
        return table, stock
    return table + [bytes([RESERVE, card]) for card in stock], b""


class PackedView:
    """A position with stand-ins, as the search takes it. Only this module reads the bytes."""

    __slots__ = ("key", "stock", "table")

    def __init__(self, position: Position, deals: bool = False) -> None:
        """Pack the position. With `deals`, the stock is first dealt onto its columns.

        No finished run is taken off then, since it depends on the guess whether an ace has come.
        """
        table, stock = pack(position)
        if deals:
            table = [HOLE + column[1:] + stock[at : at + 1] for at, column in enumerate(table)]
            stock = b""
        elif stock and HOLE in table:
            loosen(table, position.variant.kings_only)
        self.table = sorted(table)
        self.stock = stock
        self.key = b"".join(self.table)
        """Views have the same key if moving whole columns can turn one into the other."""


class GuessSearch:
    """Searches views under numbered guesses, each of which only renames their stand-ins."""

    def __init__(self, rules: Rules, stand_ins: list[Card]) -> None:
        self._search = new_search(rules, 0)
        self._codes = codes(stand_ins)
        self._by_place = self._codes.ljust(256, b"\0")
        self._stand_ins = self._codes + self._codes.translate(TURN_DOWN)
        self._renamings: dict[int, bytes] = {}

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def cards(self, guess: int) -> list[Card]:
        """Give the cards that the guess puts in the place of the stand-ins."""
        return [CARDS[code] for code in self._codes.translate(self._renaming(guess))]

    def can_win(self, view: PackedView, guess: int, max_nodes: int) -> bool | None:
        """Whether the view can be won under the guess. None if undecided at `max_nodes`."""
        return self._search.can_win(view.table, view.stock, self._renaming(guess), max_nodes)

    def safe_builds(self, view: PackedView, guess: int) -> list[Card]:
        """Give the cards whose builds cannot lose the game."""
        safe = self._search.safe_builds(view.table, view.stock, self._renaming(guess))
        return [CARDS[code] for code in safe]

    def _renaming(self, guess: int) -> bytes:
        renaming = self._renamings.get(guess)
        if renaming is None:
            cards = arrangement(len(self._codes), guess).translate(self._by_place)
            renaming = bytes.maketrans(self._stand_ins, cards + cards.translate(TURN_DOWN))
            self._renamings[guess] = renaming
        return renaming
