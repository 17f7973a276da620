"""Playing out a game that is certain to be won, however the last hidden cards lie."""

from collections import defaultdict

from notation.layout import Cards
from notation.moves import DEAL, Move
from notation.variants import Result
from scorpion_cli.advice.guesses import guesses
from scorpion_cli.engine.hidden import has_unknown_cards, unseen_cards
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.solver.guess_search import GuessSearch, PackedView
from scorpion_cli.solver.solution import solve

_MOST_HIDDEN = 4
# These are small, since the test runs unasked after each move.
_MOST_MOVES_TRIED = 400
_MAX_NODES = 2000


def sure_win(position: Position) -> list[Move] | None:
    """The moves, if the player could be sure of the win from the face-up cards alone."""
    view = position.masked()
    is_near_the_end = position.status is Result.PLAYING and len(unseen_cards(view)) <= _MOST_HIDDEN
    if not is_near_the_end or has_unknown_cards(position):
        return None
    tries = iter(range(_MOST_MOVES_TRIED))
    plan: dict[Position, Move] = {}

    def is_sure(group: list[Position]) -> bool:
        """Whether positions that look alike to the player are all won by the same play."""
        if len(group) == 1:
            return True
        first = group[0]
        for move in [*pressing_moves(first), *([DEAL] if DEAL in first.legal_moves else [])]:
            if next(tries, None) is None:
                return False
            steps = [each.play(move) for each in group]
            parts: dict[Cards, list[Position]] = defaultdict(list)
            for step in steps:
                parts[step.turned_up].append(step.position)
            is_safe = all(_can_be_won(step.position) for step in steps)
            if is_safe and all(map(is_sure, parts.values())):
                plan.update(dict.fromkeys(group, move))
                return True
        return False

    group = list(guesses(view))
    if not (all(map(_can_be_won, group)) and is_sure(group)):
        return None
    moves = []
    while position in plan and len(unseen_cards(position.masked())) > 1:
        moves.append(plan[position])
        position = position.play(moves[-1]).position
    return moves + list(solve(position).moves)


def _can_be_won(position: Position) -> bool:
    return bool(GuessSearch(position.rules).can_win(PackedView(position), 0, _MAX_NODES))
