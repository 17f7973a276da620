"""Saved games, an ordinary record for each game played on a terminal."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from platformdirs import user_data_dir

from notation import ScorpionError, read_games
from notation.errors import bad_call, quoted
from notation.language import _, ngettext
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.storage.files import cannot_read, make_folder, say_nothing, stamp, system_error
from scorpion_cli.storage.folders import is_passed_over

Tell = Callable[[str], None]


def folder() -> str:
    chosen = os.environ.get("SCORPION_HOME")
    if not chosen:
        return user_data_dir("scorpion", appauthor=False)
    path = os.path.expanduser(chosen)
    if path.startswith("~"):
        message = _("SCORPION_HOME is {path}, and there is no such user", path=quoted(chosen))
        raise bad_call(message, _("set it to a whole path"))
    return path


def make_the_folder() -> None:
    make_folder(folder(), 0o700)  # for its owner alone


def is_saved_game(path: str) -> bool:
    with suppress(ScorpionError):
        real = os.path.realpath(path)
        return real.endswith(".sco") and os.path.dirname(real) == os.path.realpath(folder())
    return False


def guard_saved_game(path: str, on_terminal: bool) -> None:
    """Refuse to record over a saved game that is finished, or that a terminal will save anyway."""
    games = read_saved([path]) if is_saved_game(path) else ()
    for _path, game in games:
        if "undos" in game.header and (on_terminal or game.is_finished):
            message = _("{file} is one of your saved games, and is left as it is", file=path)
            raise bad_call(message, _("name another file for the record"))


class Saved(NamedTuple):
    path: str
    game: Game


def saved_paths(tell: Tell = say_nothing, by_last_move: bool = True) -> Iterator[str]:
    """The latest first: by when they were last played, or else begun. No file is opened."""
    home = folder()
    try:
        is_plain = {e.path: e.is_file(follow_symlinks=False) for e in os.scandir(home)}
    except OSError as error:
        if not isinstance(error, FileNotFoundError):
            tell(cannot_read(home, error).message)
        return
    paths = sorted((path for path in is_plain if path.endswith(".sco")), reverse=True)
    if by_last_move:
        paths.sort(key=lambda path: (stamp(path) or (0, 0, 0))[2], reverse=True)
    yield from (path for path in paths if is_plain[path] or not is_passed_over(path, tell))


def is_newcomer() -> bool:
    with suppress(ScorpionError):
        return not any(saved_paths(by_last_move=False))
    return True


def saved_games(tell: Tell = say_nothing, latest_first: bool = True) -> Iterator[Saved]:
    """The last played first, or else in the order that the games were begun."""
    paths = saved_paths(tell, by_last_move=latest_first)
    return read_saved(paths if latest_first else reversed([*paths]), tell)


def read_saved(paths: Iterable[str], tell: Tell = say_nothing) -> Iterator[Saved]:
    """A file that cannot be read is only a warning."""
    for path in paths:
        try:
            records = read_games(path)
            yield from [Saved(path, Game.from_record(record)) for record in records]  # all or none
        except (ScorpionError, OSError) as error:
            cause = error.message if isinstance(error, ScorpionError) else system_error(error)
            tell(_("the saved game {file} is passed over: {cause}", file=path, cause=cause))


def numbered_game(number: int, tell: Tell) -> str:
    """The file that `@number` stands for."""
    count = 0
    paths = (saved.path for saved in saved_games(tell))
    for count, (path, _games) in enumerate(groupby(paths), 1):
        if count == number:
            return path
    if not count:
        raise _no_saved_game()
    message = ngettext(
        "there is no @{number}: {count} game is saved, and @1 is the latest",
        "there is no @{number}: {count} games are saved, and @1 is the latest",
        count,
        number=number,
    )
    raise bad_call(message)


def game_to_resume(tell: Tell = say_nothing, coached: bool = False) -> str:
    """The latest unfinished game's file, or else the latest. Only the coach takes one with `??`."""
    latest = None
    for path, game in saved_games(tell):
        if coached or not has_unknown_cards(game.position):
            if not game.is_finished:
                return path
            latest = latest or path
    if latest is None:
        raise _no_saved_game()
    return latest


def _no_saved_game() -> ScorpionError:
    advice = _("a game is saved when you play on a terminal: scorpion play")
    return bad_call(_("there is no saved game"), advice)
