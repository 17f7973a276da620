"""Side lines: moves that were not played, and that explain a review's judgement.

A slip is a move that is clearly worse than the best one. It has up to two side lines, and a lost
game has a third. Each is known by its tag:

    Tag.LINE   x: what goes wrong    the best that can be done after the slip
    Tag.PLAN   v: the better plan    what should have been played in its place
    Tag.WIN    w: the win            a win from just before the move that lost the game
"""

from collections.abc import Container
from typing import NamedTuple

from notation import Move
from notation.language import _
from notation.layout import Cards
from scorpion_cli.advice.judging import Judgement
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.engine.notes import Tag
from scorpion_cli.engine.position import Position
from scorpion_cli.render.side_lines import line_worth_showing
from scorpion_cli.terminal.keys import KeyAction, Letters

_LINE_OF_ACTION = {
    KeyAction.SHOW_WHAT_GOES_WRONG: Tag.LINE,
    KeyAction.SHOW_VARIATION: Tag.PLAN,
    KeyAction.SHOW_WIN: Tag.WIN,
}


class SideLine(NamedTuple):
    start: Position
    moves: tuple[Move, ...]
    lesson: str | None = None
    """The words that say what the line is there to show."""
    lit: Cards = ()
    """The cards that the lesson is about."""


SideLines = dict[Tag, SideLine]


def lines_of(start: Position, judged: Judgement) -> SideLines:
    """Give the side lines of a slip that was made in this position."""
    lines = {}
    going_wrong = line_worth_showing(judged)
    # A line's last move is not made on the board, so a line of two moves shows only the slip. That
    # is worth seeing only if the lesson, the slip's explanation, refers to the line. The lesson of
    # a `CUT` slip, which blocks the moves that would turn up a card, does not.
    if going_wrong and not (len(going_wrong) == 2 and judged.kind is SlipKind.CUT):
        lines[Tag.LINE] = SideLine(start, going_wrong, judged.lesson, judged.cards)
    if judged.plan:
        lines[Tag.PLAN] = SideLine(start, judged.plan, judged.lesson, judged.cards)
    return lines


def line_asked_for(action: KeyAction | None, lines: SideLines) -> Tag | None:
    """Give the tag of the side line that a key shows, if that is one of these lines."""
    tag = _LINE_OF_ACTION.get(action) if action else None
    return tag if tag in lines else None


def letters_for(tags: Container[Tag]) -> Letters:
    letters = {}
    if Tag.LINE in tags:
        letters["x"] = _("x: what goes wrong")
    if Tag.PLAN in tags:
        letters["v"] = _("v: the better plan")
    if Tag.WIN in tags:
        letters["w"] = _("w: the win")
    return letters
