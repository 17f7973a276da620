"""One header key with its lines, and the value that they spell."""

import re
from itertools import takewhile

from notation.errors import Place, bad_file, quoted
from notation.language import _
from notation.reading.braces import Brackets
from notation.record import Comment, comment_in, whole_line
from notation.syntax.keys import KEYS, STOCK_KEYS, WORD_KEYS, KeyLine, is_divider
from notation.syntax.scalars import Node
from notation.syntax.spelling import fold
from notation.syntax.tokens import has_plain_words, read_line


class Field:
    """A key's line and the lines that continue its value."""

    __slots__ = ("brackets", "head", "lines", "number")

    def __init__(self, head: KeyLine, number: int, text: str) -> None:
        self.head = head
        self.number = number
        self.lines = [text]
        self.brackets = Brackets() if head.rest.startswith(("[", "{")) else None
        if self.brackets:
            self.brackets.feed(head.rest)

    @property
    def in_brackets(self) -> bool:
        return self.brackets is not None and self.brackets.depth > 0

    @property
    def place(self) -> Place:
        return whole_line(self.number, self.lines[0])

    @property
    def is_bare_layout(self) -> bool:
        is_empty = self.head.plain == "" and len(self.lines) == 1
        return is_empty and self.head.name in ("rows", "columns")

    @property
    def is_part_of_a_board(self) -> bool:
        """Whether a board beside it would take it as its stock or its heading."""
        is_heading = self.head.name == "tableau" and not self.head.rest
        return len(self.lines) == 1 and (is_heading or self.head.name in STOCK_KEYS)

    @property
    def may_head_a_board(self) -> bool:
        """Whether indented cards under it are a board, and not more of its value."""
        return (self.is_bare_layout or self.is_part_of_a_board) and not self.in_brackets

    def goes_on(self, text: str, key: KeyLine | None) -> bool:
        """Whether a line that is neither blank nor a comment is more of this value."""
        head = self.head
        content = text.lstrip()
        is_indented = len(text) - len(content) > head.indent
        if key and is_indented and not re.search(r":\s|:$|：", text) and key.name not in KEYS:
            key = None  # a folded line such as `https://...` is no key to YAML
        if key and key.column is not None and self.is_part_of_a_board:
            return False
        if head.plain and (key or head.name in WORD_KEYS or head.name == "stock"):
            return False
        is_text = is_indented and head.rest.startswith(("|", ">", "'", '"'))
        if not (key or is_text) and is_divider(text):
            return is_indented and not head.plain and self.is_in_quotes()
        is_item = head.plain == "" and fold(content[0]) == "-" and not content[1:2].strip()
        return is_indented or (not key and (self.in_brackets or is_item))

    def own_lines(self, texts: list[str]) -> list[str]:
        """The first of these blank or `#` lines, if they are text inside a block or quotes."""
        inside = list(takewhile(lambda text: not text[: self.head.indent + 1].strip(), texts))
        if self.head.rest.startswith(("|", ">")):
            return inside
        may_close_quote = not self.head.plain and any("'" in t or '"' in t for t in inside)
        return inside if may_close_quote and self.is_in_quotes() else []

    def is_in_quotes(self) -> bool:
        from notation.reading.yaml_values import ends_in_quotes

        return ends_in_quotes([" " * self.head.indent + "k: " + self.head.rest, *self.lines[1:]])

    def add(self, text: str) -> None:
        self.lines.append(text)
        if self.brackets and self.in_brackets:
            self.brackets.feed(text)

    def read(self, comments: list[Comment]) -> Node:
        """The value. The comments among its lines are added to `comments`."""
        head, text = self.head, self.lines[0]
        if head.plain is None or len(self.lines) > 1:
            from notation.reading.yaml_values import read_value

            return read_value(head, self.lines, self.number, comments)
        if head.comment is not None:
            comments.append(comment_in(self.number, text, head.comment, head.anchor, True))
        start = len(text) - len(head.rest) + 1
        # This runs for each key of each game, and `tuple.__new__` is twice as quick as `Place()`.
        place = tuple.__new__(Place, (self.number, start, len(head.plain) or 1, text))
        return tuple.__new__(Node, (head.plain, place))

    def refuse_hidden_moves(self) -> None:
        """With no `---`, an indented move could pass for more of the text above it."""
        for number, text in enumerate(self.lines[1:], self.number + 1):
            if (line := read_line(text)).tokens and line.is_readable and not has_plain_words(text):
                message = _("this line could be moves, or more of {key}", key=quoted(self.head.key))
                advice = _("put --- between the header and the moves")
                raise bad_file(message, advice, whole_line(number, text))
