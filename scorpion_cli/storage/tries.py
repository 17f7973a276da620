"""The player's tries at one deal: the saved games that have the same rules and start."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from notation import Layout, Result, Rules, ScorpionError, read_games
from notation.free_keys import by_name
from scorpion_cli.engine.counts import Counts
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import start_of
from scorpion_cli.storage.saved import read_saved, saved_paths
from scorpion_cli.storage.stamps import Stamp, stamp

# A saved game of a numbered deal begins with these lines, unless someone has edited it.
_NUMBERED_DEAL = re.compile(
    rb"scorpion: \d\nvariant: .*\nstock-rule: .*\nseed: '?(?P<seed>(ms)?\d+)'?\n"
)
_FINISHED = re.compile(rb"^(result: (won|lost)|outcome: resigned)$", re.MULTILINE)


class Resumed(NamedTuple):
    """The saved game that a session goes on with."""

    path: str
    seen: Stamp | None
    """The file's inode, size and time when it was read, which show if it has changed since."""
    header: dict[str, str]


def paths_of_tries(game: Game) -> list[str]:
    """Give the files of the saved games of this game's deal, in the order that they were begun."""
    paths = saved_paths(by_last_move=False)
    tries = [path for path in paths if _is_of_the_deal(_content_of(path), game)]
    tries.reverse()
    return tries


def count_tries(game: Game) -> int:
    return len(paths_of_tries(game))


def try_to_go_back_to(game: Game) -> str | None:
    """Give the file of the saved game that won this deal, or else of the latest try at it."""
    tries = list(read_saved(paths_of_tries(game)))
    wins = [saved for saved in tries if saved.game.status is Result.WON]
    if wins:
        return wins[-1].path
    return tries[-1].path if tries else None


def unfinished_twin(game: Game) -> Resumed | None:
    """Find the latest unfinished saved game with this game's rules, start and moves."""
    for path in reversed(paths_of_tries(game)):
        seen = stamp(path)
        # A game whose header says that it is finished is skipped without being parsed.
        if _FINISHED.search(_content_of(path)):
            continue
        for saved in read_saved([path]):
            if saved.game.moves == game.moves and not saved.game.is_finished:
                return Resumed(path, seen, saved.game.header)
    return None


def resumed_header(game: Game, resumed: Resumed) -> dict[str, str]:
    """Give the header with which a game goes on in the saved game `resumed`.

    It is the game's own header. But each count of hints, undos and tries is the largest that the
    game, the saved game or the other tries at the deal show.
    """
    names = [os.path.basename(path) for path in paths_of_tries(game)]
    own_name = os.path.basename(resumed.path)
    # Whatever the player saw in a later try at the deal helps in this one, so it counts as a hint.
    was_played_since = any(name > own_name for name in names)
    earlier_tries = [name for name in names if name < own_name]
    by_other_tries = Counts(hints=1 if was_played_since else 0, try_number=len(earlier_tries) + 1)
    counts = Counts.of(game.header).at_least(Counts.of(resumed.header)).at_least(by_other_tries)
    header = counts.written_into(game.header)
    # A record of Scorpion 2.0 has no date.
    if "date" in resumed.header and "date" not in by_name(header):
        header["date"] = resumed.header["date"]
    return header


def _content_of(path: str) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read()
    return b""


def _is_of_the_deal(content: bytes, game: Game) -> bool:
    """Whether the bytes of a saved game have the same rules and start as this game.

    A player is waiting, and there may be thousands of files, so few of them are parsed.
    """
    numbered = _NUMBERED_DEAL.match(content)
    if numbered is None:
        header, _divider, _moves = content.partition(b"\n---\n")
    elif game.seed is None or numbered["seed"].decode() == str(game.seed):
        header = numbered.group()
    else:
        return False
    return _start_in(header) == start_of(game.start)


@lru_cache(maxsize=64)
def _start_in(header: bytes) -> tuple[Layout, Rules] | None:
    with suppress(ScorpionError, StopIteration):
        record = next(read_games(BytesIO(header)))
        return start_of(Game(record).start)
    return None
