"""What a slip teaches: what it shuts off in the guesses that only the best move wins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from notation.cards import UNKNOWN, Card
from notation.language import _, all_of
from notation.layout import all_cards
from notation.moves import Move
from scorpion_cli.advice.move_effects import card_under
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.obstacles import Block, Obstacle, find_obstacle
from scorpion_cli.solver.solution import some_win

GUESSES_FOR_A_LESSON = 30
_MAX_NODES = 3000  # for a win that the sample has found already
_MOST_CARRIERS = 2  # so that a lesson names no more than four cards beside the two moves'


class SlipKind(StrEnum):
    """What was wrong with a move that earned `?!`, `?` or `??`. It equals its name."""

    EARLY_BUILD = "early-build"
    WRONG_CARD = "wrong-card"
    EARLY_LIFT = "early-lift"
    EARLY_DEAL = "early-deal"

    @classmethod
    def of(cls, view: Position, slip: Move, best: Move) -> "SlipKind":
        if slip.column is None:
            return cls.EARLY_DEAL
        if view.columns[slip.column - 1]:
            return cls.EARLY_BUILD
        is_rival = best.column and not view.columns[best.column - 1] and best.card is not slip.card
        return cls.WRONG_CARD if is_rival else cls.EARLY_LIFT


class Claim(NamedTuple):
    """What an obstacle is, as far as it can be told from one view."""

    block: Block
    card: Card  # `??` for any hidden card
    carriers: tuple[Card, ...] = ()  # left out where they are many, or differ between guesses

    def worded(self, view: Position, slip: Move) -> str:
        card, parent = self.card, self.card.builds_on
        if self.block is Block.STOCK:
            return _(
                "after {slip} the stock lands on the {parent}, which the {card} needs",
                slip=slip,
                parent=parent,
                card=card,
            )
        if self.carriers:
            return _(
                "after {slip}, building the {cards} puts the {parent} in the {card}'s own tail,"
                " out of its reach",
                slip=slip,
                cards=all_of(self.carriers),
                parent=parent,
                card=card,
            )
        if self.block is Block.OWN_TAIL:
            return _(
                "after {slip} the {parent} ends up in the {card}'s own tail, out of its reach",
                slip=slip,
                parent=parent,
                card=card,
            )
        if card is UNKNOWN and view.variant.kings_only:
            return _(
                "kings are still hidden, and after {slip} no column is free for them", slip=slip
            )
        if card is UNKNOWN:
            return _("after {slip} no column is free for a card that is still hidden", slip=slip)
        if card not in all_cards(view.layout):
            return _(
                "the {card} is still hidden, and after {slip} no column is free for it",
                card=card,
                slip=slip,
            )
        stuck = _("after {slip} no column comes free in time for the {card}", slip=slip, card=card)
        if (under := card_under(view, card)) is UNKNOWN:
            return _("{stuck}, so the face-down card under it stays buried", stuck=stuck)
        return (
            _("{stuck}, so the {card} under it stays buried", stuck=stuck, card=under)
            if under
            else stuck
        )


class Lesson(NamedTuple):
    view: Position
    slip: Move
    best: Move
    claim: Claim | None  # None if no one cause covers a third of the guesses

    @property
    def kind(self) -> SlipKind:
        return SlipKind.of(self.view, self.slip, self.best)

    def worded(self) -> str:
        cause = self.claim.worded(self.view, self.slip) if self.claim else self._meaning()
        text = f"{self._advice()}: {cause}."
        return text[0].upper() + text[1:]

    def _advice(self) -> str:
        if self.kind is SlipKind.WRONG_CARD:
            return _("give the column to the {card}", card=self.best.card)
        if self.kind is SlipKind.EARLY_DEAL:
            return _("play {move} before you deal", move=self.best)
        if self.kind is SlipKind.EARLY_LIFT:
            return _("keep the column empty for now")
        if self.claim and self.claim.card is self.best.card:
            return _("play the {card} first", card=self.best.card)
        return _("the {card} should wait", card=self.slip.card)

    def _meaning(self) -> str:
        return {
            SlipKind.EARLY_BUILD: _("a build is never undone, and this one can shut off another"),
            SlipKind.WRONG_CARD: _("empty columns are few, and it makes better use of this one"),
            SlipKind.EARLY_LIFT: _("empty columns are few, and another card may need it more"),
            SlipKind.EARLY_DEAL: _("the stock covers whatever it lands on, and that may be needed"),
        }[self.kind]


def find_lesson(view: Position, slip: Move, best: Move, guesses: Iterable[Position]) -> Lesson:
    """`guesses` are tables like the view that `best` wins and `slip` loses."""
    obstacles = [obstacle_in(position, slip, best) for position in guesses]
    claims = Counter(claim for each in obstacles if each for claim in _claims(each, view))
    common = [claim for claim, count in claims.most_common() if 3 * count >= len(obstacles)]
    # The commonest cause that names its card, in as much detail as is common too.
    plain = min(
        common, key=lambda claim: (claim.card is UNKNOWN, bool(claim.carriers)), default=None
    )
    detailed = (each for each in common if plain and each[:2] == plain[:2] and each.carriers)
    return Lesson(view, slip, best, next(detailed, plain))


def obstacle_in(position: Position, slip: Move, best: Move) -> Obstacle | None:
    win = some_win(position.play(best).position, _MAX_NODES)
    return None if win is None else find_obstacle(position, slip, (best, *win))


def claim_of(obstacle: Obstacle) -> Claim:
    block, card, carriers, _line = obstacle
    return Claim(block, card, carriers if len(carriers) <= _MOST_CARRIERS else ())


def _claims(obstacle: Obstacle, view: Position) -> Iterator[Claim]:
    yield from dict.fromkeys([Claim(obstacle.block, obstacle.card), claim_of(obstacle)])
    if obstacle.block is Block.NO_COLUMN and obstacle.card not in all_cards(view.layout):
        yield Claim(Block.NO_COLUMN, UNKNOWN)
