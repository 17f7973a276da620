"""Keeps a game that is being recorded within the size that a file may hold."""

from itertools import accumulate

from notation.limits import MAX_GAME_BYTES, long_game, size
from notation.writing.records import header_entries, step_text
from scorpion_cli.engine.game import Game, NotedMove

_HEADER_GROWTH_BYTES = 128  # for the result, and the keys that a saved game gains


class SizeBudget:
    def __init__(self) -> None:
        self._game: Game | None = None
        self._sizes: list[int] = []  # of the game's record, at each position of its line

    def admit(self, game: Game, after: int, added: NotedMove) -> None:
        """Count what is added after this many moves, or refuse it."""
        if game is not self._game:
            header = sum(size(text) for name, text in header_entries(game.to_record()))
            moves = (size(step_text(*game.noted_move(number))) for number in range(after + 1))
            self._sizes = list(accumulate(moves, initial=header + _HEADER_GROWTH_BYTES))[1:]
            self._game = game
        grown = self._sizes[after] + size(step_text(*added))
        if grown > MAX_GAME_BYTES:
            raise long_game()
        self._sizes[after + (added.move is not None) :] = [grown]
