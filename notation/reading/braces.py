"""Text in brackets, above all a header between braces, such as a state object in JSON."""

import json
import re
from contextlib import suppress
from typing import Any

from notation.errors import Place, ScorpionError, bad_file, quoted
from notation.language import _
from notation.limits import MAX_DEPTH, deep_value
from notation.record import Comment, whole_line
from notation.syntax.scalars import Node

# Inside a string only its end matters; outside, a quote, a bracket, a comma or a comment.
_NEXT = {
    '"': re.compile(r'(?:[^"\\]|\\.)*+"').match,
    "'": re.compile(r"(?:[^']|'')*+'").match,
    "": re.compile(r"""["'\[\]{},]|(?<!\S)#|$""").search,
}
_WHOLE_STRINGS = re.compile(r'(?:\s*"[^"\\]*"\s*[,:])++')
_BEFORE_VALUE = re.compile(r"\s*[:?]\s*|.*:\s+")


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
