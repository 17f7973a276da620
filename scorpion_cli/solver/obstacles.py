"""What a losing move puts in the way of a win.

Take a win that starts with some other move, and try its steps after the losing move instead, each
as soon as it is legal. Some step is never made, or too late, and what stops it is the obstacle. Say
that the win needs 10d-1, and that the losing move has put the Jd on the 10d. The obstacle is then
that the 10d has the card that it needs in its own tail.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from notation import Card, Move
from notation.language import _
from notation.layout import locate
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.tails import is_buried


class Block(Enum):
    """Why a card cannot make its move."""

    OWN_TAIL = auto()
    """The card that it needs has come to lie in its own tail."""
    STOCK = auto()
    """A card of the stock has come to lie on the card that it needs."""
    NO_COLUMN = auto()
    """It needs an empty column, and there is none."""


class Obstacle(NamedTuple):
    block: Block
    card: Card
    """The card that cannot move."""
    before: Position
    """The position in which the losing move was played."""
    losing: Move

    @property
    def reason(self) -> str:
        _block, card, before, move = self
        needed = card.builds_on
        if self.block is Block.NO_COLUMN:
            return _(
                "after {move} no empty column is left when the {card} needs one",
                move=move,
                card=card,
            )
        if self.block is Block.STOCK:
            return _(
                "after {move} the stock lands on the {needed}, which the {card} needs",
                move=move,
                card=card,
                needed=needed,
            )
        if is_buried(before, card):
            return _(
                "the {needed} is in the {card}'s own tail, and after {move} it cannot be taken off",
                move=move,
                card=card,
                needed=needed,
            )
        if is_buried(before.play(move).position, card):
            return _(
                "{move} puts the {needed} in the {card}'s own tail, out of its reach",
                move=move,
                card=card,
                needed=needed,
            )
        return _(
            "after {move}, the moves of a win would put the {needed} in the {card}'s own tail",
            move=move,
            card=card,
            needed=needed,
        )


class _Step(NamedTuple):
    """A move, whichever column it goes to."""

    card: Card | None
    is_build: bool


def find_obstacle(before: Position, losing: Move, win: Sequence[Move]) -> Obstacle | None:
    """Find what keeps the moves of `win` from being made after the losing move.

    Both start at `before`. Give None if the step that fails has no plain cause.
    """
    steps = _steps_of(before, win)
    if _step(before, losing) in steps:
        steps.remove(_step(before, losing))
    position = before.play(losing).position
    # This is what holds up the next step of the win, while later steps are made before it.
    current: Obstacle | None = None
    first: Obstacle | None = None
    while steps:
        # Of several empty columns, the one that the win itself took is preferred.
        legal = sorted(position.legal_moves, key=lambda move: move in win)
        ready = {_step(position, move): move for move in legal}
        if steps[0] not in ready and _is_a_shift(steps[0], position):
            # A win can often do without a shift, which moves a whole column into an empty one.
            del steps[0]
            continue
        step = next((each for each in steps if each in ready), None)
        if step == steps[0]:
            current = None
        elif current is None:
            current = _obstacle(steps[0], position, before, losing)
        first = first or current
        if step is None:
            break
        steps.remove(step)
        position = position.play(ready[step]).position
    # The stock often lands badly only because some earlier step had to wait.
    return current if current and current.block is not Block.STOCK else first


def _steps_of(position: Position, moves: Sequence[Move]) -> list[_Step]:
    steps = []
    for move in moves:
        steps.append(_step(position, move))
        position = position.play(move).position
    return steps


def _step(position: Position, move: Move) -> _Step:
    return _Step(move.card, bool(move.column and position.columns[move.column - 1]))


def _is_a_shift(step: _Step, position: Position) -> bool:
    return not step.is_build and any(column[:1] == (step.card,) for column in position.columns)


def _obstacle(step: _Step, now: Position, before: Position, losing: Move) -> Obstacle | None:
    card = step.card
    if card is None:
        return None
    if not step.is_build:
        return Obstacle(Block.NO_COLUMN, card, before, losing) if all(now.columns) else None
    if is_buried(now, card):
        return Obstacle(Block.OWN_TAIL, card, before, losing)
    place = locate(now.columns, card.builds_on) if card.builds_on else None
    if place is None:
        return None
    index, depth = place
    column = now.columns[index]
    is_dealt_on = not now.stock and depth + 1 < len(column) and column[depth + 1] in before.stock
    return Obstacle(Block.STOCK, card, before, losing) if is_dealt_on else None
