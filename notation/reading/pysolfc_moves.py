"""Turning the history of a game saved by the solitaire program PySolFC into our moves.

PySolFC keeps its cards in numbered stacks: the stock, four for finished runs, the columns, and any
reserve. It records a transfer of a number of cards from one stack to another, where we name a card
and a column. Its rules ("there") differ from ours ("here") in two ways. There a finished run, a
whole suit in order, may stay on the table and be moved, while here it has left. There a player may
leave a card unturned, while here it turns by itself. So a save is followed only as long as our
rules give the same position.
"""

from collections.abc import Iterator
from typing import NamedTuple

from notation.cards import KING, RUNS, Card
from notation.exceptions import bad_file
from notation.language import _
from notation.layout import Layout
from notation.moves import DEAL, Move

Stacks = list[list[Card]]
STOCK = 0
FIRST_COLUMN = 5


class Transfer(NamedTuple):
    """A move of `cards` cards between two stacks' ends. If `cards` is 0, the end card turns."""

    cards: int
    source: int
    target: int


def carry(stacks: Stacks, transfer: Transfer) -> list[Card]:
    """Make a transfer, and give its cards. One that cannot be made raises `ValueError`."""
    count, source, target = transfer
    if min(transfer) < 0 or source == target or not 0 < count <= len(stacks[source]):
        raise ValueError
    cards = stacks[source][-count:]
    del stacks[source][-count:]
    stacks[target] += cards
    return cards


def our_moves(stacks: Stacks, transfers: list[Transfer], start: Layout) -> Iterator[Move]:
    """Make the transfers on the stacks, which lie as `start` does, and give our move for each.

    `ScorpionError` is raised at the first transfer that our rules cannot repeat.
    """
    table = _Table(stacks, start)
    for transfer in transfers:
        move = table.follow(transfer)
        if move is not None:
            yield move
    table.check_finished_runs()


class _Table:
    """PySolFC's stacks, and what our rules would have made of the same cards."""

    def __init__(self, stacks: Stacks, start: Layout) -> None:
        self._stacks = stacks
        self._columns = stacks[FIRST_COLUMN : FIRST_COLUMN + len(start.columns)]
        self._stock_size = len(start.stock)
        piles = zip(start.columns, start.face_down, strict=True)
        self._face_down_here = {card for column, down in piles for card in column[:down]}
        self._face_down_there = self._face_down_here.copy()
        self._finished_suits: set[str] = set()

    def follow(self, transfer: Transfer) -> Move | None:
        """Make a transfer, and give our move for it, if it is one under our rules."""
        if not transfer.cards:
            self._face_down_there.difference_update(self._stacks[transfer.source][-1:])
            return None
        dealt = self._stock_size - len(self._stacks[STOCK])
        is_half_dealt = bool(self._stacks[STOCK] and dealt)
        move: Move | None
        if is_half_dealt or transfer.source == STOCK:
            self._deal_one_card(transfer, dealt)
            # PySolFC deals card by card, and only the last of those makes our one move.
            if self._stacks[STOCK]:
                return None
            move = DEAL
        else:
            move = self._move_cards(transfer)
        for column in self._columns:
            self._settle(column)
        return move

    def check_finished_runs(self) -> None:
        for suit in sorted(self._finished_suits):
            run = RUNS[suit]
            if not any("".join(run) in "".join(stack) for stack in self._stacks):
                raise bad_file(_("the finished run of the {card} is taken apart", card=run[0]))

    def _deal_one_card(self, transfer: Transfer, dealt: int) -> None:
        covered = self._stacks[transfer.target][-1:]
        carry(self._stacks, transfer)
        if transfer != Transfer(1, STOCK, FIRST_COLUMN + dealt):
            raise bad_file(_("the stock is dealt in another way"))
        if not self._face_down_there.isdisjoint(covered):
            cause = _(
                "the stock falls on a card of column {column} that was not turned up",
                column=dealt + 1,
            )
            raise bad_file(cause)

    def _move_cards(self, transfer: Transfer) -> Move | None:
        """Make a transfer and give our move, or None if it moves only a run that has left here."""
        cards = self._still_here(carry(self._stacks, transfer))
        if not cards:
            return None
        column = transfer.target - FIRST_COLUMN + 1
        if not 0 < column <= len(self._columns):
            raise bad_file(_("{card} goes to no column", card=cards[0]))
        return Move(cards[0], column)

    def _settle(self, column: list[Card]) -> None:
        """Do what our rules do by themselves: turn up the end card, and remove a finished run."""
        while cards := self._still_here(column):
            end = cards[-1]
            self._face_down_here.discard(end)
            if tuple(cards[-KING:]) != RUNS[end.suit] or cards[-KING] in self._face_down_here:
                return
            self._finished_suits.add(end.suit)

    def _still_here(self, cards: list[Card]) -> list[Card]:
        return [card for card in cards if card.suit not in self._finished_suits]
