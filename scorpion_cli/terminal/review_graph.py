"""The graph of a review: a bar for the chance to win in each position, and a line of marks.

    Chance to win (scale 0-80%): ▆▆▇█▃▃▂__
                                  ^ ?

`^` marks the position that is shown, and `?` each position in which the player made a slip: a move
clearly worse than the best. If the window has no room for every position, a bar stands for several.
"""

from math import ceil
from typing import NamedTuple

from rich.text import Text

from notation.language import _
from scorpion_cli.advice.findings import Review
from scorpion_cli.advice.wording import percent
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.frame import Region, Spot

_BARS = "_▁▂▃▄▅▆▇█"
_ASCII_BARS = "_.,:-=+*#"
_WIDEST_BAR = 3
# The scale ends at the game's best chance, but no lower than this.
_LOWEST_TOP = 0.1


class Graph(NamedTuple):
    bars: Text
    marks: Text
    regions: list[Region]
    """Where each bar can be clicked, with the line of bars counted as line 0."""


def review_graph(found: Review, at: int, display: Display) -> Graph:
    """Draw the graph, with the position after `at` moves marked as the one that is shown."""
    known_chances = [chance for chance in found.chances if chance is not None]
    top = max([_LOWEST_TOP, *known_chances])
    label = _("Chance to win (scale 0-{share}):", share=percent(top)) + " "
    blocks = _ASCII_BARS if display.look.ascii else _BARS
    room = max(1, display.width - len(label))
    count = len(found.chances)
    positions_per_bar = ceil(count / room)
    width = min(_WIDEST_BAR, max(1, room // count))
    graph = Graph(bars=Text(label), marks=Text(" " * len(label)), regions=[])
    for first in range(0, count, positions_per_bar):
        positions = range(first, first + positions_per_bar)
        # Only a move that is a slip has a `kind`.
        slips = [each for each in positions if each < len(found.moves) and found.moves[each].kind]
        position = slips[0] if slips else first
        chance = found.chances[position]
        bar = " " if chance is None else blocks[ceil(chance / top * (len(blocks) - 1))]
        left = len(graph.bars)
        graph.regions.append(Region(0, range(left, left + width), Spot(moves_made=position)))
        graph.bars.append(bar * width, "red" if slips else "green")
        graph.marks.append(_mark(bool(slips), at in positions, width))
    return graph


def _mark(is_a_slip: bool, is_shown: bool, width: int) -> Text:
    """Give the marks under a bar. With no room for both `^` and `?`, `?` is in reverse video."""
    marks = ""
    if is_shown:
        marks += "^"
    if is_a_slip:
        marks += "?"
    style = "bold reverse" if len(marks) > width else "bold"
    return Text(marks[-width:].center(width), style)
