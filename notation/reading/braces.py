"""A header that is one object between braces, in JSON or in YAML's flow style.

These two are the same header:

    {"seed": 42, "player": "Ann"}
    {seed: 42, player: Ann}
"""

import json
import re
from contextlib import suppress
from typing import Any

from notation.exceptions import ScorpionError, bad_file
from notation.language import _, quoted
from notation.limits import MAX_VALUE_DEPTH, deep_value
from notation.places import Place, whole_line
from notation.reading.brackets import Brackets
from notation.record import Comment
from notation.syntax.scalars import Node


class Braces:
    """Gathers the lines of one object, from line `number` of the file on, and reads them."""

    def __init__(self, number: int) -> None:
        self.number = number
        self._lines: list[str] = []
        self._brackets = Brackets()

    @property
    def is_open(self) -> bool:
        return self._brackets.depth > 0

    def goes_on(self, text: str) -> bool:
        """Whether a line is more of the object. The start of a game ends even an unclosed one."""
        awaits_item = self._lines[-1].rstrip().endswith(("[", ","))
        starts_a_game = text.startswith(("scorpion:", '{"'))
        return self.is_open and (awaits_item or not starts_a_game)

    def add(self, text: str) -> None:
        self._lines.append(text)
        self._brackets.feed(text)
        # The braces of the object itself are no part of a value.
        if self._brackets.deepest > MAX_VALUE_DEPTH + 1:
            raise deep_value(whole_line(self.number + len(self._lines) - 1, text))

    def read(self, comments: list[Comment]) -> dict[str, Node]:
        """The value of each key. The comments among the lines are added to `comments`."""
        text = "\n".join(self._lines)
        could_be_json = re.match(r'\s*\{\s*["}]', text)
        if not could_be_json:
            return self._read_yaml(comments)
        try:
            return _read_json(text, Place(self.number, text=self._lines[0]))
        except json.JSONDecodeError as error:
            # YAML's flow style may start with a quoted key too.
            with suppress(ScorpionError):
                return self._read_yaml(comments)
            row = error.lineno - 1
            place = Place(self.number + row, error.colno, 1, self._lines[row])
            message = _("this is not JSON: {problem}", problem=error.msg)
            raise bad_file(message, None, place) from None

    def _read_yaml(self, comments: list[Comment]) -> dict[str, Node]:
        from notation.reading.yaml_values import read_mapping

        return read_mapping(self._lines, self.number, comments)


def _read_json(text: str, place: Place) -> dict[str, Node]:
    """Read an object. `json` does not tell where a value stands, so each is given this place."""

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Node]:
        nodes: dict[str, Node] = {}
        for key, value in pairs:
            if _encodable(key) in nodes:
                raise bad_file(_("the key {key} is repeated", key=quoted(key)), None, place)
            nodes[_encodable(key)] = _node(value, place)
        return nodes

    return dict(json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=mapping))


def _node(value: Any, place: Place) -> Node:
    if isinstance(value, list):
        return Node([_node(item, place) for item in value], place)
    if isinstance(value, dict):
        return Node(value, place)
    if isinstance(value, str):
        return Node(_encodable(value), place)
    # Every value is text here, so `true` and `null` become those words again.
    return Node(json.dumps(value), place)


def _encodable(text: str) -> str:
    """The text with `?` for each lone surrogate, which JSON can spell but UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()
