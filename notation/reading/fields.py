"""One header key with its lines, and the value that they spell."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from notation.errors import Place, ScorpionError
from notation.record import Comment, whole_line
from notation.syntax.spelling import as_name, fold, normalise
from notation.syntax.tokens import read_line, starts_with_move

LAYOUT_KEYS = ("columns", "rows", "stock")
WORD_KEYS = ("scorpion", "variant", "stock-rule", "seed", "result")
KEYS = WORD_KEYS + LAYOUT_KEYS

_KEY_LINE = re.compile(
    r"""(\s*)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\w(?:[^:#]*[^:#\s])?)\s*[:：]\s*(.*)""", re.DOTALL
)
_YAML_SIGNS = tuple("[{\"'|>&*!")
_DIVIDER = re.compile(r"-+|\.\.\.|```(?:ya?ml|json|te?xt|sco|scorpion)?")
_COMMENT = re.compile(r"(?:^|(?<=\s))#")


class Node(NamedTuple):
    """A value and the place where it starts. Every scalar is text."""

    value: str | list[Node] | dict[str, Node]
    place: Place


class KeyLine(NamedTuple):
    indent: int
    key: str  # as typed
    name: str  # normalised
    rest: str  # all after the colon
    plain: str | None  # the value without its comment, unless it takes YAML to read it
    comment: str | None


@lru_cache(maxsize=256)
def read_key_line(text: str) -> KeyLine | None:
    match = _KEY_LINE.fullmatch(text)
    if match is None:
        return None
    indent, key, rest = match.groups()
    if key[0] in "\"'":
        from notation.reading.yaml_values import unquote

        key = unquote(key)
    elif key.isdigit() or (not key.replace("-", "").isalpha() and starts_with_move(key)):
        return None  # `1: 2d-7` and `2d-7: good` must not vanish into the header
    value, comment = split_comment(rest)
    plain = None if rest.startswith(_YAML_SIGNS) else value
    return KeyLine(len(indent), key, as_name(key), rest, plain, comment)


def split_comment(text: str) -> tuple[str, str | None]:
    """In YAML a `#` starts a comment only at the start or after white space."""
    match = _COMMENT.search(text)
    if match is None:
        return text.strip(), None
    return text[: match.start()].strip(), text[match.end() :].rstrip()


def comment_place(number: int, line: str, comment: str) -> Place:
    return Place(number, len(line.rstrip()) - len(comment), len(comment) + 1, line)


class Field:
    """A key's line and the lines that continue its value."""

    __slots__ = ("head", "lines", "number", "open_brackets")

    def __init__(self, head: KeyLine, number: int, text: str) -> None:
        self.head = head
        self.number = number
        self.lines = [text]
        self.open_brackets = _opened(head.rest) if head.rest.startswith(("[", "{")) else 0

    @property
    def place(self) -> Place:
        return whole_line(self.number, self.lines[0])

    def goes_on(self, text: str, key: KeyLine | None) -> bool:
        """Whether a line that is neither blank nor a comment is more of this value."""
        head = self.head
        if head.plain and (key or head.name in WORD_KEYS or head.name == "stock"):
            return False
        content = text.lstrip()
        is_indented = len(text) - len(content) > head.indent
        if is_indented and head.rest.startswith(("|", ">", "'", '"')):
            return True
        if not key and is_divider(text):
            return False
        if is_indented:
            return True
        is_item = fold(content[0]) == "-" and not content[1:2].strip()
        return not key and (self.open_brackets > 0 or (is_item and head.plain == ""))

    def is_text_of_block(self, text: str) -> bool:
        """Whether a line that looks blank, or like a comment, is part of this value."""
        is_inside = not text[: self.head.indent + 1].strip()
        return is_inside and self.head.rest.startswith(("|", ">"))

    def add(self, text: str) -> None:
        self.lines.append(text)
        if self.open_brackets > 0:
            self.open_brackets += _opened(text)

    def read(self, comments: list[Comment]) -> Node:
        """The value. The comments among its lines are added to `comments`."""
        head, text = self.head, self.lines[0]
        anchor = "columns" if head.name == "rows" else head.name
        if head.plain is None or len(self.lines) > 1:
            from notation.reading.yaml_values import read_value

            return read_value(self, anchor, comments)
        if head.comment is not None:
            place = comment_place(self.number, text, head.comment)
            comments.append(Comment(head.comment, anchor, True, place))
        start = len(text) - len(head.rest) + 1
        return Node(head.plain, Place(self.number, start, len(head.plain) or 1, text))

    def refuse_hidden_moves(self) -> None:
        """With no `---`, an indented move could pass for more of the text above it."""
        if not self.head.plain or self.head.name in KEYS:
            return
        for number, text in enumerate(self.lines[1:], self.number + 1):
            tokens = read_line(text).tokens
            if tokens and not any(isinstance(t.meaning, ScorpionError) for t in tokens):
                raise ScorpionError(
                    "bad-file",
                    f"this line could be moves, or more of '{self.head.key}'",
                    "put --- between the header and the moves",
                    whole_line(number, text),
                )


def _opened(text: str) -> int:
    bare = split_comment(re.sub(r"\"[^\"]*\"|'[^']*'", "", text))[0]
    return bare.count("[") + bare.count("{") - bare.count("]") - bare.count("}")


def is_divider(text: str) -> bool:
    """`---`, also as a word processor or YAML's `...` spells it, or a chat's code fence."""
    bare = split_comment(text)[0]
    return bare != "-" and _DIVIDER.fullmatch(normalise(bare).strip()) is not None
