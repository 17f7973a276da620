"""What a screen shows, and what a click on each part of it means."""

from typing import NamedTuple

from rich.text import Text

from notation import Card


class Spot(NamedTuple):
    """The thing that a click lands on."""

    column: int | None = None
    card: Card | None = None
    is_stock: bool = False
    is_fold: bool = False
    """Whether it is a row that stands for cards which are not shown."""
    moves_made: int | None = None
    """For a bar in a review's graph, this is the position that the bar stands for."""


class Region(NamedTuple):
    line: int
    places: range
    spot: Spot


class Frame(NamedTuple):
    lines: list[Text]
    regions: list[Region]
    """Where two of them overlap, the first counts."""

    def spot_at(self, line: int, place: int) -> Spot | None:
        hits = (each for each in self.regions if each.line == line and place in each.places)
        return next((region.spot for region in hits), None)
