"""Finding a position that teaches a chain of a given length.

A chain is a shortest line of moves that turns up a card in a given column. A view is a position
with its hidden cards unknown, and a guess is one way that they could lie.

Deals are played through by chains alone, which needs no guesses and so is quick. A position on the
way will do if its shortest chain has that length, if the hint would play such a chain, and if a
review would mark some other move `?` or `??`. The quickest tests come first.
"""

from collections.abc import Iterator
from itertools import islice

from notation import Move, Record, Result
from notation.moves import BAD_MARKS
from scorpion_cli.advice.chain_play import next_line
from scorpion_cli.advice.judging import judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.foresight import foreseen, foreseen_after, turned_columns
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.play.length import LONGEST
from scorpion_cli.solver.chains import Chain, chains_of
from scorpion_cli.solver.knots import has_knot

# Under some rules hardly any position will do, so the search ends after `_MOST_DEALS` deals, or
# once the solver has visited `_MAX_NODES` positions.
_MOST_DEALS = 1500
_MAX_NODES = 1_500_000
_MOST_LINES_OF_A_GAME = 100
# The chain is first tried on a few winnable guesses, since to weigh a risky one takes long. A short
# chain must win them all. Long chains are rarer, so some risk in them is put up with.
_FEW_GUESSES = 24
_LONGEST_COMMON_CHAIN = 3
_LEAST_SHARE_WON_IF_LONG = 0.9
# A move is judged only if the odds, which are quicker and rougher, show it to give up this share of
# the winnable guesses.
_LEAST_GAP = 0.15


def position_with_a_chain(length: int, deals: Iterator[Record]) -> Position | None:
    """Take deals until one has such a position, and give the player's view of it."""
    nodes = 0
    for deal in islice(deals, _MOST_DEALS):
        views = _views_along(deal, length)
        view = next((each for each in views if _looks_right(each, length)), None)
        if view is None:
            continue
        odds = MoveOdds(view)
        if (
            _a_chain_is_sound(odds)
            and _best_plan_is_a_chain(odds, length)
            and _has_a_bad_slip(odds)
        ):
            return view
        nodes += odds.sample.nodes
        if nodes > _MAX_NODES:
            break
    return None


def _views_along(deal: Record, length: int) -> Iterator[Position]:
    """Yield each view from which playing by chains has a line of `length` moves to make."""
    position = Game(deal).position
    for _line in range(_MOST_LINES_OF_A_GAME):
        if position.status is not Result.PLAYING or not any(position.face_down):
            return
        line = next_line(position.masked())
        if not line:
            return
        for made, move in enumerate(line):
            if min(len(line) - made, LONGEST) == length:
                yield position.masked()
            position = position.play(move).position


def _has_length(chain: Chain, length: int) -> bool:
    return min(len(chain.moves), LONGEST) == length


def _looks_right(view: Position, length: int) -> bool:
    """Whether the shortest chain has this length, and some move visibly spoils a chain."""
    chains = chains_of(view)
    if not chains or not _has_length(chains[0], length) or has_knot(view):
        return False
    return any(_spoils(view, move, chains) for move in pressing_moves(view))


def _spoils(view: Position, move: Move, chains: list[Chain]) -> bool:
    """Whether a move locks some cards in for good, or leaves no chain to a column that had one."""
    after = foreseen(view, move)
    columns_left = {chain.column for chain in chains_of(after)}
    return has_knot(after) or any(chain.column not in columns_left for chain in chains)


def _a_chain_is_sound(odds: MoveOdds) -> bool:
    guesses = odds.sample.winnable(_FEW_GUESSES)
    chain = odds.planner.chain_ways[0]
    wins = sum(bool(odds.planner.wins(chain, guess)) for guess in guesses)
    least_share = 1 if len(chain) <= _LONGEST_COMMON_CHAIN else _LEAST_SHARE_WON_IF_LONG
    return bool(guesses) and wins >= least_share * len(guesses)


def _best_plan_is_a_chain(odds: MoveOdds, length: int) -> bool:
    plan = odds.best.moves
    columns = turned_columns(foreseen_after(odds.sample.view, plan))
    return any(
        chain.column in columns and len(chain.moves) == len(plan) and _has_length(chain, length)
        for chain in odds.planner.chains
    )


def _has_a_bad_slip(odds: MoveOdds) -> bool:
    keeps = odds.odds().keeps
    worst = min(keeps, key=keeps.__getitem__, default=None)
    if worst is None or max(keeps.values()) - keeps[worst] < _LEAST_GAP:
        return False
    return judge(MoveOdds(odds.sample.view, odds), worst).mark in BAD_MARKS
