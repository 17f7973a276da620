"""Text as a YAML value that reads back the same. PyYAML is loaded only when it is needed."""

import re
from typing import Any

from notation.limits import MAX_GAME_BYTES, MAX_LINE_BYTES, size

_WIDTH = 4096  # where a very long value is folded, well inside the limit of a line
_ESCAPED = re.compile(r'["\\\U00010000-\U0010ffff]')
_FLOW_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|[^"\[\]{},:]+|.')


def unquote(key: str) -> str:
    import yaml

    try:
        return str(yaml.load(key, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    except (yaml.YAMLError, ValueError):
        return key


def in_quotes(text: str) -> str:
    """On one line."""
    if text.isprintable() and not _ESCAPED.search(text):
        return f'"{text}"'  # as PyYAML would have it, which is slow over a long list
    return _dump(text, '"', MAX_GAME_BYTES * 8)


def scalar(text: str, key_size: int = 0) -> str:
    """Plain if YAML allows, a block for lines of ordinary text, and escapes for all else."""
    dumped = _dump(text, _style(text), _WIDTH)
    is_short = key_size + max(map(size, dumped.split("\n"))) <= MAX_LINE_BYTES
    return dumped if is_short else _folded(in_quotes(text))


def flow_text(value: Any) -> str:
    """A list or a mapping of texts as one line of YAML."""
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow_text(k)}: {flow_text(v)}" for k, v in value.items()) + "}"
    is_plain = re.fullmatch(r"\w+(?:[ .-]\w+)*", value)
    return str(value) if is_plain else in_quotes(value)


def fitted_flow(line: str, key_size: int = 0) -> str:
    """What `flow_text` gave, over several lines if one cannot hold it."""
    if key_size + size(line) <= MAX_LINE_BYTES:
        return line
    parts, length = [], 0
    for word in _FLOW_WORD.findall(line):
        if len(word) > _WIDTH:
            word = " " + _folded(word if word[0] == '"' else in_quotes(word.strip()))
        length += len(word)
        if word == "," and length > _WIDTH:
            word, length = ",\n ", 0
        parts.append(word)
    return "".join(parts)


def _style(text: str) -> str | None:
    lines = text.removesuffix("\n").split("\n")
    if not all(map(str.isprintable, lines)) or "corpion:" in text:
        return '"'
    if "\n" not in text:
        return None
    is_ordinary = lines[0][:1].strip() and lines[-1].strip() and max(map(len, lines)) < _WIDTH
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
    for start in range(_WIDTH, len(signs), _WIDTH):
        # A line's first sign must not pass for its indent, or for a comment.
        signs[start] = "\\\n  " + {" ": r"\ ", "#": r"\x23"}.get(signs[start], signs[start])
    return "".join(signs)
