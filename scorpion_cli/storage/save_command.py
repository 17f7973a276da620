"""Writing one game to a file, as the prompt's command `save` asks."""

import os

from notation import ScorpionError
from notation.exceptions import bad_command
from notation.language import _
from notation.writing.records import game_text
from scorpion_cli.engine.game import Game
from scorpion_cli.storage.failures import writing
from scorpion_cli.storage.files import claim
from scorpion_cli.storage.replacing import replace_file
from scorpion_cli.storage.streams import is_stream, send, text_stream


def save_game(game: Game, name: str, may_overwrite: bool) -> None:
    """Write the game. A failure is raised as the refusal of one command, so that play goes on."""
    path = os.path.expanduser(name)
    try:
        _write(path, game_text(game.to_record()), may_overwrite)
    except ScorpionError as error:
        raise bad_command(error.message, error.help) from None


def _write(path: str, text: str, may_overwrite: bool) -> None:
    if is_stream(path):
        with writing(path), text_stream(path, patiently=False) as stream:
            send(stream, [text])
        return
    if os.path.isfile(path) and not may_overwrite:
        advice = _("choose another name, or start play with --force")
        raise bad_command(_("{file} exists already", file=path), advice)
    seen = claim(path, may_overwrite)
    replace_file(path, [text.encode()], seen)
