"""The notes that Scorpion writes into a record, to read them again.

A note is a comment that starts with tags, and the words after the tags are for people alone:

    # [%cost 0.32] [%sum 5a01c3] It gives up about a third of your chances.

The tag `sum` is a checksum of the rest. It shows whether the note is still as Scorpion wrote it,
and only such a note may be removed.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from notation import Move
from scorpion_cli.engine.tree import MoveComment


class Tag(StrEnum):
    CHANCE = auto()
    MARK = auto()
    COST = auto()
    LESSON = auto()
    PLAN = auto()
    LINE = auto()
    WIN = auto()
    NEXT = auto()
    WHY = auto()
    VERDICT = auto()
    SOLVE = auto()
    ENDS = auto()
    PLAYER = auto()
    SAME = auto()
    ALSO = auto()
    WAS = auto()
    SUM = auto()


# A tag has this value if its words may name a card that the game has not turned up.
REVEALS = "reveal"
_TAG = re.compile(rf"\s*\[%({'|'.join(Tag)})(?: ([^]]*))?]")


class Note(NamedTuple):
    """A comment's text in its two parts. A comment with no tags is the user's."""

    tags: dict[Tag, str]
    words: str = ""

    @classmethod
    def read(cls, text: str) -> "Note":
        tags = {}
        end = 0
        while match := _TAG.match(text, end):
            tags[Tag(match[1])] = unquote(match[2] or "")
            end = match.end()
        return cls(tags, text[end:].strip())

    @property
    def text(self) -> str:
        """All that follows the `#`."""
        tags = [_tag_text(tag, value) for tag, value in self.tags.items()]
        return " " + " ".join([*tags, *self.words.split()])

    def without(self, unwanted: Tag) -> "Note":
        tags = {tag: value for tag, value in self.tags.items() if tag is not unwanted}
        return Note(tags, self.words)

    def with_checksum(self, moves: Sequence[Move] = ()) -> "Note":
        """The note of a variation is given a second checksum, which is that of its moves."""
        sums = [_checksum(self.text)]
        if moves:
            sums.append(_checksum_of_moves(moves))
        return Note(self.tags | {Tag.SUM: " ".join(sums)}, self.words)

    @property
    def is_changed(self) -> bool:
        """Whether someone has edited the note. One of version 2.0 has no checksum to show it."""
        sums = self.tags.get(Tag.SUM, "").split()
        return bool(sums) and sums[0] != _checksum(self.without(Tag.SUM).text)

    def was_written_for(self, moves: Sequence[Move]) -> bool:
        """Whether these are the moves of the variation that the note was written for."""
        if Tag.SUM not in self.tags:
            return True
        return self.tags[Tag.SUM].split()[1:] == [_checksum_of_moves(moves)]


def _tag_text(tag: Tag, value: str) -> str:
    escaped = value.replace("%", "%25").replace("]", "%5D")
    return f"[%{tag} {escaped}]" if escaped else f"[%{tag}]"


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"[:6]


def _checksum_of_moves(moves: Sequence[Move]) -> str:
    return _checksum(" ".join(map(str, moves)))


def tagged(tag: Tag, words: str, value: object = "") -> MoveComment:
    """Make a note that stays in its record for good."""
    return MoveComment(Note({tag: str(value)}, words).text)


def replaceable(tag: Tag, words: str, value: object = "") -> MoveComment:
    """Make a note that a later command may remove, as long as nobody has changed it."""
    return MoveComment(Note({tag: str(value)}, words).with_checksum().text)


def tags_in(comments: Iterable[MoveComment]) -> dict[Tag, str]:
    return {tag: value for each in comments for tag, value in Note.read(each.text).tags.items()}


def without_notes(comments: Iterable[MoveComment], tags: Iterable[Tag]) -> list[MoveComment]:
    """Leave out the notes with these tags. The words of a changed one stay, as the user's."""
    unwanted = set(tags)
    kept = []
    for comment in comments:
        note = Note.read(comment.text)
        if unwanted.isdisjoint(note.tags):
            kept.append(comment)
        elif note.is_changed and note.words:
            kept.append(comment._replace(text=f" {note.words}"))
    return kept
