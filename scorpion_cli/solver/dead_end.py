"""Where play from a hopeless position leads, as an example of why it cannot be won.

A knot is a set of cards that wait for each other, so that none of them can ever move.
"""

from typing import NamedTuple

from notation import Move, Result
from notation.language import _, listed, sentences
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.knots import Knot, find_knot

_MOST_MOVES_SHOWN = 8


class DeadEnd(NamedTuple):
    line: list[Move]
    """Some moves from the hopeless position. There are none if it has a knot, or no move."""
    knot: Knot | None
    """The knot at the end of the line, if there is one."""
    has_no_move: bool
    """Whether the game is lost at the end of the line."""

    @property
    def cause(self) -> str:
        """The short form of `proof`."""
        if self.line:
            return _("whatever is played, the game gets stuck")
        names_the_knot = self.knot and (self.knot.is_short or not self.has_no_move)
        return self.knot.cause if self.knot and names_the_knot else _("no move is left")

    @property
    def proof(self) -> str:
        if not self.line:
            return self.knot.reason if self.knot else self.cause
        if not (self.knot or self.has_no_move):
            return sentences(self.cause, _("every order of moves was tried"))
        moves = listed(self.line)
        end = self._replace(line=[]).proof
        return sentences(self.cause, _("after {moves}, for example, {end}", moves=moves, end=end))


def find_dead_end(position: Position) -> DeadEnd:
    """Play a few moves from a position that cannot be won, and stop early at a knot."""
    line: list[Move] = []
    knot = find_knot(position)
    while not knot and len(line) < _MOST_MOVES_SHOWN and position.legal_moves:
        line.append(position.legal_moves[0])
        position = position.play(line[-1]).position
        knot = find_knot(position)
    return DeadEnd(line, knot, position.status is Result.LOST)
