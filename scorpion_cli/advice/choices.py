"""What a player really chooses between: the moves that cannot be taken back.

A shift only puts the choice off, and so does a build of a base card where that may go back to its
empty column. Such moves are followed, to see which real choices they lead to.
"""

from dataclasses import dataclass

from notation import Card, Move
from notation.cards import KING, SUITS, UNKNOWN
from notation.layout import Cards, all_cards, locate
from notation.moves import DEAL
from scorpion_cli.advice.move_effects import card_under, follower
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position, landings, pressing_moves
from scorpion_cli.solver.packing import PackedView

_MOST_DETOURS = 100  # positions that are reached by putting the choice off
_MOST_PARKINGS = 6  # of one position, beside those that turn a card up


@dataclass(eq=False)
class Choice:
    move: Move  # the first on the way there
    delay: int  # how many moves put it off
    after: PackedView
    key: str  # the same from whichever position the choice is reached


class Choices:
    def __init__(self, view: Position) -> None:
        self.view = view
        # The view, with the unseen cards in any order as stand-ins for its `??`.
        self.start = with_cards(view, unseen_cards(view))
        self.main: dict[Move, Choice] = {}  # the moves that are choices themselves
        self.all: list[Choice] = []  # the soonest first, and of those the likeliest
        self.is_whole = True  # False if some moves into an empty column are left out
        self._known: dict[str, Choice] = {}
        self._gather()

    def of(self, move: Move) -> Choice | None:
        """None for a move that only puts the choice off."""
        after = self.start.play(move).position
        if _can_go_back(self.start, move, after):
            return None
        return self._choice(self.start, move, after, move, 0)

    def _gather(self) -> None:
        detours: list[tuple[Position, Move | None, int]] = [(self.start, None, 0)]
        reached = {_order_free(self.start)}
        hidden = set(self.start.stock) - set(self.view.stock)
        for position, first, delay in detours:
            pressing = {*pressing_moves(position), DEAL}
            parked: set[Card | None] = set()
            for move in _likeliest_first(position):
                if move.card in hidden:
                    continue
                after = position.play(move).position
                if _can_go_back(position, move, after):
                    # Where any card may be parked, too many moves can be taken back to follow all.
                    is_followed = position.variant.kings_only or move in pressing
                    # Past the limit one line is still followed, until it comes to a real choice.
                    is_last_hope = not self._known and position is detours[-1][0]
                    has_room = len(detours) < _MOST_DETOURS or is_last_hope
                    if is_followed and has_room and _order_free(after) not in reached:
                        reached.add(_order_free(after))
                        detours.append((after, first or move, delay + 1))
                    continue
                if move not in pressing and after.face_down == position.face_down:
                    if move.card in parked or len(parked) == _MOST_PARKINGS:
                        self.is_whole &= bool(delay) or move.card in parked
                        continue
                    parked.add(move.card)
                choice = self._choice(position, move, after, first or move, delay)
                if not delay:
                    self.main[move] = choice
        self.all = list(self._known.values())

    def _choice(
        self, before: Position, move: Move, after: Position, first: Move, delay: int
    ) -> Choice:
        packed = PackedView(before).with_stock_dealt() if move == DEAL else PackedView(after)
        key = packed.key()
        return self._known.setdefault(key, Choice(first, delay, packed, key))


def _can_go_back(position: Position, move: Move, after: Position) -> bool:
    place = locate(position.columns, move.card) if move.card else None
    has_run_left = len(all_cards(after.layout)) < len(all_cards(position.layout))
    if move.card is None or place is None or has_run_left:
        return False
    if after.face_down != position.face_down or len(after.completed) == len(SUITS):
        return False
    under = after.columns[place[0]]
    takes = position.variant.empty_column_takes
    return under[-1] is move.card.builds_on if under else move.card in takes


def _order_free(position: Position) -> tuple[Cards, ...]:
    """The columns, in an order that matters only where the stock will land."""
    fixed = landings(position)
    return (*position.columns[:fixed], *sorted(position.columns[fixed:]))


def _likeliest_first(position: Position) -> list[Move]:
    view = position.masked()

    def rank(move: Move) -> tuple[int, bool, bool, bool]:
        if move.card is None or move.column is None:
            return 3, False, False, False
        kind = 0 if view.columns[move.column - 1] else 1 if move.card.rank == KING else 2
        under = card_under(view, move.card)
        return kind, under is not UNKNOWN, under is not None, not follower(view, move)

    return sorted(position.legal_moves, key=rank)
