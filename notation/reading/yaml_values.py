"""The header values that take YAML to read: lists, quoted text and blocks.

PyYAML's events are used, not its loaders, which would read `010` as 8 and `No` as false.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

import yaml

from notation.cards import IN_BRACKETS, PACK, read_cell
from notation.errors import MAX_DEPTH, Place, ScorpionError, bad_file, deep_value, quoted
from notation.language import _
from notation.record import TOP, Comment, comment_in, whole_line
from notation.syntax.keys import LAYOUT_KEYS, KeyLine
from notation.syntax.scalars import Node
from notation.syntax.spelling import fold
from notation.syntax.yaml_loader import ERRORS, LOADER

_MOST_COLUMNS = len(PACK)  # bounds the work of tying comments to columns
_UNKNOWN_STAND_IN = "¿¿"  # YAML cannot read `[??, ??]`


def read_value(head: KeyLine, typed: list[str], first: int, comments: list[Comment]) -> Node:
    """A field's value. Its key is shown to YAML as `k`, since YAML refuses some valid keys."""
    is_layout = head.name in LAYOUT_KEYS
    lines = [_tidy(line, is_layout) for line in typed]
    value_start = len(typed[0]) - len(head.rest)
    lines[0] = " " * head.indent + "k: " + lines[0][value_start:]
    shift = value_start - head.indent - len("k: ")
    document = _Document(lines, typed, first, shift)
    root = document.read("bad-deal" if is_layout else "bad-file")
    if not isinstance(root.value, dict) or len(root.value) != 1:
        message = _("the value of {key} cannot be read", key=quoted(head.key))
        raise bad_file(message, _("check its indentation"), whole_line(first, typed[0]))
    node: Node = root.value["k"]
    items = node.value if head.name == "columns" and isinstance(node.value, list) else []
    beside = {item.place.line: index for index, item in enumerate(items[:_MOST_COLUMNS])}
    for number, text, comment in document.comments():
        below = min((index for line, index in beside.items() if line >= number), default=None)
        inline = number == first or number in beside
        where = head.anchor if number == first or below is None else f"{head.anchor}/{below}"
        comments.append(comment_in(number, text, comment, where, inline))
    return node


def read_mapping(lines: list[str], number: int, comments: list[Comment]) -> dict[str, Node]:
    """A whole header between braces."""
    document = _Document([_tidy(line, False) for line in lines], lines, number, 0)
    root = document.read("bad-file")
    comments.extend(comment_in(*found, TOP, False) for found in document.comments())
    assert isinstance(root.value, dict)  # the text starts with a brace
    return root.value


def ends_in_quotes(lines: list[str]) -> bool:
    try:
        deque(yaml.scan("\n".join(lines) + "\n", LOADER), maxlen=0)
    except ERRORS as error:
        return getattr(error, "context", None) == "while scanning a quoted scalar"
    return False


def _tidy(line: str, is_layout: bool) -> str:
    """The line with what YAML cannot read replaced, and every character still in its column."""
    if is_layout:
        line = re.sub(IN_BRACKETS, _without_brackets, line).replace("??", _UNKNOWN_STAND_IN)
        return re.sub(r"[^ -~¿]", _plain_sign, line)
    content = line.lstrip()
    indent = line[: len(line) - len(content)]
    # After a space, a tab may be part of a block's text.
    return line if indent.startswith(" ") else " " * len(indent) + content


def _without_brackets(match: re.Match[str]) -> str:
    """To YAML, `[KH] [QH]` would be two lists in a row."""
    cell = read_cell(match[0])
    return cell.card.ljust(len(match[0])) if cell and not cell.is_down else match[0]


def _plain_sign(match: re.Match[str]) -> str:
    plain = '"' if match[0] in "“”" else fold(match[0])
    return plain if plain in (" ", "-", '"') else match[0]


def _advice_on_alias(place: Place) -> str:
    typed = place.text[place.column - 1 :].strip()
    if re.match(r"!!|!<", typed):
        return _("leave the tag out: every value is read as text")
    if re.match(r"&[\w-]+( |$)|\*[\w-]+ *($|[],}#])", typed):
        return _("write the value out in full each time or, if this is text, put it in quotes")
    return _("put text that starts with {sign} in quotes", sign=typed[:1])


class _Document:
    def __init__(self, lines: list[str], typed: list[str], number: int, shift: int) -> None:
        self.lines = lines
        self.typed = typed
        self.number = number
        self.shift = shift  # how far the first line's columns have moved
        self.text_ends: dict[int, int] = defaultdict(int)  # by line, where its last scalar ends

    def place(self, start: Any, end: Any = None) -> Place:
        row = min(start.line, len(self.typed) - 1)
        width = end.column - start.column if end and end.line == start.line else 1
        column = start.column + 1 + (0 if row else self.shift)
        return Place(self.number + row, max(1, column), max(1, width), self.typed[row])

    def read(self, code: str) -> Node:
        try:
            events = yaml.parse("\n".join(self.lines) + "\n", LOADER)
            first = next(event for event in events if isinstance(event, yaml.NodeEvent))
            root = self.node(first, events, depth=-1)
            deque(events, maxlen=0)  # a fault after the value must not pass unseen
            return root
        except ERRORS as error:
            mark = getattr(error, "problem_mark", None)
            if mark and mark.line >= len(self.lines):  # something was left open: show where
                mark = getattr(error, "context_mark", None)
            place = self.place(mark) if mark else whole_line(self.number, self.typed[0])
            problem = getattr(error, "problem", None) or _("it holds a control character")
            if "nesting" in problem:  # libyaml looks ahead, and may meet its own limit first
                raise deep_value(place) from None
            advice = _("put text that holds YAML's signs in quotes") if code == "bad-file" else None
            if re.search("alias|anchor|tag", getattr(error, "context", None) or ""):
                advice = _advice_on_alias(self.place(getattr(error, "context_mark", mark)))
            message = _("this is not YAML: {problem}", problem=problem)
            raise ScorpionError(code, message, advice, place) from None

    def node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        place = self.place(event.start_mark, event.end_mark)
        if event.anchor or getattr(event, "tag", None):
            raise bad_file(_("YAML aliases and tags are not read"), _advice_on_alias(place), place)
        if isinstance(event, yaml.ScalarEvent):
            self.note_text(event)
            return Node(event.value, place)
        if depth >= MAX_DEPTH:
            raise deep_value(place)
        items = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            items.append(self.node(inner, events, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(items, place)
        mapping: dict[str, Node] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str) or key.value in mapping:
                raise bad_file(_("a key is repeated or is not text"), None, key.place)
            mapping[key.value] = value
        return Node(mapping, place)

    def note_text(self, event: Any) -> None:
        start, end = event.start_mark, event.end_mark
        is_block = event.style in ("|", ">")  # its first line may still hold a comment
        for row in range(start.line + is_block, min(end.line + 1, len(self.lines))):
            column = end.column if row == end.line else len(self.lines[row])
            self.text_ends[row] = max(self.text_ends[row], column)

    def comments(self) -> Iterator[tuple[int, str, str]]:
        """PyYAML drops comments, so each `#` outside its scalars is taken for one."""
        for row, line in enumerate(self.lines):
            if (at := line.find("#", self.text_ends[row])) >= 0:
                typed = self.typed[row]
                yield self.number + row, typed, typed[len(typed) - len(line) + at + 1 :].rstrip()
