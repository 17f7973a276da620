"""Fitting a column into a terminal's rows, so that it always reads downwards.

A run is a stretch of one suit in falling order. A column that is too long first has its runs
folded, each into one row. If it is still too long, it goes on in a further lane beside the first,
as the text of a newspaper does:

    ▒▒x3 ┌ 5♥      This column is three face-down cards, the 8♦, the run from the Q♠ down to the
      8♦ │10♠      7♠, and the 4♥. Then come the 5♥, the 10♠ and the Q♣, which is its end.
    Q…7♠ │ Q♣
      4♥ ┘
"""

from collections.abc import Container
from enum import Enum, auto
from typing import NamedTuple

from notation import Card
from notation.layout import Cards

# These are the widths of the longest name of a card, 10♠, and of a folded run, 10…7♠.
_CARD_WIDTH = 3
_FOLD_WIDTH = 5
_SHORTEST_FOLDED_RUN = 3
# In a narrow lane a folded run takes three rows, so only a longer one gains by it.
_SHORTEST_FOLDED_RUN_IF_NARROW = 4


class Shows(Enum):
    """What one row of a column shows."""

    BACKS = auto()
    """One face-down card, or all of them together."""
    FACES = auto()
    """One face-up card, or a whole run."""
    MIDDLE_OF_A_RUN = auto()
    """In a lane too narrow for a folded run, the run's first and last card have their own rows."""
    COUNT = auto()
    """Only the number of some cards, for which even the last lane has no room."""


class Row(NamedTuple):
    shows: Shows
    cards: Cards
    run: Cards = ()
    """The whole run that a face-up card is in. A loose card is a run of one."""


Lane = list[Row]


def lane_widths(room: int, count: int) -> list[int]:
    """Share a column's width out among `count` lanes, with a line between each two."""
    width, left_over = divmod(room - (count - 1), count)
    return [width + 1 if index < left_over else width for index in range(count)]


class ColumnFitter:
    def __init__(self, column: Cards, face_down: int, lit: Container[Card]) -> None:
        self._backs = column[:face_down]
        self._runs = _runs_of(column[face_down:], lit)
        self._length = len(column)

    def lanes(self, heights: list[int], room: int, movable: Container[Card | None]) -> list[Lane]:
        """Give as few lanes as will do, at the first of these heights that they fit into.

        `room` is the width that the lanes share. If even the most lanes are too few, some cards
        are left out, chosen so as to hide the fewest `movable` cards.
        """
        most_lanes = max(1, (room + 1) // (_CARD_WIDTH + 1))
        for count in range(1, most_lanes + 1):
            for height in heights:
                rows = self._straight(height) if count == 1 else self._folded(room, count)
                if len(rows) <= count * height:
                    return _cut_into_lanes(rows, height)
        return _cut_into_lanes(_shortened(rows, most_lanes * height, movable), height)

    def _straight(self, height: int) -> list[Row]:
        """Give the rows of one lane. Fold the longest runs, then the backs, until they fit."""
        excess = self._length - height
        folded = set()
        for run in sorted(self._runs, key=len, reverse=True):
            if excess > 0 and len(run) >= _SHORTEST_FOLDED_RUN:
                folded.add(run)
                excess -= len(run) - 1
        rows = self._back_rows(are_folded=excess > 0)
        for run in self._runs:
            rows += [Row(Shows.FACES, run, run)] if run in folded else _row_for_each(run)
        return rows

    def _folded(self, room: int, lane_count: int) -> list[Row]:
        """Fold all that can be folded, for a column that needs several lanes."""
        is_narrow = min(lane_widths(room, lane_count)) < _FOLD_WIDTH
        shortest_folded = _SHORTEST_FOLDED_RUN_IF_NARROW if is_narrow else _SHORTEST_FOLDED_RUN
        rows = self._back_rows(are_folded=True)
        for run in self._runs:
            singles = _row_for_each(run)
            if len(run) < shortest_folded:
                rows += singles
            elif is_narrow:
                rows += [singles[0], Row(Shows.MIDDLE_OF_A_RUN, run[1:-1], run), singles[-1]]
            else:
                rows.append(Row(Shows.FACES, run, run))
        return rows

    def _back_rows(self, are_folded: bool) -> list[Row]:
        if are_folded and self._backs:
            return [Row(Shows.BACKS, self._backs)]
        return [Row(Shows.BACKS, (card,)) for card in self._backs]


def _runs_of(cards: Cards, lit: Container[Card]) -> list[Cards]:
    """Cut cards into runs. A `lit` card, which is to stand out, starts one, so no fold hides it."""
    runs: list[Cards] = []
    for card in cards:
        if runs and runs[-1][-1] is card.builds_on and card not in lit:
            runs[-1] += (card,)
        else:
            runs.append((card,))
    return runs


def _row_for_each(run: Cards) -> list[Row]:
    return [Row(Shows.FACES, (card,), run) for card in run]


def _cut_into_lanes(rows: list[Row], height: int) -> list[Lane]:
    return [rows[start : start + height] for start in range(0, len(rows), height)]


def _shortened(rows: list[Row], most: int, movable: Container[Card | None]) -> list[Row]:
    """Cut to `most` rows: a count replaces the inner stretch with the fewest movable cards."""
    length = len(rows) - most + 1

    def movable_cards_from(start: int) -> int:
        return sum(row.cards[0] in movable for row in rows[start : start + length])

    start = min(range(1, len(rows) - length), key=movable_cards_from)
    left_out = tuple(card for row in rows[start : start + length] for card in row.cards)
    return [*rows[:start], Row(Shows.COUNT, left_out), *rows[start + length :]]
