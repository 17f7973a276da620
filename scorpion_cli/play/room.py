"""How much of a file's limit a game has used."""

from itertools import accumulate

from notation.limits import MAX_GAME_BYTES, long_game, size
from notation.writing import header_entries
from scorpion_cli.engine.game import Game, text_at

_HEADER_GROWTH = 128  # for the result, and the keys that a saved game gains


class Room:
    def __init__(self, game: Game) -> None:
        header = sum(size(text) for name, text in header_entries(game.to_record()))
        steps = (size(text_at(game, made)) for made in range(game.moves_made + 1))
        # The record's size at each position of the line that stands.
        self.sizes = list(accumulate(steps, initial=header + _HEADER_GROWTH))[1:]

    def take(self, lines: str, after: int, is_move: bool) -> None:
        """Count lines that are added after this many moves, or refuse them."""
        del self.sizes[after + 1 :]
        grown = self.sizes[-1] + size(lines)
        if grown > MAX_GAME_BYTES:
            raise long_game()
        self.sizes[after + is_move :] = [grown]
