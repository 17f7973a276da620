"""The notes that Scorpion writes into a record, to read them again.

A note is a comment that starts with tags. Scorpion reads the tags, and people read the words after
them:

    # [%cost 0.32] [%sum 5a01c3] It gives up about a third of your chances.

The tag `sum` is a checksum of the rest. It shows whether the note is still as Scorpion wrote it,
and only an unchanged note may be removed.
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
    """The player's chance to win from here on, as a review found it."""
    MARK = auto()
    """The move's mark, such as `?`, was given by a review, and not by the user."""
    COST = auto()
    """The share of the chance to win that the move gave up."""
    LESSON = auto()
    """The words say what was wrong with the move, and the value names the cards to highlight."""
    PLAN = auto()
    """This variation is what a review would have played. The value is its number of moves."""
    LINE = auto()
    """This variation shows what goes wrong after the move played. The value is as for `PLAN`."""
    WIN = auto()
    """This variation is the win that was still possible. The value is as for `PLAN`."""
    NEXT = auto()
    """The variation stops before this move, which would turn up a hidden card."""
    WHY = auto()
    """The words say why the game could no longer be won."""
    VERDICT = auto()
    """The words give a review's verdict on how the game ended."""
    SOLVE = auto()
    """The solver's verdict on the position."""
    ENDS = auto()
    """A game that was merged into this one ends here. The value is a checksum of its header."""
    PLAYER = auto()
    """Who played the merged game that ends here."""
    SAME = auto()
    """The main line reaches the same position. The value says after how many moves."""
    ALSO = auto()
    """A game that was merged into this one gave the move this other mark."""
    WAS = auto()
    """The move had this mark until the player typed another."""
    SUM = auto()
    """A checksum of the rest of the note. A variation's note has a second one, of its moves."""


# A tag has this value if its words may name a card that the game has not turned up.
REVEALS = "reveal"
_TAG = re.compile(rf"\s*\[%(?P<name>{'|'.join(Tag)})(?: (?P<value>[^]]*))?]")


class Note(NamedTuple):
    """A comment's text in its two parts. A comment with no tags was written by the user."""

    tags: dict[Tag, str]
    words: str = ""

    @classmethod
    def read(cls, text: str) -> "Note":
        tags = {}
        end = 0
        match = _TAG.match(text)
        while match:
            tags[Tag(match["name"])] = unquote(match["value"] or "")
            end = match.end()
            match = _TAG.match(text, end)
        return cls(tags, text[end:].strip())

    @property
    def text(self) -> str:
        """The note as it is written after the `#`."""
        tags = [_tag_text(tag, value) for tag, value in self.tags.items()]
        return " " + " ".join([*tags, *self.words.split()])

    def without(self, unwanted: Tag) -> "Note":
        tags = {tag: value for tag, value in self.tags.items() if tag is not unwanted}
        return Note(tags, self.words)

    def with_checksum(self, moves: Sequence[Move] = ()) -> "Note":
        """Add the tag `sum`. For the note of a variation, give its `moves` too."""
        sums = [_checksum(self.text)]
        if moves:
            sums.append(_checksum_of_moves(moves))
        return Note(self.tags | {Tag.SUM: " ".join(sums)}, self.words)

    @property
    def is_changed(self) -> bool:
        """Whether someone has edited the note. One with no checksum counts as unchanged."""
        sums = self.tags.get(Tag.SUM, "").split()
        return bool(sums) and sums[0] != _checksum(self.without(Tag.SUM).text)

    def was_written_for(self, moves: Sequence[Move]) -> bool:
        """Whether these are the moves of the variation that the note was written for."""
        if Tag.SUM not in self.tags:
            return True
        sums_of_moves = self.tags[Tag.SUM].split()[1:]
        return sums_of_moves == [_checksum_of_moves(moves)]


def _tag_text(tag: Tag, value: str) -> str:
    escaped = value.replace("%", "%25").replace("]", "%5D")
    return f"[%{tag} {escaped}]" if escaped else f"[%{tag}]"


def _checksum(text: str) -> str:
    number = crc32(text.encode(errors="replace"))
    return f"{number:08x}"[:6]


def _checksum_of_moves(moves: Sequence[Move]) -> str:
    return _checksum(" ".join(map(str, moves)))


def tagged(tag: Tag, words: str, value: object = "") -> MoveComment:
    """Make a note that stays in its record for good."""
    return MoveComment(Note({tag: str(value)}, words).text)


def replaceable(tag: Tag, words: str, value: object = "") -> MoveComment:
    """Make a note that a later command may remove, as long as nobody has changed it."""
    return MoveComment(Note({tag: str(value)}, words).with_checksum().text)


def tags_in(comments: Iterable[MoveComment]) -> dict[Tag, str]:
    """Give the tags of all these comments. If a tag occurs twice, the later value counts."""
    tags: dict[Tag, str] = {}
    for comment in comments:
        tags.update(Note.read(comment.text).tags)
    return tags


def without_notes(comments: Iterable[MoveComment], tags: Iterable[Tag]) -> list[MoveComment]:
    """Leave out the notes with these tags. If the user has changed one, its words stay."""
    unwanted = set(tags)
    kept = []
    for comment in comments:
        note = Note.read(comment.text)
        if unwanted.isdisjoint(note.tags):
            kept.append(comment)
        elif note.is_changed and note.words:
            kept.append(comment._replace(text=f" {note.words}"))
    return kept
