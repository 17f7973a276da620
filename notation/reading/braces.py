"""A header between braces: a state object, or any other header saved as JSON."""

import json
import re
from contextlib import suppress
from typing import Any

from notation.deals import deal, read_seed, source_note
from notation.errors import Place, ScorpionError, quoted
from notation.language import _
from notation.limits import MAX_DEPTH, deep_value
from notation.reading.nodes import NOTHING, Node
from notation.record import Comment, Record, whole_line

# A single quote opens a string only where a value starts, since plain text may hold one.
_SIGN = re.compile(r"""["\[\]{}]|(?:^|(?<=[\[{,:]))\s*'|(?<!\S)#""")
_REST_OF_STRING = {'"': re.compile(r'(?:[^"\\]|\\.)*+"'), "'": re.compile(r"(?:[^']|'')*+'")}
_STATE_KEYS = ("variant", "stock-rule", "columns", "face-down", "stock")


class Braces:
    """Gathers the lines of one object."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.lines: list[str] = []
        self.depth = 0
        self.quote: str | None = None  # of a string that goes on in the next line

    def is_cut_off_by(self, text: str) -> bool:
        """A line that plainly starts a game does, so that a broken object spoils no other."""
        return text.startswith(("scorpion:", '{"')) and self.lines[-1].rstrip()[-1:] not in (
            "[",
            ",",
        )

    def add(self, text: str) -> None:
        self.lines.append(text)
        at = 0
        while (
            match := _REST_OF_STRING[self.quote].match(text, at)
            if self.quote
            else _SIGN.search(text, at)
        ):
            sign, at = match[0][-1], match.end()
            if sign == "#":
                break
            self.quote = sign if sign in _REST_OF_STRING and not self.quote else None
            self.depth += (sign in "[{") - (sign in "]}")
            if self.depth > MAX_DEPTH + 1:
                raise deep_value(whole_line(self.number + len(self.lines) - 1, text))

    def read(self, comments: list[Comment]) -> dict[str, Node]:
        place = Place(self.number, text=self.lines[0])
        text = "\n".join(self.lines)
        try:
            if not re.match(r'\s*\{\s*["}]', text):
                return self.read_yaml(comments)
            root = _node(self.load(text, place), place)
        except json.JSONDecodeError as error:
            with suppress(ScorpionError):  # YAML's flow style may start with a quoted key too
                return self.read_yaml(comments)
            at = Place(self.number + error.lineno - 1, error.colno, 1, self.lines[error.lineno - 1])
            message = _("this is not JSON: {problem}", problem=error.msg)
            raise ScorpionError("bad-file", message, None, at) from None
        return self.keys_of(root)

    def read_yaml(self, comments: list[Comment]) -> dict[str, Node]:
        from notation.reading.yaml_values import read_mapping

        return self.keys_of(read_mapping(self.lines, self.number, comments))

    def keys_of(self, root: Node) -> dict[str, Node]:
        if not isinstance(root.value, dict):
            raise ScorpionError("bad-file", _("this is not a header"), None, root.place)
        return root.value

    def load(self, text: str, place: Place) -> Any:
        def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            result: dict[str, Any] = {}
            for key, value in pairs:
                if key in result:
                    message = _("the key {key} is repeated", key=quoted(key))
                    raise ScorpionError("bad-file", message, None, place)
                result[key] = value
            return result

        return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=mapping)


def _node(value: Any, place: Place) -> Node:
    if isinstance(value, list):
        return Node([_node(item, place) for item in value], place)
    if isinstance(value, dict):
        return Node({_whole(key): _node(item, place) for key, item in value.items()}, place)
    return Node(_whole(value) if isinstance(value, str) else json.dumps(value), place)


def _whole(text: str) -> str:
    """JSON can spell half a character, which no file could hold afterwards."""
    return text.encode(errors="replace").decode()


def is_state(values: dict[str, Node]) -> bool:
    return "face-down" in values and "columns" in values


def state_values(values: dict[str, Node]) -> dict[str, Node]:
    """A state's other keys follow from these, or tell of the game that it was taken from."""
    return {key: values[key] for key in _STATE_KEYS if key in values}


def note_source(record: Record, values: dict[str, Node]) -> None:
    """A state's seed says where it came from. It names the deal only if no card has moved."""
    node, made = values.get("seed"), values.get("moves-made")
    if node is None or not isinstance(node.value, str) or node.value in NOTHING:
        return
    try:
        seed = read_seed(node.value)
    except ScorpionError as error:
        raise error.at(node.place) from None
    if record.layout == deal(seed, record.variant):
        record.seed, record.spelled_out = seed, True
    else:
        count = made.value if made and isinstance(made.value, str) else ""
        moves_made = int(count) if re.fullmatch("[0-9]{1,9}", count) else 0
        record.header["from"] = source_note(seed, moves_made)
