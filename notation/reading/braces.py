"""A header between braces: a state object, or any other header saved as JSON."""

import json
import re
from contextlib import suppress
from typing import Any

from notation.deals import deal, read_seed, source_note
from notation.errors import Place, ScorpionError, bad_file, quoted
from notation.language import _
from notation.limits import MAX_DEPTH, deep_value
from notation.reading.brackets import Brackets
from notation.reading.header import read_header, read_word
from notation.reading.nodes import Node
from notation.record import Comment, Origin, Record, whole_line

_STATE_KEYS = ("variant", "stock-rule", "columns", "face-down", "stock")


class Braces:
    """Gathers the lines of one object."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.lines: list[str] = []
        self.brackets = Brackets()

    def goes_on(self, text: str) -> bool:
        """A line that plainly starts a game ends an unclosed object, which then spoils no other."""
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


def read_state(values: dict[str, Node], origin: Origin) -> Record:
    """A state's other keys follow from its layout, or describe the game that it was taken from."""
    record = read_header({key: values[key] for key in _STATE_KEYS if key in values}, {}, origin)
    note_source(record, values)
    return record


def note_source(record: Record, values: dict[str, Node]) -> None:
    """A state's seed says where it came from. It names the deal only if no card has moved."""
    made = values.get("moves-made")
    if "seed" not in values or not isinstance(values["seed"].value, str):
        return
    if (seed := read_word(values, "seed", read_seed)) is None:
        return
    if record.layout == deal(seed, record.variant):
        record.seed, record.spelled_out = seed, True
    else:
        count = made.value if made and isinstance(made.value, str) else ""
        moves_made = int(count) if re.fullmatch("[0-9]{1,9}", count) else 0
        record.header["from"] = source_note(seed, moves_made)
