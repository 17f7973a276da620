"""Tracing backwards from a card that lies on face-down ones, as a person finds a chain.

A chain is a shortest line of moves that turns up a card in a given column. Say that the 10d lies on
face-down cards. It needs the Jd, which is under the Qh. The Qh needs the Kh, which is under the Kc.
The Kc needs an empty column, and there is one. Each of these steps is a link. Where a column has no
chain, the tracing comes to a stop instead.

A card's tail is the cards that lie on it. A view is a position with its hidden cards unknown.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from notation import Card, Move
from notation.layout import Cards, locate
from scorpion_cli.engine.foresight import foreseen, foreseen_after, turned_columns
from scorpion_cli.engine.position import Position, reserve
from scorpion_cli.engine.tails import is_buried, tail_of
from scorpion_cli.solver.chains import Moves, chains_of, covered_columns


class Need(Enum):
    """What stands between a card and its move."""

    NOTHING = auto()
    """Its next higher card is the end of another column."""
    UNCOVERING = auto()
    """Its next higher card lies under the link's `other` card."""
    CUT = auto()
    """Its next higher card lies in its own tail, until the `other` card takes it away."""
    RESERVE = auto()
    """Its next higher card must first be played from the reserve."""
    EMPTY_COLUMN = auto()
    """It goes into a column that is empty, or from which the `other` card must leave first."""


class Link(NamedTuple):
    move: Move
    need: Need
    other: Card | None = None
    cover: Card | None = None
    """The card that lies on the next higher one, if that must also be cut from the tail."""
    is_aside: bool = False
    """Whether no later link asks for this move, though the line cannot do without it."""


class Trace(NamedTuple):
    """A line that turns up a card, told from its last move to its first."""

    column: int
    top: Card
    """The card that lies on the column's face-down ones."""
    moves: Moves
    links: list[Link]

    def first_links(self, count: int | None) -> "Trace":
        """Give the trace with only its first `count` links, or with all if that is None."""
        return self._replace(links=self.links[:count])

    @property
    def cards(self) -> Cards:
        """The cards that its links move, and those that they go onto."""
        moved = [link.move.card for link in self.links]
        built = (link.move.card for link in self.links if link.need is not Need.EMPTY_COLUMN)
        targets = [card.builds_on for card in built if card]
        return tuple(filter(None, [self.top, *moved, *targets]))


class Hitch(Enum):
    """Why a card cannot move."""

    HIDDEN = auto()
    """Its next higher card is hidden."""
    OWN_TAIL = auto()
    """Its next higher card lies in its own tail."""
    NO_COLUMN = auto()
    """It needs an empty column, and there is none."""
    CIRCLE = auto()
    """Its next higher card is under one that the tracing has passed already."""


class Stop(NamedTuple):
    hitch: Hitch
    card: Card
    after: Moves = ()
    """The moves that would bring the hitch about. There are none if it is there already."""


class DeadTrace(NamedTuple):
    """A column that has no chain."""

    column: int
    top: Card
    stop: Stop | None
    """None if the tracing leads to a move that would turn up a card elsewhere first."""


def trace_every_column(view: Position) -> list[Trace | DeadTrace]:
    """Give the chains, the shortest first, and then each column that has none."""
    found = chains_of(view)
    traces: list[Trace | DeadTrace] = [_traced(view, *chain) for chain in found]
    for column in covered_columns(view):
        if all(chain.column != column for chain in found):
            top = top_card(view, column)
            traces.append(DeadTrace(column, top, _where_tracing_stops(view, top)))
    return traces


def trace_plan(view: Position, plan: Moves) -> Trace | None:
    """Trace these moves backwards. None unless they end by turning up a face-down card."""
    columns = turned_columns(foreseen_after(view, plan))
    return _traced(view, columns[0], plan) if columns else None


def top_card(view: Position, column: int) -> Card:
    return view.columns[column - 1][view.face_down[column - 1]]


def where_line_fails(view: Position, line: Moves, meant_for: Position) -> Stop | None:
    """Try a line that was found for another table, and say what stops it on this one."""
    start = view
    made: list[Move] = []
    for move in line:
        card = move.card
        if card is None or move.column is None:
            return None
        is_build = bool(meant_for.columns[move.column - 1])
        meant_for = foreseen(meant_for, move)
        if _has_moved_already(view, card, is_build):
            continue
        if is_build and is_buried(view, card):
            is_there_already = is_buried(start, card)
            return Stop(Hitch.OWN_TAIL, card, () if is_there_already else tuple(made))
        if not is_build and all(view.columns):
            return Stop(Hitch.NO_COLUMN, card, tuple(made))
        same = _move_of(view, card, is_build)
        if same is None or turned_columns(view):
            return None
        made.append(same)
        view = foreseen(view, same)
    return None


def _has_moved_already(view: Position, card: Card, is_build: bool) -> bool:
    place = locate(view.columns, card)
    if place is None:
        return False
    index, depth = place
    return view.columns[index][:depth][-1:] == ((card.builds_on,) if is_build else ())


def _move_of(view: Position, card: Card, is_build: bool) -> Move | None:
    moves = (move for move in view.legal_moves if move.card is card and move.column)
    return next((m for m in moves if bool(view.columns[(m.column or 0) - 1]) == is_build), None)


def _traced(view: Position, column: int, moves: Moves) -> Trace:
    top = top_card(view, column)
    links = []
    position = view
    for count, move in enumerate(moves):
        links.append(_link(view, position, move, moves[:count]))
        position = foreseen(position, move)
    asked_for = {top, *(link.other for link in links), *(link.cover for link in links)}
    asked_for |= {_needed(link.move) for link in links if link.need is Need.RESERVE}
    links = [link._replace(is_aside=link.move.card not in asked_for) for link in links]
    return Trace(column, top, moves, links[::-1])


def _needed(move: Move) -> Card | None:
    return move.card and move.card.builds_on


def _link(view: Position, before: Position, move: Move, earlier: Sequence[Move]) -> Link:
    """Say what a move needs, as the cards lie in the view. `before` is where it will be made."""
    card = move.card
    needed = _needed(move)
    index = (move.column or 0) - 1
    if card is None or needed is None or not before.columns[index]:
        base = view.columns[index][0] if view.columns[index] else None
        return Link(move, Need.EMPTY_COLUMN, base)
    if needed in reserve(view):
        return Link(move, Need.RESERVE)
    tail = tail_of(view, card)
    covers = tail_of(view, needed)
    if needed in tail:
        between = tail[: tail.index(needed) + 1]
        cut = next((each.card for each in earlier if each.card in between), None)
        return Link(move, Need.CUT, cut, covers[0] if covers else None)
    return Link(move, Need.UNCOVERING, covers[0]) if covers else Link(move, Need.NOTHING)


def _where_tracing_stops(view: Position, top: Card) -> Stop | None:
    """Make each move that the tracing leads to, until it leads to none."""
    start = view
    made: list[Move] = []
    while not turned_columns(view):
        found = _trace_to_a_move(view, top)
        if isinstance(found, Move):
            made.append(found)
            view = foreseen(view, found)
            continue
        is_new = {
            Hitch.OWN_TAIL: not is_buried(start, found.card),
            Hitch.NO_COLUMN: not all(start.columns),
            Hitch.CIRCLE: True,
        }
        return found._replace(after=tuple(made)) if is_new.get(found.hitch) else found
    return None


def _trace_to_a_move(view: Position, card: Card) -> Move | Stop:
    passed = {card}
    while True:
        needed = card.builds_on
        if needed is None:
            return _move_of(view, card, is_build=False) or Stop(Hitch.NO_COLUMN, card)
        if is_buried(view, card):
            return Stop(Hitch.OWN_TAIL, card)
        in_the_way = (needed,) if needed in reserve(view) else tail_of(view, needed)
        if not in_the_way:
            return _move_of(view, card, is_build=True) or Stop(Hitch.HIDDEN, card)
        if in_the_way[0] in passed:
            return Stop(Hitch.CIRCLE, card)
        card = in_the_way[0]
        passed.add(card)
