"""The tags that start each comment that Scorpion writes, as in `[%chance 0.21]`.

The tags hold all that is read again. The words after them are for people alone.
"""

import re
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple
from urllib.parse import unquote

from notation import Comment, Variation


class Tag(StrEnum):
    CHANCE = auto()
    MARK = auto()
    COST = auto()
    LESSON = auto()
    PLAN = auto()
    LINE = auto()
    WIN = auto()
    WHY = auto()
    VERDICT = auto()
    SOLVE = auto()
    ENDS = auto()
    PLAYER = auto()
    SAME = auto()
    ALSO = auto()
    WAS = auto()


SIDE_LINES = (Tag.PLAN, Tag.LINE, Tag.WIN)
REVEALS = "reveal"  # the value of a tag whose words may name a card that is still hidden
_TAG = re.compile(rf"\s*\[%({'|'.join(Tag)})(?: ([^]]*))?]")


class Note(NamedTuple):
    """A comment's text in its two parts. One with no tags is the user's."""

    tags: dict[Tag, str]
    words: str = ""

    @classmethod
    def read(cls, text: str) -> "Note":
        tags, at = {}, 0
        while match := _TAG.match(text, at):
            tags[Tag(match[1])], at = unquote(match[2] or ""), match.end()
        return cls(tags, text[at:].strip())

    @property
    def text(self) -> str:
        """All that follows the `#`."""
        values = (value.replace("%", "%25").replace("]", "%5D") for value in self.tags.values())
        tags = (f"{tag} {value}".strip() for tag, value in zip(self.tags, values, strict=True))
        return " " + " ".join([*(f"[%{tag}]" for tag in tags), *self.words.split()])


def tagged(tag: Tag, words: str, value: object = "") -> str:
    return Note({tag: str(value)}, words).text


def tags_in(comments: Iterable[Comment]) -> dict[Tag, str]:
    return {tag: value for each in comments for tag, value in Note.read(each.text).tags.items()}


def side_line_tag(line: Variation) -> Tag | None:
    """Of a variation that a review wrote, unless the user has added to it."""
    tags = tags_in(line.comments)
    is_bare = len(line.comments) == 1 and not (line.marks or line.variations)
    return next(
        (tag for tag in SIDE_LINES if is_bare and tags.get(tag) == str(len(line.moves))), None
    )
