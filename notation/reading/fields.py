"""A field of a header: the line of one key, and the lines that continue its value.

    seed: 42       This field has one line, and a plain value.
    columns:       This one has three, and its value is a YAML list.
      - (Ah) 3d
      - Kh Qh

PyYAML is slow, so the forms that Scorpion writes most are read here without it: a plain value, a
short text in quotes, and a list of columns. Any other value goes to `yaml_values`.
"""

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from notation.exceptions import bad_file
from notation.language import _, quoted
from notation.places import Place, whole_line
from notation.record import Comment, comment_in
from notation.syntax.characters import plain_char
from notation.syntax.keys import KEYS, LAYOUT_KEYS, STOCK_KEYS, WORD_KEYS, KeyLine, is_divider
from notation.syntax.scalars import Node
from notation.syntax.tokenizer import has_plain_words, read_line

if TYPE_CHECKING:
    from notation.reading.brackets import Brackets

# These start a block of text in YAML, whose lines are all those that are indented under the key.
_BLOCK_INDICATORS = ("|", ">")
# Few files need these patterns, so `re` compiles them on first use.
_IN_QUOTES = r"""(?P<quoted>'[^']*'|"[^"\\]*")[ \t]*(?:#(?P<comment>.*))?"""
_WRITTEN_COLUMN = r'  - (""|(?:[(0-9A-Z]|\?\?)[()0-9A-Za-z? ]*(?<! ))'


class Field:
    """A key's line, which is line `number` of the file, and the lines that continue its value."""

    __slots__ = ("_brackets", "key_line", "lines", "number")

    def __init__(self, key_line: KeyLine, number: int, text: str) -> None:
        self.key_line = key_line
        self.number = number
        self.lines = [text]
        self._brackets: Brackets | None = None
        if key_line.rest.startswith(("[", "{")):
            from notation.reading import brackets

            self._brackets = brackets.Brackets()
            self._brackets.feed(key_line.rest)

    @property
    def in_brackets(self) -> bool:
        return self._brackets is not None and self._brackets.depth > 0

    @property
    def place(self) -> Place:
        return whole_line(self.number, self.lines[0])

    @property
    def is_bare_layout(self) -> bool:
        """Whether the field is `rows:` or `columns:`, with no value so far."""
        is_empty = self.key_line.plain == "" and len(self.lines) == 1
        return is_empty and self.key_line.name in ("rows", "columns")

    @property
    def is_part_of_a_board(self) -> bool:
        """Whether a pasted board beside the field would take it as its stock or its heading."""
        is_heading = self.key_line.name == "tableau" and not self.key_line.rest
        return len(self.lines) == 1 and (is_heading or self.key_line.name in STOCK_KEYS)

    @property
    def may_head_a_board(self) -> bool:
        """Whether indented cards under the field are a pasted board, and not more of its value."""
        return (self.is_bare_layout or self.is_part_of_a_board) and not self.in_brackets

    def goes_on(self, text: str, key: KeyLine | None) -> bool:
        """Whether a line, which is neither blank nor a comment, is more of this value.

        `key` is that line cut into its parts, if it looks like the line of a key.
        """
        own_key = self.key_line
        content = text.lstrip()
        is_indented = len(text) - len(content) > own_key.indent
        if key and is_indented and _is_text_with_a_colon(text, key):
            key = None
        if key and key.column is not None and self.is_part_of_a_board:
            return False
        # A plain value may go on over several lines, except under `WORD_KEYS` and `stock`.
        if own_key.plain and (key or own_key.name in WORD_KEYS or own_key.name == "stock"):
            return False
        if key:
            return is_indented
        if is_indented and own_key.rest.startswith((*_BLOCK_INDICATORS, "'", '"')):
            return True
        if is_divider(text):
            return is_indented and not own_key.plain and self._ends_in_quotes()
        if is_indented or self.in_brackets:
            return True
        # The items of a list need no indent.
        return own_key.plain == "" and plain_char(content[0]) == "-" and not content[1:2].strip()

    def own_lines(self, texts: list[str]) -> list[str]:
        """Those of these blank or `#` lines that belong to the value, in a YAML block or quotes."""
        margin = self.key_line.indent + 1
        indented = list(takewhile(lambda text: not text[:margin].strip(), texts))
        if self.key_line.rest.startswith(_BLOCK_INDICATORS):
            return indented
        has_a_quote = any("'" in text or '"' in text for text in indented)
        if has_a_quote and not self.key_line.plain and self._ends_in_quotes():
            return indented
        return []

    def _ends_in_quotes(self) -> bool:
        from notation.syntax.yaml_loader import ends_in_quotes

        first = " " * self.key_line.indent + "k: " + self.key_line.rest
        return ends_in_quotes("\n".join([first, *self.lines[1:]]) + "\n")

    def add(self, text: str) -> None:
        self.lines.append(text)
        if self._brackets and self.in_brackets:
            self._brackets.feed(text)

    def read(self, comments: list[Comment]) -> Node:
        """The value. The comments among its lines are added to `comments`."""
        plain = self.key_line.plain
        if len(self.lines) > 1:
            value = self._read_written_columns()
        elif plain is None:
            value = self._read_in_quotes(comments)
        else:
            return self._one_line(plain, len(plain) or 1, self.key_line.comment, comments)
        if value is not None:
            return value
        from notation.reading.yaml_values import read_value

        return read_value(self.key_line, self.lines, self.number, comments)

    def _one_line(
        self, value: str, width: int, comment: str | None, comments: list[Comment]
    ) -> Node:
        """The node for a value on the key's own line, where it takes `width` characters."""
        text = self.lines[0]
        if comment is not None:
            anchor = self.key_line.anchor
            comments.append(comment_in(self.number, text, comment.rstrip(), anchor, inline=True))
        column = len(text) - len(self.key_line.rest) + 1
        # This runs for each key of each game, and `tuple.__new__` is twice as quick as `Place()`.
        place = tuple.__new__(Place, (self.number, column, width, text))
        return tuple.__new__(Node, (value, place))

    def _read_in_quotes(self, comments: list[Comment]) -> Node | None:
        """Read a text in quotes that has no escapes, such as `'0.49'`. Any other gives None."""
        rest = self.key_line.rest
        match = re.fullmatch(_IN_QUOTES, rest)
        if match is None or not rest.replace("\t", " ").isprintable():
            return None
        value = match["quoted"][1:-1]
        # Cards need the tidying that `yaml_values` gives them.
        if value and self.key_line.name in LAYOUT_KEYS:
            return None
        return self._one_line(value, len(match["quoted"]), match["comment"], comments)

    def _read_written_columns(self) -> Node | None:
        """Read `columns:` as Scorpion writes it, with no comments. Any other value gives None."""
        if self.lines[0] != "columns:":
            return None
        columns = []
        for number, text in enumerate(self.lines[1:], self.number + 1):
            match = re.fullmatch(_WRITTEN_COLUMN, text)
            if match is None:
                return None
            place = Place(number, match.start(1) + 1, len(match[1]), text)
            columns.append(Node(match[1].strip('"'), place))
        return Node(columns, self.place)

    def refuse_hidden_moves(self) -> None:
        """Refuse a continuation line that reads as moves: with no `---`, it could be either."""
        for number, text in enumerate(self.lines[1:], self.number + 1):
            line = read_line(text)
            if line.tokens and line.is_readable and not has_plain_words(text):
                key = quoted(self.key_line.key)
                message = _("this line could be moves, or more of {key}", key=key)
                advice = _("put --- between the header and the moves")
                raise bad_file(message, advice, whole_line(number, text))


def _is_text_with_a_colon(text: str, key: KeyLine) -> bool:
    """Whether a line such as `https://...` only looks like a key. YAML needs a space after `:`."""
    return not re.search(r":\s|:$|：", text) and key.name not in KEYS
