"""Saves in PySolFC's format, made from our own games."""

import io
import pickle
import re

from notation import deal, read_move
from notation.cards import RUNS
from notation.variants import Variant

# PySolFC numbers its cards, its games and its stacks. Four stacks for finished runs come between
# the stock and the columns.
IDS = {card: n for n, card in enumerate(card for suit in "cshd" for card in reversed(RUNS[suit]))}
GAMES = {"classic": 29, "scorpion-ii": 672, "easy": 185, "wasp-ii": 976, "three-blind-mice": 305}
STOCK = 0
FIRST_COLUMN = 5
# PySolFC adds this to the number of a deal that has Microsoft's shuffle.
MS = 1 << 1000


class Saved:
    """Any object of PySolFC. The pickles are made to name it as one."""

    def __init__(self, **attributes):
        self.__dict__.update(attributes)


class Table:
    """A game in PySolFC. A finished run stays until it is taken, and no move is checked."""

    def __init__(self, seed=5, variant="classic", number=None):
        layout = deal(seed, variant)
        self.variant = Variant(variant)
        self.number = MS + seed if number is None else number
        is_reserve = self.variant.rules.stock_rule == "reserve"
        reserve = [[card] for card in layout.stock if is_reserve]
        stock = [] if is_reserve else list(layout.stock[::-1])
        self.stacks = [stock, [], [], [], [], *map(list, layout.columns), *reserve]
        self.history = []
        self.undone = []

    def carry(self, count, source, target):
        self.stacks[target] += self.stacks[source][-count:]
        del self.stacks[source][-count:]
        return Saved(ncards=count, from_stack_id=source, to_stack_id=target, frames=0, shadow=-1)

    def move(self, card, stack):
        source = next(n for n, cards in enumerate(self.stacks) if card in cards)
        count = len(self.stacks[source]) - self.stacks[source].index(card)
        self.history.append([self.carry(count, source, stack), Saved(stack_id=source)])

    def play(self, moves, takes_runs=True):
        for move in map(read_move, map(str, moves)):
            if move.card:
                self.move(move.card, FIRST_COLUMN + move.column - 1)
            else:
                self.history.append([self.carry(1, STOCK, FIRST_COLUMN + n) for n in range(3)])
            if takes_runs:
                for _suit in RUNS:
                    self.take_a_run()
        return self

    def take_a_run(self):
        for number, (suit, run) in enumerate(RUNS.items(), 1):
            if any(tuple(cards[-13:]) == run for cards in self.stacks[FIRST_COLUMN:]):
                self.move(f"K{suit}", number)

    def values(self, comment=""):
        """The values of a save, in the order in which PySolFC pickles them."""
        moves = Saved(history=self.history + self.undone, index=len(self.history), current=[])
        values = ["PySolFC", "3.6.1", (3, 6, 1), 0, 1, GAMES[self.variant], self.number, (1, 2)]
        values.append(len(self.stacks))
        for cards in self.stacks:
            values += [len(cards), *(value for card in cards for value in (IDS[card], 1))]
        about = Saved(bookmarks={}, comment=comment)
        return [*values, 1, False, Saved(stack_caps=[]), about, moves, [], Saved(), Saved(), "EOF"]

    def saved(self, comment="", protocol=5):
        return pickled(self.values(comment), protocol)


def pickled(values, protocol=5):
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol)
    for value in values:
        pickler.dump(value)
    # The two names have one length, so every length in the pickles stays right.
    return re.sub(rb"tests\.pysolfc", b"pysollib.game", file.getvalue())
