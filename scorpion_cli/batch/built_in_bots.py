"""The bots that come with Scorpion. They are trusted, so they need no process of their own.

Each is a function from a view, which is a position with its hidden cards masked, to a move.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from notation import Move
from notation.layout import locate
from scorpion_cli.advice.chain_play import chain_move
from scorpion_cli.advice.hints import hinted_move
from scorpion_cli.advice.levels import careless_moves
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.referee import Choose, Limits, Outcome, referee
from scorpion_cli.engine.position import Position, can_go_back


class BuiltInBot(NamedTuple):
    choose: Choose
    limits: Limits

    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        for deal in deals:
            yield referee(deal.position(), self.choose, self.limits.max_moves)


def _first(view: Position) -> Move | None:
    """Take the first move that cannot be reversed, so that the game never goes in circles."""
    for move in view.legal_moves:
        if not can_go_back(view, move):
            return move
    return None


def _careless(view: Position) -> Move | None:
    """Choose at random. The position seeds the choice, so a deal always gets the same game."""
    moves = careless_moves(view)
    return Random(view.line).choice(moves) if moves else None


def _greedy(view: Position) -> Move | None:
    """Prefer a move that turns up a card, then one that empties a column, then the first."""

    def worth(move: Move) -> int:
        place = locate(view.columns, move.card) if move.card else None
        if place is None:
            return 0
        column, cards_beneath = place
        if cards_beneath == 0:
            return 1
        return 2 if cards_beneath == view.face_down[column] else 0

    return max(careless_moves(view), key=worth, default=None)


BUILT_IN: dict[str, Choose] = {
    "first": _first,
    "careless": _careless,
    "greedy": _greedy,
    "chain": chain_move,
    "hint": hinted_move,
}
