"""The positions that a drill asks: those in which a bad move was made, or is easy to make."""

from collections.abc import Iterable, Iterator
from itertools import islice

from notation.record import Record
from notation.variants import Result
from scorpion_cli.advice.judging import judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.solver.explain import find_knot

_BAD_MARKS = ("?", "??")
_LEAST_GAP = 0.15
# So many games or deals in a row with nothing to ask end the search in them.
_MOST_CLEAN_GAMES, _MOST_DULL_DEALS = 20, 200


def mistakes(games: Iterable[Game], gives_up: bool = False) -> Iterator[Position]:
    """The view before each move that a review marks as bad."""
    clean = 0
    for game in games:
        odds, clean = None, clean + 1
        for before, move in zip(game.steps, game.moves, strict=False):
            if find_knot(view := before.position.masked()):
                break
            if judge(odds := MoveOdds(view, odds), move).mark in _BAD_MARKS:
                clean = 0
                yield view
        if gives_up and clean == _MOST_CLEAN_GAMES:
            return


def traps(deals: Iterator[Record]) -> Iterator[Position]:
    """Of each deal, the first view on the hints' way where some build or lift is a bad move."""
    while view := next(filter(None, map(_first_trap, islice(deals, _MOST_DULL_DEALS))), None):
        yield view


def _first_trap(deal: Record) -> Position | None:
    position, reached = Game(deal).position, set()
    while position.status is Result.PLAYING and position not in reached:
        if find_knot(view := position.masked()):
            break
        reached.add(position)
        odds = MoveOdds(view)
        keeps = odds.odds().keeps
        best = max(keeps.values(), default=0)
        poor = (move for move in pressing_moves(view) if best - keeps.get(move, 1) >= _LEAST_GAP)
        if any(judge(MoveOdds(view), move).mark in _BAD_MARKS for move in poor):
            return view
        position = position.play(odds.best.move).position
    return None
