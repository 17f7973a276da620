"""One game of a bot, by the arena's rules.

The referee shows the bot each position with its hidden cards masked, and plays the bot's move.
A bot that breaks a rule forfeits the game: for example, `referee(position, lambda view: "Kh-Kh",
500)` gives an outcome named `forfeit`, whose reason says that the move was refused.
"""

import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from notation import Move, Result, ScorpionError
from notation.language import _, ngettext
from scorpion_cli.engine.position import Position

# A bot is given the masked position and answers with a move. It resigns with None or "resign".
Choose = Callable[[Position], Move | str | None]
# There are few different moves, so looking one's text up is quicker than writing it again.
_move_text = cache(str)


class ForfeitError(Exception):
    """The bot forfeits the game. The error's text is the reason."""


class Limits(NamedTuple):
    """A bot that goes beyond one of these limits forfeits the game."""

    move_time: float
    """A bot in a process of its own has this many seconds for one move."""
    max_moves: int


class Outcome(NamedTuple):
    """How one game of a bot ended."""

    name: str
    """The name is `won`, `lost`, `resigned` or `forfeit`."""
    moves: tuple[str, ...]
    score: int
    seconds: float
    """This is the total time that the bot spent choosing its moves."""
    reason: str | None = None
    """Only a forfeit has a reason."""


def referee(
    position: Position,
    choose: Choose,
    max_moves: int,
    on_move: Callable[[str], object] | None = None,
) -> Outcome:
    """Have a bot play from the position to the end. `on_move` is told each move that is made."""
    moves: list[str] = []
    seconds = 0.0
    try:
        while position.status is Result.PLAYING:
            if len(moves) >= max_moves:
                raise _too_many_moves(max_moves)
            view = position.masked()
            start = time.perf_counter()
            move = choose(view)
            seconds += time.perf_counter() - start
            if move is None or (isinstance(move, str) and move.lower() == "resign"):
                return Outcome("resigned", tuple(moves), position.score, seconds)
            try:
                step = position.play(move)
            except ScorpionError as error:
                reason = _("its move was refused: {reason}", reason=error.message)
                raise ForfeitError(reason) from None
            position = step.position
            moves.append(_move_text(step.move))
            if on_move:
                on_move(moves[-1])
    except ForfeitError as forfeit:
        return Outcome("forfeit", tuple(moves), position.score, seconds, str(forfeit))
    return Outcome(str(position.status), tuple(moves), position.score, seconds)


def _too_many_moves(max_moves: int) -> ForfeitError:
    reason = ngettext(
        "the game was not over after {count} move",
        "the game was not over after {count} moves",
        max_moves,
    )
    return ForfeitError(reason)
