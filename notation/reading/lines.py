"""Walking through the lines of a file, and telling by its looks what kind each line is."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import chain

from notation.exceptions import bad_file
from notation.language import _
from notation.limits import MAX_GAME_BYTES, MAX_MOVES, long_game, long_line, size
from notation.moves import Move
from notation.places import Place, whole_line
from notation.reading.decoding import TOO_LONG, advice_on_encoding
from notation.syntax.characters import strip_invisible
from notation.syntax.keys import KeyLine, is_divider, read_key_line
from notation.syntax.position_line import POSITION_LINE
from notation.syntax.tokenizer import WRITTEN_MOVES, read_line

NumberedLines = list[tuple[int, str]]
"""Lines of a file, each as its number and its text."""

_BYTE_ORDER_MARK = "\ufeff"
# A brace opens an object, unless it opens a comment in the style of chess: `{a good move}`.
_OBJECT_START = re.compile(r"--- +{|\s*{(?![^:}]+}|\w[^:,]*$)")
_VERSION_AT_END = re.compile(r"(?:\ufeff\s*[sS]corpion:.*|[sS]corpion: ?[0-9]+\s*)$")
# Looking for this finds the key `scorpion` with a capital too, and is quicker than a pattern.
_END_OF_VERSION_KEY = "corpion:"


class Kind(Enum):
    """What a line is by its looks. It may yet turn out to continue a value or a board."""

    COMMENT = auto()
    """A comment, or a blank line."""
    KEY = auto()
    OBJECT = auto()
    """The start of a header between braces."""
    DIVIDER = auto()
    """`---`, or the like."""
    POSITION = auto()
    """A whole position on one line."""
    TEXT = auto()
    """Moves, a row of a pasted board, or anything else."""
    END = auto()
    """No line: the file has ended."""


@lru_cache(maxsize=256)
def _kind_of(text: str) -> tuple[Kind, KeyLine | None]:
    """A line's kind, and its parts if it has a key. A quick test comes before each pattern."""
    content = text.lstrip()
    if not content or content[0] == "#":
        return Kind.COMMENT, None
    if ":" in text or "：" in text:
        key = read_key_line(text)
        if key:
            return Kind.KEY, key
    if content[0] in "{-" and _OBJECT_START.match(text):
        return Kind.OBJECT, None
    if not content[0].isalnum() and is_divider(text):
        return Kind.DIVIDER, None
    if "/" in text and POSITION_LINE.match(text):
        return Kind.POSITION, None
    return Kind.TEXT, None


class Lines:
    """A file's lines, and the one that the reader stands at: its `number`, `text` and `kind`.

    The reader never stands at a comment or a blank line, since only a later line tells what it
    belongs to. Such lines wait in `above` until they are taken.
    """

    def __init__(self, batches: Iterable[list[str]]) -> None:
        self._rest = enumerate(chain.from_iterable(batches), 1)
        self._put_back: NumberedLines = []
        # The reader starts as if a divider stood above the file.
        self.number = 0
        self.text = ""
        self.kind = Kind.DIVIDER
        self.key: KeyLine | None = None
        self.above: NumberedLines = []
        self._game_bytes = 0

    @property
    def is_at_the_end(self) -> bool:
        return self.kind is Kind.END

    def start_game(self) -> None:
        """Count the size of a game afresh, from the current line."""
        self._game_bytes = 0

    def take_above(self) -> NumberedLines:
        above = self.above
        self.above = []
        return above

    def advance(self) -> None:
        """Go to the next line. Raise if the one left makes its game too large, or is not text."""
        while True:
            if self.number:
                self._game_bytes += size(self.text) + 1
            if self._game_bytes > MAX_GAME_BYTES:
                raise long_game(whole_line(self.number, self.text))
            if "\0" in self.text:
                message = _("this line holds bytes that are not text")
                raise bad_file(message, advice_on_encoding(), whole_line(self.number, self.text))
            self._stand_at(self._put_back.pop() if self._put_back else next(self._rest, None))
            if self.kind is not Kind.COMMENT:
                return
            self.above.append((self.number, self.text))

    def take_written_moves(self) -> NumberedLines:
        """Take the lines after the current one while each is one move, spelled as in `9h-3`.

        Most lines of most files are such moves, and this loop is far quicker than `advance`.
        """
        taken: NumberedLines = []
        if self._put_back:
            return taken
        for line in self._rest:
            text = line[1]
            if text not in WRITTEN_MOVES or len(taken) > MAX_MOVES:
                self._put_back.append(line)
                break
            taken.append(line)
            self._game_bytes += len(text) + 1
        return taken

    def skip_game(self, in_header: bool, has_version: bool) -> None:
        """Go to the start of the next game, from a bad one that may have millions of lines.

        `in_header` says that the bad game's header may go on, so that a key need not start a game.
        `has_version` says that it has had its key `scorpion`, so a second one starts a game.
        """
        rest = chain(self._put_back, self._rest)
        self._put_back = []
        self.above = []
        for number, text in rest:
            if ":" not in text:
                in_header = in_header and text[:1] in ("", " ", "\t", "#")
                starts_a_game = text == "{" or ("/" in text and POSITION_LINE.match(text))
            elif _END_OF_VERSION_KEY in text.lower():
                text = strip_invisible(text[_joined_file_start(text) :])
                key = read_key_line(text)
                is_version = key is not None and key.name == "scorpion"
                starts_a_game = is_version and (has_version or not in_header)
                has_version = True
            elif in_header or text[0].isspace():
                continue
            else:
                kind, _key = _kind_of(strip_invisible(text))
                starts_a_game = kind in (Kind.KEY, Kind.OBJECT)
            if starts_a_game:
                self._stand_at((number, text))
                return
        self._stand_at(None)

    def _stand_at(self, line: tuple[int, str] | None) -> None:
        if line is None:
            self.text = ""
            self.kind = Kind.END
            self.key = None
            return
        self.number, text = line
        if text == TOO_LONG:
            raise long_line(Place(self.number))
        if _END_OF_VERSION_KEY in text[2:]:
            cut = _joined_file_start(text)
            if cut:
                self._put_back.append((self.number, text[cut:]))
                text = text[:cut]
        self.text = strip_invisible(text)
        self.kind, self.key = _kind_of(self.text)


def _joined_file_start(text: str) -> int:
    """Where a second file starts in this line, or else 0.

    If a file has no last line end, `cat` joins the next one to it, as in `9h-3scorpion: 2`.
    """
    match = _VERSION_AT_END.search(text, 1)
    if match is None:
        return 0
    before = strip_invisible(text[: match.start()]).lstrip()
    if text[match.start()] == _BYTE_ORDER_MARK:
        is_joined = bool(before)
    elif "#" in before or ":" in before:
        # A comment or a value may speak of `scorpion: 2`, but then that is a word of its own.
        is_joined = not (before[-1].isspace() or before[-1] in "#:")
    else:
        tokens = read_line(before).tokens
        is_moves = bool(tokens) and all(isinstance(token.meaning, Move) for token in tokens)
        is_joined = is_moves or is_divider(before)
    return match.start() if is_joined else 0
