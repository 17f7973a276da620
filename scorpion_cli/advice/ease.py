"""How easy a deal is: how often a careless player wins it."""

from enum import StrEnum
from functools import cache
from random import Random

from notation.cards import SUITS
from notation.moves import DEAL, Move
from notation.variants import Result
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.engine.position import Position, check_position, pressing_moves

_GAMES = 200
_MOST_MOVES = 300


class Level(StrEnum):
    GENTLE = "gentle"
    MEDIUM = "medium"
    TOUGH = "tough"

    @classmethod
    def of(cls, ease: float) -> "Level":
        return cls.GENTLE if ease >= 0.5 else cls.MEDIUM if ease >= 0.1 else cls.TOUGH


def ease(position: Position) -> float:
    """The share of games from here that a careless player wins, on a sample that never changes.

    That player picks at random among the builds. Raises `ScorpionError` if a card is `??`.
    """
    check_position(position)
    require_known_cards(position)
    random = Random(position.line)
    moves_of = cache(careless_moves)  # the games share many positions
    wins = 0
    for _game in range(_GAMES):
        now = position
        for _move in range(_MOST_MOVES):
            if not (moves := moves_of(now)):
                break
            now = now.play(random.choice(moves)).position
        wins += now.status is Result.WON
    return wins / _GAMES


def careless_moves(position: Position) -> list[Move]:
    """The builds and the lifts; failing those the deal; failing that any move but a shift."""
    if len(position.completed) < len(SUITS) and (pressing := list(pressing_moves(position))):
        return pressing
    legal = position.legal_moves
    bases = {column[0] for column in position.columns if column}
    return [DEAL] if DEAL in legal else [move for move in legal if move.card not in bases]
