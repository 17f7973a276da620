"""`--record`: a file that holds every answered move, whenever the program is stopped."""

import os

from notation.limits import MAX_GAME_BYTES
from notation.variants import Result
from notation.writing import FileWriter, format_game
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.files import append_line, stamp, write_file


class Recorder:
    def __init__(self, path: str, game: Game, force: bool) -> None:
        self.path = path
        self.earlier = ""  # the text of the games before this one
        write_file(path, [format_game(game.to_record())], force)
        self.stamp = stamp(path)

    def rewrite(self, game: Game) -> None:
        self.stamp = None
        write_file(self.path, [self.earlier, format_game(game.to_record())], force=True)
        self.stamp = stamp(self.path)

    def add_move(self, game: Game) -> None:
        """Most moves change nothing but the last line, and a long game must not slow down."""
        was = self.stamp
        is_as_left = was is not None and was == stamp(self.path) and os.path.isfile(self.path)
        has_room = was is not None and was[1] - len(self.earlier) < MAX_GAME_BYTES - 16
        if is_as_left and has_room and game.moves_made > 1 and game.status is Result.PLAYING:
            self.stamp = None
            append_line(self.path, str(game.last_step.move))
            self.stamp = stamp(self.path)
        else:
            self.rewrite(game)

    def close_game(self, game: Game) -> None:
        writer = FileWriter()
        self.earlier += writer.add(game.to_record()) + writer.gap
