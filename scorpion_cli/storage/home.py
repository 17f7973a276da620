"""Scorpion's own data folder, its "home", with the saved games and the training database."""

import os

from platformdirs import user_data_dir

from notation.exceptions import bad_call
from notation.language import _, quoted
from scorpion_cli.storage.files import make_folder

_FOR_ITS_OWNER_ALONE = 0o700


def home_folder() -> str:
    """Give the folder that `SCORPION_HOME` names, or else the system's place for a user's data."""
    chosen = os.environ.get("SCORPION_HOME")
    if not chosen:
        return user_data_dir("scorpion", appauthor=False)
    path = os.path.expanduser(chosen)
    if path.startswith("~"):
        message = _("SCORPION_HOME is {path}, and there is no such user", path=quoted(chosen))
        raise bad_call(message, _("set it to a whole path"))
    return path


def make_home_folder() -> None:
    make_folder(home_folder(), _FOR_ITS_OWNER_ALONE)
