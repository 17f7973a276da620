"""Telling close moves apart by what the player will know when the next choices come.

The odds suppose that every card is seen from the next move on. Here the guesses are played on
together, and part ways only as cards turn up. With every arrangement among them, that is exact.
"""

from collections import defaultdict
from contextlib import suppress

from notation.layout import Cards
from notation.moves import DEAL, Move
from scorpion_cli.advice.odds import Scales
from scorpion_cli.engine.hidden import with_cards
from scorpion_cli.engine.position import Position, landings, pressing_moves
from scorpion_cli.solver.packed.search import Search, safe_builds
from scorpion_cli.solver.packing import CARDS, pack

_CLOSE = 0.04  # in keeps: less than would earn a mark
_BUDGET = 8000  # guesses played on by one move
_BUDGET_FOR_ONE = 3000
_AS_IT_IS = bytes(range(256))
_Played = tuple[Position, Search]


class _SpentError(Exception):
    pass


def looking_ahead(scales: Scales, best: Move) -> Move:
    """The best move, or one nearly as good that leaves less to guess."""
    if not scales.is_whole and scales.keeps(best) == 1:
        return best  # nothing is at risk yet, and looking ahead is dear
    least = scales.keeps(best) - _CLOSE
    close = {id(c): c.move for c in scales.choices.main.values() if scales.share(c) >= least}
    if (
        len(close) < 2
        or best not in close.values()
        or scales.is_safe(best)
        or not scales.view.variant.kings_only
    ):
        return best
    group = [(with_cards(scales.view, list(guess.order)), guess.search) for guess in scales.guesses]
    play = _Play()
    most = 0
    with suppress(_SpentError):
        for move in dict.fromkeys([best, *close.values()]):
            if most < len(group) and (wins := play.wins_after(group, move, most)) > most:
                best, most = move, wins
    return best


class _Play:
    def __init__(self) -> None:
        self.left = _BUDGET
        self.known: dict[tuple[Position, int], int] = {}

    def wins_after(self, group: list[_Played], move: Move, to_beat: int) -> int:
        """In how many of these guesses, which look alike, the best play from here wins."""
        self.left -= len(group)
        if self.left < 0:
            raise _SpentError
        parts: dict[Cards, list[_Played]] = defaultdict(list)
        for position, search in group:
            step = position.play(move)
            if search.can_win(*pack(step.position), _AS_IT_IS, _BUDGET_FOR_ONE):
                parts[step.turned_up].append((step.position, search))
        if sum(map(len, parts.values())) <= to_beat:
            return 0
        return sum(map(self.wins, parts.values()))

    def wins(self, group: list[_Played]) -> int:
        position = group[0][0]
        if len(group) == 1:
            return 1
        if (position, len(group)) not in self.known:
            most = 0
            for move in _worth_trying(group):
                if most < len(group):
                    most = max(most, self.wins_after(group, move, most))
            self.known[position, len(group)] = most
        return self.known[position, len(group)]


def _worth_trying(group: list[_Played]) -> list[Move]:
    position = group[0][0]
    moves = [*pressing_moves(position), *([DEAL] if DEAL in position.legal_moves else [])]
    if len(moves) < 2 or (landings(position) and not position.stock_rule.waits):
        return moves
    safe = set(CARDS)
    for each, _search in group:
        if not (safe := safe & set(safe_builds(*pack(each), _AS_IT_IS, each.rules.runs_stay))):
            return moves
    return [next(move for move in moves if move.card is CARDS[min(safe)])]
