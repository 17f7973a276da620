"""The exercises of a drill, and the finding of those that a player's own games hold."""

from collections.abc import Iterator
from typing import NamedTuple

from notation import Move
from notation.moves import BAD_MARKS
from scorpion_cli.advice.judging import judge
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.knots import find_knot


class Exercise(NamedTuple):
    """A position from which the player is to play until a card turns up, and where it is from."""

    view: Position
    """The position as the player sees it."""
    slip: Move | None = None
    """The player's slip in this position, if any: a move that was clearly worse than the best."""
    kind: SlipKind | None = None
    """The kind of that slip, if it was made in a game."""
    move_number: int = 0
    """The number of that slip in its game."""
    file: str = ""
    """The name of that game's file, unless it is a saved game."""
    date: str = ""
    """The date of that game, if it is a saved game."""
    missed_days_ago: int | None = None
    """How long ago the exercise was missed, if it comes back after a miss."""
    chain_length: int | None = None
    """For a position from a new deal, this is how many moves it takes to turn up a card."""
    is_of_own_length: bool = False
    """Whether `chain_length` is the player's current level, rather than one that they asked for.

    Only then can the answer move that level up or down.
    """


def slips_in(game: Game, file: str) -> Iterator[Exercise]:
    """Yield an exercise for each move that a review marks `?` or `??`, as soon as it is found."""
    odds = None
    for number, (before, move) in enumerate(zip(game.steps, game.moves, strict=False), 1):
        view = before.position.masked()
        # Once the face-up cards prove the game lost, no later move can be a slip.
        if find_knot(view):
            break
        odds = MoveOdds(view, odds)
        judged = judge(odds, move)
        if judged.mark in BAD_MARKS:
            yield Exercise(view, move, judged.kind, number, file)
