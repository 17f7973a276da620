"""Searching one view of the table under many guesses at its hidden cards.

The view is packed once, with stand-ins for the hidden cards. A guess only renames the stand-ins.
"""

from collections.abc import Iterator, Sequence
from typing import Self

from notation.cards import Card
from notation.rules import Rules
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.packed.search import safe_builds
from scorpion_cli.solver.packed.table import HOLE, loosen
from scorpion_cli.solver.packing import CARDS, TURN_DOWN, codes, new_search, pack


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
