"""Finding and reading the saved games.

Each game that is played on a terminal is saved as an ordinary record, in a file of its own in the
Scorpion data folder. The names of the files sort in the order that the games were begun.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from notation import ScorpionError, read_games
from notation.exceptions import bad_call
from notation.language import _, ngettext
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.unknown_cards import has_unknown_cards
from scorpion_cli.storage.failures import Tell, cannot_read, say_nothing, system_error
from scorpion_cli.storage.finding import is_passed_over
from scorpion_cli.storage.home import home_folder
from scorpion_cli.storage.stamps import stamp


class Saved(NamedTuple):
    path: str
    game: Game


def saved_paths(tell: Tell = say_nothing, by_last_move: bool = True) -> Iterator[str]:
    """Yield the files of the saved games, the latest first. No file is opened.

    They are ordered by when they were last played or, without `by_last_move`, by when they were
    begun.
    """
    home = home_folder()
    try:
        is_ordinary = {each.path: each.is_file(follow_symlinks=False) for each in os.scandir(home)}
    except FileNotFoundError:
        return
    except OSError as error:
        tell(cannot_read(home, error).message)
        return
    paths = sorted((path for path in is_ordinary if path.endswith(".sco")), reverse=True)
    if by_last_move:
        paths.sort(key=_when_last_written, reverse=True)
    for path in paths:
        if is_ordinary[path] or not is_passed_over(path, tell):
            yield path


def _when_last_written(path: str) -> int:
    found = stamp(path)
    return found.modified_ns if found else 0


def saved_games(tell: Tell = say_nothing, latest_first: bool = True) -> Iterator[Saved]:
    """Give the last played game first or, without `latest_first`, the first begun."""
    if latest_first:
        return read_saved(saved_paths(tell), tell)
    last_begun_first = list(saved_paths(tell, by_last_move=False))
    return read_saved(reversed(last_begun_first), tell)


def read_saved(paths: Iterable[str], tell: Tell = say_nothing) -> Iterator[Saved]:
    """Yield the games in these files. A file with any error gives a warning, and no game at all."""
    for path in paths:
        try:
            games = [Saved(path, Game.from_record(record)) for record in read_games(path)]
        except (ScorpionError, OSError) as error:
            cause = error.message if isinstance(error, ScorpionError) else system_error(error)
            tell(_("the saved game {file} is passed over: {cause}", file=path, cause=cause))
        else:
            yield from games


def is_newcomer() -> bool:
    """Whether the player has no saved game."""
    try:
        return not any(saved_paths(by_last_move=False))
    except ScorpionError:
        return True


def is_saved_game(path: str) -> bool:
    real = os.path.realpath(path)
    try:
        return real.endswith(".sco") and os.path.dirname(real) == os.path.realpath(home_folder())
    except ScorpionError:
        return False


def guard_saved_game(path: str, on_terminal: bool) -> None:
    """Refuse to record over a saved game if it is finished, or if play is on a terminal.

    On a terminal, the game is saved automatically anyway.
    """
    if not is_saved_game(path):
        return
    for _path, game in read_saved([path]):
        # Scorpion writes this key into every game that it saves, even if the count is 0.
        was_saved_by_scorpion = "undos" in game.header
        if was_saved_by_scorpion and (on_terminal or game.is_finished):
            message = _("{file} is one of your saved games, and is left as it is", file=path)
            raise bad_call(message, _("name another file for the record"))


def numbered_game(number: int, tell: Tell) -> str:
    """Give the file that `@number` stands for. `@1` is the game that was played last."""
    count = 0
    # A file that holds several games takes one number, and one that cannot be read takes none.
    paths = (saved.path for saved in saved_games(tell))
    for count, (path, _repeats) in enumerate(groupby(paths), 1):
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
    """Give the file of the latest unfinished game, or else that of the latest game.

    A game with unknown cards (`??`) counts only if it is to be `coached`, since only the command
    `coach` can ask the player for those cards.
    """
    latest = None
    for path, game in saved_games(tell):
        if has_unknown_cards(game.position) and not coached:
            continue
        if not game.is_finished:
            return path
        if latest is None:
            latest = path
    if latest is None:
        raise _no_saved_game()
    return latest


def _no_saved_game() -> ScorpionError:
    advice = _("a game is saved when you play on a terminal: scorpion play")
    return bad_call(_("there is no saved game"), advice)
