"""A place in a file, as an error points to it."""

from typing import NamedTuple


class Place(NamedTuple):
    """Where in the input an error or a comment is. Lines and columns count from 1."""

    line: int
    column: int = 1
    width: int = 1
    text: str = ""
    """The whole line, which is shown under the message."""


def whole_line(number: int, text: str) -> Place:
    """The place of all that a line holds, without the white space around it."""
    indent = len(text) - len(text.lstrip())
    return Place(number, indent + 1, max(1, len(text.strip())), text)


def text_at(place: Place) -> str:
    start = place.column - 1
    return place.text[start : start + place.width]
