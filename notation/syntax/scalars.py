"""YAML values, and text for them that reads back the same. PyYAML is loaded only if needed."""

import re
from typing import Any, NamedTuple

from notation.errors import MAX_GAME_BYTES, MAX_LINE_BYTES, Place, size

NULLS = ("null", "~")  # how other programs write an empty value
_FOLD_CHARS = 4096  # where a very long value is folded, well inside the limit of a line
_ESCAPED = re.compile(r'["\\\U00010000-\U0010ffff]')
_FLOW_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|[^"\[\]{},:]+|.')
# What some reader of YAML 1.1 or 1.2 would take for a number, a date, a truth value or nothing.
_NOT_TEXT = re.compile(
    r"""[-+]?(?:0x[0-9a-f_]+|0[ob][0-9_]+|[0-9_.][0-9_.:]*(?:e[-+]?[0-9]+)?|\.(?:inf|nan))
    | [0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[t\ ].*)? | y|n|yes|no|on|off|true|false|null""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile("0|[1-9][0-9]{0,19}")
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Node(NamedTuple):
    """A header's value as it was read, and the place where it starts. Every scalar is text."""

    value: "str | list[Node] | dict[str, Node]"
    place: Place


def _is_kept_bare(text: str) -> bool:
    """A whole number or a date, which any reader gives back as it is."""
    if _NUMBER.fullmatch(text):
        return int(text) <= 2**53
    if not _DATE.fullmatch(text):
        return False
    from datetime import date

    try:  # JavaScript moves the years below 100 to the 1900s
        return date.fromisoformat(text).year >= 100
    except ValueError:
        return False


def needs_quotes(text: str) -> bool:
    """Whether some YAML reader would take the bare text for another value."""
    return bool(_NOT_TEXT.fullmatch(text)) and not _is_kept_bare(text)


def scalar_text(text: str, key_size: int = 0) -> str:
    """Plain if YAML allows, a block for lines of ordinary text, and escapes for all else."""
    if _is_kept_bare(text):
        return text
    if needs_quotes(text):
        fits_quotes = text.isprintable() and "'" not in text and len(text) < _FOLD_CHARS
        return f"'{text}'" if fits_quotes else _folded(in_quotes(text))
    dumped = _dump(text, _style(text), _FOLD_CHARS)
    is_short = key_size + max(map(size, dumped.split("\n"))) <= MAX_LINE_BYTES
    return dumped if is_short else _folded(in_quotes(text))


def nested_text(line: str, key_size: int) -> str:
    """A line from `flow_text`, with any quotes that it needs, and folded if it is too long."""
    words = _FLOW_WORD.findall(line)
    for index, text in enumerate(map(str.strip, words)):
        if needs_quotes(text):
            words[index] = words[index].replace(text, in_quotes(text))
    line = "".join(words)
    if key_size + size(line) <= MAX_LINE_BYTES:
        return line
    parts, length = [], 0
    for word in _FLOW_WORD.findall(line):
        if len(word) > _FOLD_CHARS:
            word = " " + _folded(word if word[0] == '"' else in_quotes(word.strip()))
        length += len(word)
        if word == "," and length > _FOLD_CHARS:
            word, length = ",\n ", 0
        parts.append(word)
    return "".join(parts)


def in_quotes(text: str) -> str:
    """The text in double quotes, on one line."""
    if text.isprintable() and not _ESCAPED.search(text):
        return f'"{text}"'  # the same as PyYAML gives, and much quicker over a long list
    return _dump(text, '"', MAX_GAME_BYTES * 8)


def flow_text(value: Any) -> str:
    """A list or a mapping, of texts or of nodes, as one line of YAML."""
    value = value.value if isinstance(value, Node) else value
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow_text(k)}: {flow_text(v)}" for k, v in value.items()) + "}"
    is_plain = re.fullmatch(r"\w+(?:[ .-]\w+)*", value)
    return str(value) if is_plain else in_quotes(value)


def _style(text: str) -> str | None:
    lines = text.removesuffix("\n").split("\n")
    if not all(map(str.isprintable, lines)) or "corpion:" in text:
        return '"'
    if "\n" not in text:
        return None
    is_ordinary = lines[0][:1].strip() and lines[-1].strip() and max(map(len, lines)) < _FOLD_CHARS
    return "|" if is_ordinary else '"'


def _dump(text: str, style: str | None, width: int) -> str:
    import yaml

    node = yaml.ScalarNode("tag:yaml.org,2002:str", str(text), style=style)
    key = yaml.ScalarNode("tag:yaml.org,2002:str", "k")
    mapping = yaml.MappingNode("tag:yaml.org,2002:map", [(key, node)], flow_style=False)
    dumped: str = yaml.serialize(mapping, Dumper=yaml.SafeDumper, allow_unicode=True, width=width)
    return dumped.removeprefix("k: ").removesuffix("\n")


def _folded(quoted: str) -> str:
    """PyYAML folds only at spaces. Between double quotes, a backslash can end a line anywhere."""
    signs = re.findall(r"\\x..|\\u....|\\U........|\\.|.", quoted)
    for start in range(_FOLD_CHARS, len(signs), _FOLD_CHARS):
        # A line's first sign must not pass for its indent, or for a comment.
        signs[start] = "\\\n  " + {" ": r"\ ", "#": r"\x23"}.get(signs[start], signs[start])
    return "".join(signs)
