"""The header values that need a YAML parser: lists, mappings, quoted text and blocks.

PyYAML is shown a tidied copy of the lines, in which every character keeps its column, so that an
error can point into the lines as they were typed. PyYAML drops comments, so they are found here.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import yaml

from notation.cards import IN_BRACKETS, PACK, read_cell
from notation.exceptions import ScorpionError, bad_file
from notation.language import _, quoted
from notation.limits import MAX_VALUE_DEPTH, deep_value
from notation.places import Place, whole_line
from notation.reading.piles import UNKNOWN_STAND_IN
from notation.record import TOP, Comment, comment_in
from notation.syntax.characters import plain_char
from notation.syntax.keys import LAYOUT_KEYS, KeyLine
from notation.syntax.scalars import Node
from notation.syntax.yaml_loader import YAML_ERRORS, yaml_events

# This bounds the work of tying comments to columns.
_MOST_COLUMNS = len(PACK)


def read_value(key: KeyLine, typed: list[str], first: int, comments: list[Comment]) -> Node:
    """Read a value from its lines, the first of which is line `first`, and add its comments."""
    is_layout = key.name in LAYOUT_KEYS
    tidied = list(map(_tidy_cards if is_layout else _tidy_indent, typed))
    # YAML refuses some keys that are valid here, so it is shown the key `k` instead.
    stand_in = " " * key.indent + "k: "
    value_start = len(typed[0]) - len(key.rest)
    tidied[0] = stand_in + tidied[0][value_start:]
    document = _Document(tidied, typed, first, shift=value_start - len(stand_in))
    root = document.read(is_layout)
    if not isinstance(root.value, dict) or len(root.value) != 1:
        message = _("the value of {key} cannot be read", key=quoted(key.key))
        raise bad_file(message, _("check its indentation"), whole_line(first, typed[0]))
    value: Node = root.value["k"]
    comments.extend(_field_comments(document, key, value))
    return value


def _field_comments(document: "_Document", key: KeyLine, value: Node) -> Iterator[Comment]:
    """Tie each comment to the column that it stands beside or above, or else to the key."""
    columns = value.value if key.name == "columns" and isinstance(value.value, list) else []
    index_by_line = {each.place.line: index for index, each in enumerate(columns[:_MOST_COLUMNS])}
    for number, text, comment in document.comments():
        is_beside_the_key = number == document.first
        following = [index for line, index in index_by_line.items() if line >= number]
        anchor = key.anchor
        if following and not is_beside_the_key:
            anchor = f"{key.anchor}/{min(following)}"
        inline = is_beside_the_key or number in index_by_line
        yield comment_in(number, text, comment, anchor, inline=inline)


def read_mapping(typed: list[str], first: int, comments: list[Comment]) -> dict[str, Node]:
    """Read a whole header between braces, and add its comments."""
    document = _Document(list(map(_tidy_indent, typed)), typed, first, shift=0)
    root = document.read(is_layout=False)
    for number, text, comment in document.comments():
        comments.append(comment_in(number, text, comment, TOP, inline=False))
    assert isinstance(root.value, dict), "the text starts with a brace"
    return root.value


def _tidy_indent(line: str) -> str:
    """Turn an indent of tabs, which YAML refuses, into spaces."""
    # After a space, a tab may be part of a block's text.
    if line.startswith(" "):
        return line
    return line.lstrip().rjust(len(line))


def _tidy_cards(line: str) -> str:
    """Replace what YAML cannot read in a line of cards, and a word processor's punctuation."""
    line = re.sub(IN_BRACKETS, _without_brackets, line)
    line = line.replace("??", UNKNOWN_STAND_IN)
    return re.sub(r"[^ -~]", _plain_punctuation, line)


def _without_brackets(match: re.Match[str]) -> str:
    """A card such as `[KH]` without its brackets, which YAML would take for a list."""
    cell = read_cell(match[0])
    return cell.card.ljust(len(match[0])) if cell and not cell.is_down else match[0]


def _plain_punctuation(match: re.Match[str]) -> str:
    """Make a space, a dash or a double quote plain. Any other character stays."""
    plain = '"' if match[0] in "“”" else plain_char(match[0])
    return plain if plain in (" ", "-", '"') else match[0]


def _advice_on_alias(place: Place) -> str:
    """Advice for a value that starts with `!`, `&` or `*`, as a tag, an anchor or an alias does."""
    typed = place.text[place.column - 1 :].strip()
    if re.match(r"!!|!<", typed):
        return _("leave the tag out: every value is read as text")
    if re.match(r"&[\w-]+( |$)|\*[\w-]+ *($|[],}#])", typed):
        return _("write the value out in full each time or, if this is text, put it in quotes")
    return _("put text that starts with {sign} in quotes", sign=typed[:1])


class _Document:
    """Some lines of a file, read as YAML. A row is the index of a line among them.

    `first` is the number of the first line in the file. `shift` is how many columns further right
    the value of that line stands as it was typed than as it was tidied.
    """

    def __init__(self, tidied: list[str], typed: list[str], first: int, shift: int) -> None:
        self.first = first
        self._tidied = tidied
        self._typed = typed
        self._shift = shift
        # For each row, this is the column at which its last scalar ends.
        self._text_ends: dict[int, int] = defaultdict(int)

    def read(self, is_layout: bool) -> Node:
        try:
            events = yaml_events("\n".join(self._tidied) + "\n")
            start = next(event for event in events if isinstance(event, yaml.NodeEvent))
            # The outermost mapping holds the keys, and so is no part of a value.
            root = self._node(start, events, depth=-1)
            # A fault after the value must not pass unseen.
            for _event in events:
                pass
        except YAML_ERRORS as error:
            raise self._refusal(error, is_layout) from None
        return root

    def comments(self) -> Iterator[tuple[int, str, str]]:
        """After `read`, give each comment: the number and the text of its line, and its own text.

        Each `#` outside the scalars is taken for the start of a comment.
        """
        for row, line in enumerate(self._tidied):
            at = line.find("#", self._text_ends[row])
            if at >= 0:
                typed = self._typed[row]
                start = at + 1 + len(typed) - len(line)
                yield self.first + row, typed, typed[start:].rstrip()

    def _place(self, start: Any, end: Any = None) -> Place:
        """The place in the file of what lies between two of PyYAML's marks."""
        row = min(start.line, len(self._typed) - 1)
        width = end.column - start.column if end and end.line == start.line else 1
        column = start.column + 1
        if row == 0:
            column += self._shift
        return Place(self.first + row, max(1, column), max(1, width), self._typed[row])

    def _refusal(self, error: Exception, is_layout: bool) -> ScorpionError:
        """Our error for one of PyYAML's, not all of which say what the problem is or where."""
        mark = getattr(error, "problem_mark", None)
        context_mark = getattr(error, "context_mark", None)
        # A problem past the last line is something that was left open, so show where it opens.
        if mark and mark.line >= len(self._tidied):
            mark = context_mark
        place = self._place(mark) if mark else whole_line(self.first, self._typed[0])
        advice = None if is_layout else _("put text that holds YAML's signs in quotes")
        if re.search("alias|anchor|tag", getattr(error, "context", None) or ""):
            advice = _advice_on_alias(self._place(context_mark))
        problem = getattr(error, "problem", None) or _("it holds a control character")
        # libyaml looks ahead, and so may meet its own limit on nesting before ours is met.
        if "nesting" in problem:
            return deep_value(place)
        message = _("this is not YAML: {problem}", problem=problem)
        return ScorpionError("bad-deal" if is_layout else "bad-file", message, advice, place)

    def _node(self, event: Any, events: Iterator[Any], depth: int) -> Node:
        """The value that starts with `event`. The rest of it is taken from `events`."""
        place = self._place(event.start_mark, event.end_mark)
        if event.anchor or getattr(event, "tag", None):
            raise bad_file(_("YAML aliases and tags are not read"), _advice_on_alias(place), place)
        if isinstance(event, yaml.ScalarEvent):
            self._note_text_ends(event)
            return Node(event.value, place)
        if depth >= MAX_VALUE_DEPTH:
            raise deep_value(place)
        items = []
        for inner in events:
            if isinstance(inner, yaml.CollectionEndEvent):
                break
            items.append(self._node(inner, events, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(items, place)
        mapping: dict[str, Node] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, str) or key.value in mapping:
                raise bad_file(_("a key is repeated or is not text"), None, key.place)
            mapping[key.value] = value
        return Node(mapping, place)

    def _note_text_ends(self, scalar: Any) -> None:
        first_row = scalar.start_mark.line
        # The first line of a block holds only its `|` or `>`, which a comment may follow.
        if scalar.style in ("|", ">"):
            first_row += 1
        end = scalar.end_mark
        for row in range(first_row, min(end.line + 1, len(self._tidied))):
            column = end.column if row == end.line else len(self._tidied[row])
            self._text_ends[row] = max(self._text_ends[row], column)
