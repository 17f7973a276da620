"""What a screen shows, and what a click on each part of it means."""

from typing import NamedTuple

from rich.text import Text

from notation import Card


class Spot(NamedTuple):
    """The thing that a click lands on."""

    column: int | None = None
    """The number of the column, counted from 1."""
    card: Card | None = None
    is_stock: bool = False
    is_fold: bool = False
    """Whether it is a row that stands for cards which are not shown."""
    moves_made: int | None = None
    """For a bar in a review's graph, the number of moves made in the bar's position."""


class Region(NamedTuple):
    """A stretch of one line that can be clicked."""

    line: int
    places: range
    """The indices of its characters in that line."""
    spot: Spot


class Frame(NamedTuple):
    lines: list[Text]
    regions: list[Region]
    """Where two regions overlap, the first counts."""

    def spot_at(self, line: int, place: int) -> Spot | None:
        for region in self.regions:
            if region.line == line and place in region.places:
                return region.spot
        return None
