"""The last words of a game on a terminal: the command that leads back to it."""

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
    """Give None if there is nothing to go back to. A file is named only if it holds the game."""
    is_coach = session.mode is Mode.COACH
    game = session.game
    saved = autosave.path
    if saved and autosave.is_finished:
        return _("The game is saved. To see it again: {command}", command=_replay_command(saved))
    if record and not game.is_finished and (saved or game.moves_made):
        # `--resume` would leave the record as it is now.
        at = [] if record.at is None else ["--at", str(record.at)]
        arguments = [record.path, *at, "--record", record.path]
    elif saved:
        arguments = ["--resume" if _is_next_to_resume(saved, is_coach) else saved]
    elif is_coach:
        # A table that was typed in must not be lost.
        again = _own_command("coach", game.position.line)
        return _("To open this table again: {command}", command=again)
    else:
        return None
    resume = _own_command("coach" if is_coach else "play", *arguments)
    return _("The game is saved. To go on with it: {command}", command=resume)


def _replay_command(path: str) -> str:
    """The latest saved game needs no name."""
    if path == next(saved_paths(), None):
        return _own_command("replay", "--step")
    return _own_command("replay", path, "--step")


def _is_next_to_resume(path: str, is_coach: bool) -> bool:
    """Whether `--resume` would open this game. Another terminal may have saved a later one."""
    with suppress(ScorpionError):
        return game_to_resume(coached=is_coach) == path
    return False


def _own_command(*words: str) -> str:
    """Give a call of this program from the player's shell, which may not have it on its path."""
    if shutil.which("scorpion"):
        program = ["scorpion"]
    elif sys.argv[0].endswith("__main__.py"):
        program = [sys.executable, "-m", "scorpion_cli"]
    else:
        program = sys.argv[:1]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return visible(join([*program, *words]))
