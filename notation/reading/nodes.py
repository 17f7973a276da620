"""A header's values as they were read, each with its place."""

from __future__ import annotations

from typing import NamedTuple

from notation.errors import Place

NOTHING = ("null", "~")  # how other programs write an empty value


class Node(NamedTuple):
    """A value and the place where it starts. Every scalar is text."""

    value: str | list[Node] | dict[str, Node]
    place: Place


def comment_place(number: int, line: str, comment: str) -> Place:
    return Place(number, len(line.rstrip()) - len(comment), len(comment) + 1, line)


def text_at(place: Place) -> str:
    return place.text[place.column - 1 :][: place.width]
