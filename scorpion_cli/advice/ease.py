"""How easy a deal is: how often a careless player wins it."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from notation import Move, Result
from notation.cards import SUITS
from notation.moves import DEAL
from notation.syntax.spelling import Named
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.engine.position import Position, check_position, pressing_moves

_GAMES = 200
_MOST_MOVES = 300


class Level(Named):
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
    return sum(is_won for is_won, _moves in careless_games(position)) / _GAMES


def has_level(position: Position, level: Level, spend: Callable[[int], None]) -> bool:
    """As `Level.of(ease(position)) is level`, but it stops once that is known.

    `spend` is told how many moves each game took.
    """
    wins = 0
    for played, (is_won, moves) in enumerate(careless_games(position), 1):
        spend(moves)
        wins += is_won
        fewest, most = Level.of(wins / _GAMES), Level.of((wins + _GAMES - played) / _GAMES)
        if fewest is most or level not in (fewest, most, Level.MEDIUM):
            break
    return fewest is most is level


def careless_games(position: Position) -> Iterator[tuple[bool, int]]:
    """Whether each is won, and after how many moves it ends."""
    random = Random(position.line)
    moves_of = cache(careless_moves)  # the games share many positions
    for _game in range(_GAMES):
        now, made = position, 0
        while made < _MOST_MOVES and (moves := moves_of(now)):
            now, made = now.play(random.choice(moves)).position, made + 1
        yield now.status is Result.WON, made


def careless_moves(position: Position) -> list[Move]:
    """The builds and the lifts; failing those the deal; failing that any move but a shift."""
    if len(position.completed) < len(SUITS) and (pressing := list(pressing_moves(position))):
        return pressing
    legal = position.legal_moves
    bases = {column[0] for column in position.columns if column}
    return [DEAL] if DEAL in legal else [move for move in legal if move.card not in bases]
