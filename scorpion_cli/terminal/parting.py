"""What is printed when the player leaves a game: the command that opens it again."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress

from notation import ScorpionError
from notation.language import _
from notation.syntax.escapes import visible
from scorpion_cli.play.session import Mode, Session
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.recorder import PlaceToGoOn
from scorpion_cli.storage.saved import game_to_resume, saved_paths


def parting_words(session: Session, autosave: Autosave, record: PlaceToGoOn | None) -> str | None:
    """Say how to open the game again, or give None if there is nothing to go back to.

    `record` is the file of `--record`, if that holds the game.
    """
    is_coach = session.mode is Mode.COACH
    game = session.game
    saved = autosave.path
    if saved and autosave.is_finished:
        return _("The game is saved. To see it again: {command}", command=_replay_command(saved))
    if record and not game.is_finished and (saved or game.moves_made):
        # The file is named, since `--resume` would not go on writing to it.
        at = [] if record.at is None else ["--at", str(record.at)]
        arguments = [record.path, *at, "--record", record.path]
    elif saved:
        arguments = ["--resume" if _is_next_to_resume(saved, is_coach) else saved]
    elif is_coach:
        # The player typed this table in, and no file has it, so the command holds all of it.
        again = _shell_command("coach", game.position.line)
        return _("To open this table again: {command}", command=again)
    else:
        return None
    resume = _shell_command("coach" if is_coach else "play", *arguments)
    return _("The game is saved. To go on with it: {command}", command=resume)


def _replay_command(path: str) -> str:
    """Give the command that replays a saved game. For the latest one it needs no path."""
    if path == next(saved_paths(), None):
        return _shell_command("replay", "--step")
    return _shell_command("replay", path, "--step")


def _is_next_to_resume(path: str, is_coach: bool) -> bool:
    """Whether `--resume` would open this game. Another terminal may have saved a later one."""
    with suppress(ScorpionError):
        return game_to_resume(coached=is_coach) == path
    return False


def _shell_command(*words: str) -> str:
    """Give a call of this program from the player's shell, which may not have it on its path."""
    if shutil.which("scorpion"):
        program = ["scorpion"]
    elif sys.argv[0].endswith("__main__.py"):
        program = [sys.executable, "-m", "scorpion_cli"]
    else:
        program = sys.argv[:1]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return visible(join([*program, *words]))
