"""The player's tries at one deal: the saved games that have the same rules and start."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from notation import Layout, Result, Rules, ScorpionError, read_games
from notation.record import by_name
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import start_of
from scorpion_cli.storage.files import Stamp, stamp
from scorpion_cli.storage.saved import read_saved, saved_paths

# A saved game of a numbered deal begins so, unless someone has edited it.
_NUMBERED_DEAL = re.compile(rb"scorpion: \d\nvariant: .*\nstock-rule: .*\nseed: (\d+)\n")
_FINISHED = re.compile(rb"^(result: (won|lost)|outcome: resigned)$", re.MULTILINE)


class Resumed(NamedTuple):
    """The saved game that a session goes on with."""

    path: str
    seen: Stamp | None
    """The file's stamp when it was read."""
    header: dict[str, str]


def paths_of_tries(game: Game) -> list[str]:
    """Give the files of the saved games of this game's deal, in the order that they were begun."""
    paths = saved_paths(by_last_move=False)
    return [path for path in paths if _is_of_the_deal(_content_of(path), game)][::-1]


def count_tries(game: Game) -> int:
    return len(paths_of_tries(game))


def try_to_go_back_to(game: Game) -> str | None:
    """Give the file of the saved game that won this deal, or else of the latest try at it."""
    tries = list(read_saved(paths_of_tries(game)))
    won = [saved for saved in tries if saved.game.status is Result.WON]
    return (won or tries)[-1].path if tries else None


def unfinished_twin(game: Game) -> Resumed | None:
    """Find the latest unfinished saved game with this game's rules, start and moves."""
    for path in reversed(paths_of_tries(game)):
        seen = stamp(path)
        if _FINISHED.search(_content_of(path)):
            continue
        for saved in read_saved([path]):
            if saved.game.moves == game.moves and not saved.game.is_finished:
                return Resumed(path, seen, saved.game.header)
    return None


def resumed_header(game: Game, resumed: Resumed) -> dict[str, str]:
    """Give the header with which a game goes on: its own, with the larger of each count."""
    names = [os.path.basename(path) for path in paths_of_tries(game)]
    own_name = os.path.basename(resumed.path)
    # Whatever the player saw in a later try at the deal is a help in this one.
    was_played_since = any(name > own_name for name in names)
    tries_before = sum(name < own_name for name in names)
    known = Counts(hints=int(was_played_since), try_number=tries_before + 1)
    counts = Counts.of(game.header).at_least(Counts.of(resumed.header)).at_least(known)
    header = counts.written_into(game.header)
    # A record of version 2.0 has no date.
    if "date" in resumed.header and "date" not in by_name(header):
        header["date"] = resumed.header["date"]
    return header


def _content_of(path: str) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read()
    return b""


def _is_of_the_deal(content: bytes, game: Game) -> bool:
    """A player is waiting, and there may be thousands of files, so few of them are parsed."""
    numbered = _NUMBERED_DEAL.match(content)
    if numbered and game.seed is not None and numbered[1].decode() != str(game.seed):
        return False
    header = numbered[0] if numbered else content.partition(b"\n---\n")[0]
    return _start_in(header) == start_of(game.start)


@lru_cache(maxsize=64)
def _start_in(header: bytes) -> tuple[Layout, Rules] | None:
    with suppress(ScorpionError, StopIteration):
        return start_of(Game(next(read_games(BytesIO(header)))).start)
    return None
