"""A deal's level: how often a careless player wins it.

That player picks at random among the builds and lifts, and deals the stock only when there is none.
A build puts a card on its next higher one, and a lift takes a king off other cards into an empty
column.
"""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from notation import Move, Result
from notation.cards import SUITS
from notation.moves import DEAL
from notation.syntax.names import Named
from scorpion_cli.advice.budget import Budget, or_usual
from scorpion_cli.engine.position import Position, can_go_back, check_position, pressing_moves
from scorpion_cli.engine.unknown_cards import require_known_cards

_LEAST_EASE_IF_GENTLE = 0.5
_LEAST_EASE_IF_MEDIUM = 0.1
# Where an empty column takes any card, a careless game could go on for ever.
_MOST_MOVES = 300


class Level(Named):
    GENTLE = "gentle"
    MEDIUM = "medium"
    TOUGH = "tough"

    @classmethod
    def of(cls, ease: float) -> "Level":
        if ease >= _LEAST_EASE_IF_GENTLE:
            return cls.GENTLE
        return cls.MEDIUM if ease >= _LEAST_EASE_IF_MEDIUM else cls.TOUGH


class _CarelessGame(NamedTuple):
    is_won: bool
    moves_made: int


def ease(position: Position) -> float:
    """The share of games from here that a careless player wins, on a sample that never changes.

    That player picks at random among the builds and the kings' moves off other cards. Raises
    `ScorpionError` if a card is not known (`??`).
    """
    check_position(position)
    require_known_cards(position)
    count = or_usual(None).careless_games
    return sum(game.is_won for game in _careless_games(position, count)) / count


def has_level(
    position: Position, level: Level, spend: Callable[[int], None], budget: Budget | None = None
) -> bool:
    """As `Level.of(ease(position)) is level`, but it stops once that is known.

    `spend` is told how many moves each game took.
    """
    count = or_usual(budget).careless_games
    wins = 0
    for played, game in enumerate(_careless_games(position, count), 1):
        spend(game.moves_made)
        wins += game.is_won
        hardest_possible = Level.of(wins / count)
        easiest_possible = Level.of((wins + count - played) / count)
        if hardest_possible is easiest_possible:
            return hardest_possible is level
        # While two levels are possible, the medium one is among them or lies between them.
        if level not in (hardest_possible, easiest_possible, Level.MEDIUM):
            break
    return False


def careless_moves(position: Position) -> list[Move]:
    """Give the builds and the lifts. Failing those give `deal`, or else moves to empty columns."""
    is_won = len(position.completed) == len(SUITS)
    builds_and_lifts = [] if is_won else list(pressing_moves(position))
    if builds_and_lifts:
        return builds_and_lifts
    legal = position.legal_moves
    return [DEAL] if DEAL in legal else [move for move in legal if not can_go_back(position, move)]


def _careless_games(start: Position, count: int) -> Iterator[_CarelessGame]:
    random = Random(start.line)
    # The games share many positions.
    moves_of = cache(careless_moves)
    for _game in range(count):
        position = start
        made = 0
        while made < _MOST_MOVES:
            moves = moves_of(position)
            if not moves:
                break
            position = position.play(random.choice(moves)).position
            made += 1
        yield _CarelessGame(position.status is Result.WON, made)
