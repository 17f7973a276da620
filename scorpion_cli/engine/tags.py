"""What Scorpion notes in a record to read again: the tags of its comments, and its free keys.

A tag, such as `[%chance 0.21]`, starts a comment. The words after it are for people alone.
"""

import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Self
from urllib.parse import unquote

from notation import Comment, Variation
from notation.record import by_name
from notation.syntax.spelling import as_name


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


ACCURACY = "review-accuracy"
REVIEW_KEYS = (ACCURACY, "review-slips", "review-cause", "review-losing-move")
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


@dataclass(slots=True)
class Tally:
    """Each field is a free key."""

    hints: int = 0  # also `solve`, `review`, the tutor, the coach and `--reveal`
    undos: int = 0  # also `restart` and `--at`

    @classmethod
    def of(cls, header: dict[str, str]) -> Self:
        return cls(count_in(header, "hints"), count_in(header, "undos"))

    @property
    def had_help(self) -> bool:
        return bool(self.hints or self.undos)

    def written_into(self, header: dict[str, str]) -> dict[str, str]:
        return with_keys(header, {key: str(count) for key, count in asdict(self).items() if count})


def count_in(header: dict[str, str], name: str) -> int:
    """The whole number of a free key, or 0."""
    text = by_name(header).get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


def with_keys(header: dict[str, str], values: dict[str, str]) -> dict[str, str]:
    """A key that the header has keeps its place and its spelling."""
    spellings = {as_name(key): key for key in header} if values else {}
    return header | {spellings.get(name, name): text for name, text in values.items()}
