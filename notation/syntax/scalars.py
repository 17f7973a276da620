"""The values of a header, and how to write each so that any YAML parser reads it back unchanged.

To Scorpion every plain value is text. Other readers of YAML would take `010` for 8 and `No` for
false, so such text is written in quotes:

    >>> scalar_text("Ann"), scalar_text("No")
    ('Ann', "'No'")

PyYAML is slow to import, so it is loaded only for a value that needs it.
"""

import re
from typing import Any, NamedTuple

from notation.limits import MAX_GAME_BYTES, MAX_LINE_BYTES, size
from notation.places import Place

NULLS = ("null", "~")
"""Other programs write an empty value as one of these."""
# A very long value is folded into lines of this length, well inside the limit of a line.
_FOLD_CHARS = 4096
_NEVER_FOLD = MAX_GAME_BYTES * 8
# PyYAML escapes these between double quotes, although they are printable.
_ESCAPED = re.compile(r'["\\\U00010000-\U0010ffff]')
# This cuts a list or a mapping on one line into quoted texts, bare texts and punctuation.
_FLOW_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|[^"\[\]{},:]+|.')
# Some reader of YAML 1.1 or 1.2 would take these for a number, a date, a truth value or nothing.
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
    """Whether the text is a whole number or a date that is safe to write without quotes."""
    if _NUMBER.fullmatch(text):
        # JavaScript rounds a larger number.
        return int(text) <= 2**53
    if not _DATE.fullmatch(text):
        return False
    from datetime import date

    try:
        # JavaScript moves the years below 100 to the 1900s.
        return date.fromisoformat(text).year >= 100
    except ValueError:
        return False


def needs_quotes(text: str) -> bool:
    """Whether some YAML reader would take the bare text for another value."""
    return bool(_NOT_TEXT.fullmatch(text)) and not _is_kept_bare(text)


def scalar_text(text: str, key_size: int = 0) -> str:
    """The YAML for a text, which is to follow a key of `key_size` bytes.

    It is bare if YAML allows that, a block for lines of ordinary text, and else in quotes.
    """
    if _is_kept_bare(text):
        return text
    if needs_quotes(text):
        fits_quotes = text.isprintable() and "'" not in text and len(text) < _FOLD_CHARS
        return f"'{text}'" if fits_quotes else _folded(in_quotes(text))
    dumped = _dump(text, _style(text), _FOLD_CHARS)
    fits_line_limit = key_size + max(map(size, dumped.split("\n"))) <= MAX_LINE_BYTES
    return dumped if fits_line_limit else _folded(in_quotes(text))


def nested_text(line: str, key_size: int) -> str:
    """The YAML for a line from `flow_text`, which is to follow a key of `key_size` bytes."""
    words = []
    for word in _FLOW_WORD.findall(line):
        text = word.strip()
        words.append(word.replace(text, in_quotes(text)) if needs_quotes(text) else word)
    line = "".join(words)
    if key_size + size(line) <= MAX_LINE_BYTES:
        return line
    return _folded_flow(line)


def _folded_flow(line: str) -> str:
    """Fold a list or a mapping after its commas, and inside any very long text."""
    parts = []
    length = 0
    for word in _FLOW_WORD.findall(line):
        if len(word) > _FOLD_CHARS:
            word = " " + _folded(word if word[0] == '"' else in_quotes(word.strip()))
        length += len(word)
        if word == "," and length > _FOLD_CHARS:
            word = ",\n "
            length = 0
        parts.append(word)
    return "".join(parts)


def in_quotes(text: str) -> str:
    """The text in double quotes, on one line."""
    if text.isprintable() and not _ESCAPED.search(text):
        # PyYAML would give the same, but far more slowly over a long list.
        return f'"{text}"'
    return _dump(text, '"', _NEVER_FOLD)


def flow_text(value: Any) -> str:
    """A list or a mapping, of texts or of nodes, on one line, as in `[a, {b: c}]`."""
    if isinstance(value, Node):
        value = value.value
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if isinstance(value, dict):
        pairs = (f"{flow_text(key)}: {flow_text(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    is_plain = re.fullmatch(r"\w+(?:[ .-]\w+)*", value)
    return str(value) if is_plain else in_quotes(value)


def _style(text: str) -> str | None:
    """PyYAML's style for a text: `"` for double quotes, `|` for a block, or None for its choice."""
    lines = text.removesuffix("\n").split("\n")
    # At the end of a line, `scorpion: 2` would be taken for the start of another file, joined on
    # by `cat`. The test leaves out the first letter, which may be a capital.
    if not all(map(str.isprintable, lines)) or "corpion:" in text:
        return '"'
    if "\n" not in text:
        return None
    is_ordinary = lines[0][:1].strip() and lines[-1].strip() and max(map(len, lines)) < _FOLD_CHARS
    return "|" if is_ordinary else '"'


def _dump(text: str, style: str | None, width: int) -> str:
    """Let PyYAML write the text as the value of a key, and cut that key off."""
    import yaml

    node = yaml.ScalarNode("tag:yaml.org,2002:str", str(text), style=style)
    key = yaml.ScalarNode("tag:yaml.org,2002:str", "k")
    mapping = yaml.MappingNode("tag:yaml.org,2002:map", [(key, node)], flow_style=False)
    dumped: str = yaml.serialize(mapping, Dumper=yaml.SafeDumper, allow_unicode=True, width=width)
    return dumped.removeprefix("k: ").removesuffix("\n")


def _folded(quoted: str) -> str:
    """Fold a text in double quotes, where a backslash can end a line anywhere.

    PyYAML folds only at spaces, which a long text may lack.
    """
    # A line's first character must not pass for its indent, or for a comment.
    escaped = {" ": r"\ ", "#": r"\x23"}
    characters = re.findall(r"\\x..|\\u....|\\U........|\\.|.", quoted)
    for start in range(_FOLD_CHARS, len(characters), _FOLD_CHARS):
        characters[start] = "\\\n  " + escaped.get(characters[start], characters[start])
    return "".join(characters)
