"""What a slip teaches: its kind, and one claim about the board that says why it is worse.

A slip is a move that is clearly worse than the best. A plan is the moves up to the next card that
turns up, and a chain is a shortest plan that turns one up in a given column. A card's tail is the
cards that lie on it.

A claim is data here, and `lesson_words.py` puts it into words. A claim rests only on what the
player could see. It never blames the slip for a sort of harm that the better plan does too.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from notation import Card, Move
from notation.layout import Cards, all_cards
from scorpion_cli.advice.tracing import Stop
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.chains import Moves
from scorpion_cli.solver.knots import Knot


class SlipKind(StrEnum):
    """What was wrong with a move that earned `?!`, `?` or `??`. Each member is a string."""

    KNOT = "knot"
    """After it, the face-up cards prove the game lost."""
    CUT = "cut"
    """It turns up no card, and ends a chain that the better plan plays or keeps."""
    IDLE = "idle"
    """It turns up no card and shortens no chain, though there was a chain to play."""
    CHOICE = "choice"
    """It is any other slip."""


@dataclass(frozen=True)
class TiesKnot:
    """After the slip, the face-up cards prove the game lost."""

    knot: Knot
    kings: Cards = ()
    """If the knot has no cycle, and more empty columns would help: the kings in the way."""
    buried: Card | None = None
    """With no cycle and no such kings: a card whose next higher one is stuck in its tail."""


@dataclass(frozen=True)
class CutsChain:
    """A column could have had a card turned up, and has no chain after the slip."""

    column: int
    moves: Moves
    """The better plan if that turns up a card there, and else the column's chain."""
    is_played: bool
    """Whether the better plan turns up a card there. If not, it leaves the column a chain."""
    stop: Stop | None
    """What keeps those moves from being made after the slip, if that can be told."""


@dataclass(frozen=True)
class DealsEarly:
    """The slip deals the stock, and the better plan does not."""


@dataclass(frozen=True)
class SpendsColumn:
    """The slip fills an empty column, and the better plan fills none."""


@dataclass(frozen=True)
class LeavesFewerColumns:
    """The slip's line ends with fewer empty columns than the better plan."""

    after_slip: int
    after_better: int


@dataclass(frozen=True)
class Buries:
    """A move of the slip's line puts a card's next higher one in its own tail.

    The better plan does that to no card.
    """

    card: Card
    move: Move


@dataclass(frozen=True)
class LosesChain:
    """The slip's line leaves a column no chain. The better plan plays or keeps that chain.

    Nor does the better plan end any other column's chain.
    """

    column: int
    is_played: bool


@dataclass(frozen=True)
class MisgivesColumn:
    """The slip and the better plan give an empty column to different cards.

    The face-up cards show no other difference.
    """

    other: Card


@dataclass(frozen=True)
class ShowsNothing:
    """The face-up cards do not show why the better plan wins more."""


Difference = (
    DealsEarly
    | SpendsColumn
    | LeavesFewerColumns
    | Buries
    | LosesChain
    | MisgivesColumn
    | ShowsNothing
)
Claim = TiesKnot | CutsChain | Difference


class Lesson(NamedTuple):
    view: Position
    played: Moves
    """The best plan that starts with the slip."""
    better: Moves
    kind: SlipKind
    claim: Claim

    @property
    def shows_why(self) -> bool:
        return not isinstance(self.claim, MisgivesColumn | ShowsNothing)

    @property
    def cards(self) -> Cards:
        """The face-up cards that the lesson is about."""
        cards = [self.played[0].card]
        match self.claim:
            case TiesKnot(knot, kings, buried):
                otherwise = [buried, buried.builds_on] if buried else knot.stuck[:4]
                cards += knot.ring or kings or otherwise
            case CutsChain(moves=moves, stop=stop):
                cards += (move.card for move in moves)
                if stop:
                    cards += [stop.card, stop.card.builds_on]
            case Buries(card):
                cards += [card, card.builds_on, *(move.card for move in self.better)]
            case _:
                cards += (move.card for move in self.better)
        seen = all_cards(self.view.layout)
        return tuple(dict.fromkeys(card for card in cards if card and card in seen))
