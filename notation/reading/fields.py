"""A header's lines: each key with its value, or one object between braces."""

import json
import re
from contextlib import suppress
from itertools import takewhile
from typing import Any

from notation.errors import MAX_DEPTH, Place, ScorpionError, bad_file, deep_value, quoted
from notation.language import _
from notation.record import Comment, comment_in, whole_line
from notation.syntax.keys import KEYS, STOCK_KEYS, WORD_KEYS, KeyLine, is_divider
from notation.syntax.scalars import Node
from notation.syntax.spelling import fold
from notation.syntax.tokens import has_plain_words, read_line

# Inside a string only its end matters; outside, a quote, a bracket, a comma or a comment.
_NEXT = {
    '"': re.compile(r'(?:[^"\\]|\\.)*+"').match,
    "'": re.compile(r"(?:[^']|'')*+'").match,
    "": re.compile(r"""["'\[\]{},]|(?<!\S)#|$""").search,
}
_WHOLE_STRINGS = re.compile(r'(?:\s*"[^"\\]*"\s*[,:])++')
_BEFORE_VALUE = re.compile(r"\s*[:?]\s*|.*:\s+")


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


class Brackets:
    """How deep in YAML's or JSON's brackets a text is, as its lines come one by one."""

    def __init__(self) -> None:
        self.depth = self.deepest = 0
        self.quote = ""  # of a string that is not closed yet
        self.in_plain_text = False  # where a quote opens no string, as in `it's`

    def feed(self, text: str) -> None:
        text, at = text + " ", 0
        while match := _NEXT[self.quote](text, at):
            sign, skipped, at = match[0], text[at : match.start()], match.end()
            if skipped.strip():
                self.in_plain_text = not _BEFORE_VALUE.fullmatch(skipped)
            if self.quote:
                self.quote = ""
            elif sign in ("#", ""):
                break
            elif sign in _NEXT:
                self.quote = "" if self.in_plain_text else sign
            else:
                self.in_plain_text = False
                self.depth += (sign in "[{") - (sign in "]}")
                self.deepest = max(self.deepest, self.depth)
                if strings := _WHOLE_STRINGS.match(text, at):  # a state has lists of these
                    at = strings.end()


class Braces:
    """Gathers the lines of one object."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.lines: list[str] = []
        self.brackets = Brackets()

    def goes_on(self, text: str) -> bool:
        """Whether a line is more of the object. The start of a game ends even an unclosed one."""
        awaits_item = self.lines[-1].rstrip().endswith(("[", ","))
        return self.brackets.depth > 0 and (awaits_item or not text.startswith(("scorpion:", '{"')))

    def add(self, text: str) -> None:
        self.lines.append(text)
        self.brackets.feed(text)
        if self.brackets.deepest > MAX_DEPTH + 1:
            raise deep_value(whole_line(self.number + len(self.lines) - 1, text))

    def read(self, comments: list[Comment]) -> dict[str, Node]:
        place = Place(self.number, text=self.lines[0])
        text = "\n".join(self.lines)

        def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Node]:
            result: dict[str, Node] = {}
            for key, value in pairs:
                if _encodable(key) in result:
                    raise bad_file(_("the key {key} is repeated", key=quoted(key)), None, place)
                result[_encodable(key)] = _node(value, place)
            return result

        if not re.match(r'\s*\{\s*["}]', text):
            return self.read_yaml(comments)
        try:
            return dict(json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=mapping))
        except json.JSONDecodeError as error:
            with suppress(ScorpionError):  # YAML's flow style may start with a quoted key too
                return self.read_yaml(comments)
            at = Place(self.number + error.lineno - 1, error.colno, 1, self.lines[error.lineno - 1])
            raise bad_file(_("this is not JSON: {problem}", problem=error.msg), None, at) from None

    def read_yaml(self, comments: list[Comment]) -> dict[str, Node]:
        from notation.reading.yaml_values import read_mapping

        return read_mapping(self.lines, self.number, comments)


def _node(value: Any, place: Place) -> Node:
    if isinstance(value, list):
        return Node([_node(item, place) for item in value], place)
    if isinstance(value, dict):
        return Node(value, place)
    return Node(_encodable(value) if isinstance(value, str) else json.dumps(value), place)


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which could not be written as UTF-8."""
    return text.encode(errors="replace").decode()
