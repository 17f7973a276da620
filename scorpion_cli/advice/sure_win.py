"""Whether a game is certain to be won, so that `finish` can play it out.

It is certain if the player could be sure of it from the face-up cards alone. Say that two cards are
hidden. It is not enough that both ways for them to lie can be won: until one of the cards turns up,
the very same moves must serve for both.
"""

from collections import defaultdict

from notation import Move, Result
from notation.layout import Cards
from notation.moves import DEAL
from scorpion_cli.engine.guessing import guesses
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.engine.unknown_cards import has_unknown_cards, unseen_cards
from scorpion_cli.solver.packing import GuessSearch, PackedView
from scorpion_cli.solver.solution import solve

# These limits are small, since play on a terminal calls `sure_win` after each move.
_MOST_HIDDEN_CARDS = 4
_MOST_MOVES_TRIED = 400
_MAX_NODES = 2000


def sure_win(position: Position) -> list[Move] | None:
    """Give the moves to the win, if it is certain."""
    if position.status is not Result.PLAYING or _count_hidden(position) > _MOST_HIDDEN_CARDS:
        return None
    if has_unknown_cards(position):
        return None
    tables = list(guesses(position))
    strategy = _Strategy()
    if not (all(map(_can_be_won, tables)) and strategy.wins(tables)):
        return None
    moves = []
    while position in strategy.moves and _count_hidden(position) > 1:
        move = strategy.moves[position]
        moves.append(move)
        position = position.play(move).position
    return moves + list(solve(position).moves)


class _Strategy:
    def __init__(self) -> None:
        self.moves: dict[Position, Move] = {}
        """The move to make in each position that has been shown to be a certain win."""
        self._moves_tried = 0

    def wins(self, alike: list[Position]) -> bool:
        """Whether winnable positions that look alike to the player are all won by the same play."""
        if len(alike) == 1:
            return True
        choices = list(pressing_moves(alike[0]))
        if DEAL in alike[0].legal_moves:
            choices.append(DEAL)
        for move in choices:
            if self._moves_tried == _MOST_MOVES_TRIED:
                return False
            self._moves_tried += 1
            if self._wins_after(alike, move):
                self.moves.update(dict.fromkeys(alike, move))
                return True
        return False

    def _wins_after(self, alike: list[Position], move: Move) -> bool:
        steps = [position.play(move) for position in alike]
        if not all(_can_be_won(step.position) for step in steps):
            return False
        # The player can tell positions apart once the move has turned up different cards in them.
        still_alike: dict[Cards, list[Position]] = defaultdict(list)
        for step in steps:
            still_alike[step.turned_up].append(step.position)
        return all(map(self.wins, still_alike.values()))


def _count_hidden(position: Position) -> int:
    return len(unseen_cards(position.masked()))


def _can_be_won(position: Position) -> bool:
    search = GuessSearch(position.rules, stand_ins=[])
    return bool(search.can_win(PackedView(position), 0, _MAX_NODES))
