"""Keeping a game that is being recorded within the size that a file may hold."""

from itertools import accumulate

from notation import Comment
from notation.limits import MAX_GAME_BYTES, long_game, size
from notation.writing.records import header_text, step_text
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.tree import Node

# This leaves room for the result, and for the header lines that saving adds.
_HEADER_GROWTH_BYTES = 128


class SizeBudget:
    """Each method counts what is about to be added to the game, or raises to refuse it."""

    def __init__(self) -> None:
        self._game: Game | None = None
        # This is the size of the game's record at the start, and after each move.
        self._sizes: list[int] = []

    def admit_move(self, game: Game, moves_before: int, node: Node) -> None:
        grown = self._size_after(game, moves_before, node.written_size())
        self._sizes[moves_before + 1 :] = [grown]

    def admit_comment(self, game: Game, text: str) -> None:
        grown = self._size_after(game, game.moves_made, _size_of_comment(text))
        self._sizes[game.moves_made :] = [grown]

    def _size_after(self, game: Game, moves_before: int, added: int) -> int:
        if game is not self._game:
            start = size(header_text(game.to_record())) + _HEADER_GROWTH_BYTES
            start += sum(_size_of_comment(each.text) for each in game.line.comments)
            moves = map(Node.written_size, game.line.nodes[:moves_before])
            self._game = game
            self._sizes = list(accumulate(moves, initial=start))
        grown = self._sizes[moves_before] + added
        if grown > MAX_GAME_BYTES:
            raise long_game()
        return grown


def _size_of_comment(text: str) -> int:
    return size(step_text(None, [Comment(text, 0)]))
