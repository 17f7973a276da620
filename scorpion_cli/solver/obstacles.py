"""What a losing move puts in the way of a win.

The steps of a win that another move allows are made after the losing move instead, each as soon as
it can be. Some step is never made, or too late, and what stops it is the obstacle.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from notation import Card, Move
from notation.cards import PACK
from notation.language import _
from notation.layout import locate
from scorpion_cli.engine.position import Position


class Block(Enum):
    OWN_TAIL = auto()  # the card that it needs has come to lie in its own tail
    STOCK = auto()  # a card of the stock has come to lie on the card that it needs
    NO_COLUMN = auto()  # it needs an empty column, and there is none


class Obstacle(NamedTuple):
    block: Block
    card: Card  # which cannot move
    line: tuple[Move, ...]  # the moves from the losing one to where the card is stopped

    def worded(self, before: Position) -> str:
        """`before` is where the losing move was played."""
        card, needed, move = self.card, self.card.builds_on, self.line[0]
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
        if _is_in_own_tail(before, card):
            return _(
                "the {needed} is in the {card}'s own tail, and after {move} it cannot be taken off",
                move=move,
                card=card,
                needed=needed,
            )
        if _is_in_own_tail(before.play(move).position, card):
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


def _is_in_own_tail(position: Position, card: Card) -> bool:
    """Whether the card that this one needs lies on it."""
    column, depth = locate(position.columns, card) or (0, len(PACK))
    return card.builds_on in position.columns[column][depth:]


class _Step(NamedTuple):
    """A move, whichever column it goes to."""

    card: Card | None
    is_build: bool


def find_obstacle(before: Position, losing: Move, win: Sequence[Move]) -> Obstacle | None:
    """`win` starts at `before`. None if the first step that fails has no plain cause."""
    steps, position = [], before
    for move in win:
        steps.append(_step(position, move))
        position = position.play(move).position
    if _step(before, losing) in steps:
        steps.remove(_step(before, losing))
    position, line, obstacle = before.play(losing).position, [losing], None
    first = None
    while steps:
        # Of several empty columns, the one that the win itself took is preferred.
        ready = {_step(position, m): m for m in sorted(position.legal_moves, key=win.__contains__)}
        is_shift = not steps[0].is_build and any(c[:1] == steps[0][:1] for c in position.columns)
        if is_shift and steps[0] not in ready:  # a win can often do without one
            del steps[0]
            continue
        step = next((each for each in steps if each in ready), None)
        if step == steps[0]:
            obstacle = None
        elif obstacle is None:
            obstacle = _obstacle(steps[0], position, before, line)
        first = first or obstacle
        if step is None:
            break
        steps.remove(step)
        line.append(ready[step])
        position = position.play(ready[step]).position
    # The stock often lands badly only because some earlier step had to wait.
    return obstacle if obstacle and obstacle.block is not Block.STOCK else first


def _step(position: Position, move: Move) -> _Step:
    return _Step(move.card, bool(move.column and position.columns[move.column - 1]))


def _obstacle(step: _Step, now: Position, before: Position, line: list[Move]) -> Obstacle | None:
    card = step.card
    if card and not step.is_build and all(now.columns):
        return Obstacle(Block.NO_COLUMN, card, tuple(line))
    at = locate(now.columns, card.builds_on) if card and card.builds_on else None
    if not (card and step.is_build and at):
        return None
    column = now.columns[at[0]]
    if card in column[: at[1]]:
        return Obstacle(Block.OWN_TAIL, card, tuple(line))
    is_dealt_on = not now.stock and any(c in before.stock for c in column[at[1] + 1 : at[1] + 2])
    return Obstacle(Block.STOCK, card, tuple(line)) if is_dealt_on else None
