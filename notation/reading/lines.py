"""What each line of a file is."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import chain

from notation.errors import MAX_GAME_BYTES, MAX_MOVES, Place, bad_file, long_game, long_line, size
from notation.language import _
from notation.moves import Move
from notation.reading.decoding import TOO_LONG, name_the_encoding
from notation.record import whole_line
from notation.syntax.keys import KeyLine, is_divider, read_key_line
from notation.syntax.position_line import LINE
from notation.syntax.spelling import strip_invisible
from notation.syntax.tokens import WRITTEN, read_line

NumberedLines = list[tuple[int, str]]
_BOM = "\ufeff"
_OBJECT = re.compile(r"--- +{|\s*{(?![^:}]+}|\w[^:,]*$)")  # but not a comment as PGN writes it
_VERSION_AT_END = re.compile(r"(?:\ufeff\s*[sS]corpion:.*|[sS]corpion: ?[0-9]+\s*)$")


class Kind(Enum):
    """What a line is by its looks. A value or a board above it may still take it for its own."""

    COMMENT = auto()  # or a blank line
    KEY = auto()
    OBJECT = auto()
    DIVIDER = auto()
    POSITION = auto()
    TEXT = auto()  # moves, a row of a board, or anything else
    END = auto()


@lru_cache(maxsize=256)
def _kind_of(text: str) -> tuple[Kind, KeyLine | None]:
    content = text.lstrip()
    if not content or content[0] == "#":
        return Kind.COMMENT, None
    if (":" in text or "：" in text) and (key := read_key_line(text)):
        return Kind.KEY, key
    if content[0] in "{-" and _OBJECT.match(text):
        return Kind.OBJECT, None
    if not content[0].isalnum() and is_divider(text):
        return Kind.DIVIDER, None
    return Kind.POSITION if "/" in text and LINE.match(text) else Kind.TEXT, None


class Lines:
    """The line that the reader stands at, which is never a comment. Those wait in `above`."""

    def __init__(self, batches: Iterable[list[str]]) -> None:
        self._rest = enumerate(chain.from_iterable(batches), 1)
        self._put_back: NumberedLines = []
        self.number, self.text = 0, ""
        self.kind = Kind.DIVIDER  # as if one stood above the file
        self.key: KeyLine | None = None
        self.above: NumberedLines = []
        self.game_size = 0  # in bytes, of the lines that were left since this was set to 0

    @property
    def is_at_the_end(self) -> bool:
        return self.kind is Kind.END

    def take_above(self) -> NumberedLines:
        above, self.above = self.above, []
        return above

    def advance(self) -> None:
        """Leave this line. A limit that it passes, or damage in it, raises."""
        while True:
            self.game_size += size(self.text) + bool(self.number)
            if self.game_size > MAX_GAME_BYTES:
                raise long_game(whole_line(self.number, self.text))
            if "\0" in self.text:
                message = _("this line holds bytes that are not text")
                raise bad_file(message, name_the_encoding(), whole_line(self.number, self.text))
            self._stand_at(self._put_back.pop() if self._put_back else next(self._rest, None))
            if self.kind is not Kind.COMMENT:
                return
            self.above.append((self.number, self.text))

    def take_written_moves(self) -> NumberedLines:
        """The lines after this one that are each a move in the written form, as most are."""
        taken: NumberedLines = []
        for line in () if self._put_back else self._rest:
            if line[1] not in WRITTEN or len(taken) > MAX_MOVES:
                self._put_back.append(line)
                break
            taken.append(line)
            self.game_size += len(line[1]) + 1
        return taken

    def skip_game(self, in_header: bool, has_version: bool) -> None:
        """Go to the start of the next game, after one that may have millions of lines."""
        put_back, self._put_back, self.above = self._put_back, [], []
        for number, text in chain(put_back, self._rest):
            if ":" not in text:
                in_header = in_header and text[:1] in ("", " ", "\t", "#")
                starts = text == "{" or ("/" in text and LINE.match(text))
            elif "corpion:" in text.lower():
                text = strip_invisible(text[_joined_file_start(text) :])
                key = read_key_line(text)
                starts = (has_version or not in_header) and bool(key and key.name == "scorpion")
                has_version = True
            elif in_header or text[0].isspace():
                continue
            else:
                starts = _kind_of(strip_invisible(text))[0] in (Kind.KEY, Kind.OBJECT)
            if starts:
                return self._stand_at((number, text))
        return self._stand_at(None)

    def _stand_at(self, line: tuple[int, str] | None) -> None:
        if line is None:
            self.text, self.kind, self.key = "", Kind.END, None
            return
        self.number, text = line
        if text == TOO_LONG:
            raise long_line(Place(self.number))
        if "corpion:" in text[2:] and (cut := _joined_file_start(text)):
            self._put_back.append((self.number, text[cut:]))
            text = text[:cut]
        self.text = text = strip_invisible(text)
        self.kind, self.key = _kind_of(text)


def _joined_file_start(text: str) -> int:
    """Where a second file starts in this line, if `cat` joined it to one with no last line end."""
    match = _VERSION_AT_END.search(text, 1)
    if match is None:
        return 0
    before = strip_invisible(text[: match.start()]).lstrip()
    if text[match.start()] == _BOM:
        return match.start() if before else 0
    if "#" in before or ":" in before:
        is_prose = before[-1].isspace() or before[-1] in "#:"
        return 0 if is_prose else match.start()
    tokens = read_line(before).tokens
    is_moves = bool(tokens) and all(isinstance(token.meaning, Move) for token in tokens)
    return match.start() if is_moves or is_divider(before) else 0
