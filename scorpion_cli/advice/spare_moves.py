"""Leaving out the moves that a plan does not need.

A plan is the moves up to the next card that turns up. It is tried on guesses, which are ways that
the hidden cards could lie. To be quick, the search makes each build that can lose no guess as soon
as it can. So it may find the plan 2c-1 Kc-6 Qh-5 10d-6, though 2c-1 has nothing to do with the
rest, and could as well be made later. A player is told only Kc-6 Qh-5 10d-6.
"""

from collections.abc import Sequence

from notation import Move, Result
from notation.moves import DEAL
from scorpion_cli.advice.plans import Plan, Planner
from scorpion_cli.advice.ways import Way, moves_of, ways_along
from scorpion_cli.engine.position import Position


def without_spare_moves(planner: Planner, plan: Plan, keeps_first_move: bool = False) -> Plan:
    """Give a plan that loses no further guess, and has no move that could be left for later."""
    sample = planner.sample
    ways = ways_along(sample.start, plan.moves)
    if len(ways) < 2 or not ways[-1].ends_a_plan or ways[-1].after.status is Result.WON:
        return plan
    won = [guess for guess in sample.winnable(plan.guesses) if guess not in plan.losses]
    # Where an empty column takes any card, or no guess is won, the guesses cannot show a loss.
    trusts_guesses = sample.view.variant.kings_only and bool(won)

    def loses_nothing(shorter: list[Way]) -> bool:
        return trusts_guesses and all(planner.wins(shorter, guess) for guess in won)

    index = len(ways) - 2
    first_that_may_go = 1 if keeps_first_move else 0
    while index >= first_that_may_go:
        shorter = _replayed(sample.start, ways[:index] + ways[index + 1 :])
        if shorter and (_can_come_later(ways, index, shorter) or loses_nothing(shorter)):
            ways = shorter
            # A move that only this one needed may stand anywhere.
            index = len(ways) - 1
        index -= 1
    for chain in planner.chain_ways:
        starts_alike = not keeps_first_move or chain[0].move == plan.moves[0]
        if len(chain) < len(ways) and starts_alike and loses_nothing(chain):
            ways = chain
    for way in ways:
        sample.note_wins(way.table, won)
    return plan._replace(moves=moves_of(ways))


def _replayed(position: Position, ways: Sequence[Way]) -> list[Way] | None:
    """Make the same moves from here. None unless they are legal, and only the last ends a plan."""
    again: list[Way] = []
    for way in ways:
        move = _same_move(position, way)
        if move is None or (again and again[-1].ends_a_plan):
            return None
        again.append(Way(position, move))
        position = again[-1].after
    return again if again[-1].ends_a_plan else None


def _same_move(position: Position, way: Way) -> Move | None:
    """Give the move of the same card onto the same card, or into an empty column."""
    card = way.move.card
    if card is None or way.move.column is None:
        return DEAL if position.is_legal(DEAL) else None
    end = (card.builds_on,) if way.is_build else ()
    columns = [number for number, cards in enumerate(position.columns, 1) if cards[-1:] == end]
    if not columns:
        return None
    move = way.move if way.move.column in columns else Move(card, columns[0])
    is_in_own_column = card in position.columns[(move.column or 0) - 1]
    is_on_the_table = any(card in cards for cards in (*position.columns, position.stock))
    return move if is_on_the_table and not is_in_own_column else None


def _can_come_later(ways: Sequence[Way], index: int, shorter: Sequence[Way]) -> bool:
    """Whether a move that is left out can follow the shorter plan, and lead to the same table."""
    end = shorter[-1].after
    move = None if shorter[-1].move == DEAL else _same_move(end, ways[index])
    if move is None or not end.is_legal(move):
        return False
    return Way(end, move).table.key == ways[-1].table.key
