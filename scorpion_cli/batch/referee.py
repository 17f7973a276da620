"""One game of one bot, by the arena's rules."""

import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from notation.errors import ScorpionError
from notation.language import _, decimal, ngettext
from notation.moves import Move
from notation.variants import Result
from scorpion_cli.engine.position import Position

Choose = Callable[[Position], Move | str | None]  # None resigns
_move_text = cache(str)


class ForfeitError(Exception):
    """The bot forfeits the game. The error's text is the reason."""


class Outcome(NamedTuple):
    name: str  # won, lost, resigned or forfeit
    moves: tuple[str, ...]
    score: int
    seconds: float  # the bot's thinking time
    reason: str | None = None


def referee(
    position: Position, choose: Choose, max_moves: int, on_move: Callable[[str], object] = len
) -> Outcome:
    moves: list[str] = []
    seconds, clock = 0.0, time.perf_counter
    while (status := position.status) is Result.PLAYING:
        try:
            if len(moves) >= max_moves:
                reason = ngettext(
                    "the game was not over after {count} move",
                    "the game was not over after {count} moves",
                    max_moves,
                )
                raise ForfeitError(reason)
            view, start = position.masked(), clock()
            move = choose(view)
            seconds += clock() - start
            if move is None:
                return Outcome("resigned", tuple(moves), position.score, seconds)
            try:
                step = position.play(move)
            except ScorpionError as error:
                reason = _("its move was refused: {reason}", reason=error.message)
                raise ForfeitError(reason) from None
        except ForfeitError as forfeit:
            return Outcome("forfeit", tuple(moves), position.score, seconds, str(forfeit))
        position = step.position
        moves.append(_move_text(step.move))
        on_move(moves[-1])
    return Outcome(str(status), tuple(moves), position.score, seconds)


def too_slow(seconds: float) -> str:
    return _("it gave no move within {seconds} s", seconds=decimal(seconds, "g"))
