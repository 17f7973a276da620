"""The side lines that a review offers in the place of a move, and the words for them.

A side line is a series of moves that can be stepped through. A slip, which is a move clearly worse
than the best, has two: the better plan, and what goes wrong after the slip itself. The move that
lost the game has one more: the win that it gave away.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from notation import Move
from notation.language import _
from scorpion_cli.engine.notes import Tag

if TYPE_CHECKING:
    from scorpion_cli import Judgement, Review


def side_lines(found: Review, index: int) -> dict[Tag, tuple[Move, ...]]:
    """Give the side lines of the move at this index, each under the tag that marks it."""
    judged = found.moves[index]
    is_losing = found.analysis.losing_move == index + 1
    lines = {
        Tag.PLAN: judged.plan if judged.kind else None,
        Tag.LINE: line_worth_showing(judged),
        Tag.WIN: found.analysis.win if is_losing else None,
    }
    return {tag: moves for tag, moves in lines.items() if moves}


def line_worth_showing(judged: Judgement) -> tuple[Move, ...] | None:
    """Give the line that shows what goes wrong after a slip, unless it is the slip alone."""
    return judged.line if judged.line and len(judged.line) > 1 else None


def line_name(tag: Tag) -> str:
    names = {Tag.PLAN: _("the better plan"), Tag.LINE: _("what goes wrong"), Tag.WIN: _("the win")}
    return names[tag]


def stops_before(move: Move) -> str:
    """Say why a side line ends early."""
    return _("next comes {move}, which would turn up a card that is still hidden", move=move)
