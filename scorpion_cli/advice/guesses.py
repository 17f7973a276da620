"""Rank moves by guessing at the hidden cards: deal them at random, and see which moves win."""

from collections import Counter
from random import Random
from typing import NamedTuple

from notation.moves import Move
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.packed.card_index import CardIndex
from scorpion_cli.solver.packed.safe_builds import Outlook
from scorpion_cli.solver.packed.search import OutOfBudget, Search
from scorpion_cli.solver.packed.table import CARDS, Table, pack

_BUDGET = 18_000  # positions for one hint
_BUDGET_FOR_ONE = 400  # positions for one search: a guess that takes more is most often lost
_COST_OF_A_GUESS = 3  # dealing one takes about as long as this many positions
# How many winnable guesses settle it: for a move that is safe in each, for one that wins in
# each, and at most.
_ENOUGH_IF_SAFE, _ENOUGH_IF_UNBEATEN, _MOST = 12, 60, 150
_CLEAR_LEAD = 7  # wins by which a move must trail to be dropped


class Choice(NamedTuple):
    move: Move
    wins: int  # in how many of the winnable guesses the move keeps the win
    guesses: int  # how many guesses could be won


def choose(view: Position, moves: list[Move]) -> Choice:
    """The move that wins in the most guesses. Of equal ones, the safest, then the first."""
    # Seeded by the view, so that the same view always gives the same answer.
    random = Random(repr((view.columns, view.stock)))
    unseen = unseen_cards(view)
    wins: Counter[Move] = Counter()
    safe: Counter[Move] = Counter()
    guesses = spent = 0
    best = moves[0]
    while spent < _BUDGET and guesses < _MOST and len(moves) > 1:
        random.shuffle(unseen)
        guess = with_cards(view, unseen)
        search = Search(view.rules, 0)
        table, stock = pack(guess)
        if _can_win(search, table, stock):
            guesses += 1
            harmless = _safe_builds(guess, table, stock)
            for move in moves:
                is_safe = move in harmless
                safe[move] += is_safe
                wins[move] += is_safe or _can_win(search, *pack(guess.play(move).position))
            best = max(moves, key=lambda move: (wins[move], safe[move]))
            moves = [move for move in moves if wins[move] > wins[best] - _CLEAR_LEAD]
            if safe[best] == guesses >= _ENOUGH_IF_SAFE:
                break
            if wins[best] == guesses >= _ENOUGH_IF_UNBEATEN:
                break
        spent += search.nodes + _COST_OF_A_GUESS
        if len(unseen) <= 1:
            break
    return Choice(best, wins[best], guesses)


def _can_win(search: Search, table: Table, stock: bytes) -> bool:
    search.max_nodes = search.nodes + _BUDGET_FOR_ONE
    try:
        return search.try_to_win(table, stock) is not None
    except OutOfBudget:
        return False


def _safe_builds(guess: Position, table: Table, stock: bytes) -> set[Move]:
    if stock and not guess.stock_rule.waits:
        return set()
    index = CardIndex(table, b"".join(table), stock)
    ends = [column[-1] for column in table]
    safe = Outlook(index, index.builds(), guess.rules.runs_stay).safe_builds()
    return {Move(CARDS[card], ends.index(card + 1) + 1) for card in safe}
