"""The one writer: a Record in its written form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from notation.errors import ScorpionError, quoted
from notation.layout import Layout, is_square
from notation.limits import (
    FORMAT_VERSION,
    LONG_GAME,
    LONG_LINE,
    MANY_MOVES,
    MAX_GAME_BYTES,
    MAX_LINE_BYTES,
    MAX_MOVES,
    size,
    too_large,
)
from notation.reading.fields import KEYS, read_key_line
from notation.reading.header import check_free_key
from notation.record import TOP, Comment, Nested, Record
from notation.syntax.spelling import as_name

_Entry = tuple[str | int, str]  # an anchor, and the text that stands there
_SURELY_TEXT = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|0|[1-9][0-9]{0,19}")
_WIDTH = 4096  # where a very long value is folded, well inside the limit of a line


def format_game(record: Record) -> str:
    """The text of one game. It reads back as the same game."""
    comments: dict[str | int, list[Comment]] = defaultdict(list)
    for comment in record.comments:
        comments[comment.anchor].append(comment)
    entries = [*_header(record), *enumerate(map(str, record.moves))]
    closing = comments.pop(len(record.moves), [])
    anchors = {anchor for anchor, _ in entries}
    homeless = [c for anchor, group in comments.items() if anchor not in anchors for c in group]
    lines = _comment_lines(sorted(homeless, key=lambda comment: comment.anchor != TOP))
    for anchor, text in entries:
        if anchor == 0:
            lines.append("---")
        lines += _with_comments(text, comments[anchor]) if anchor in comments else [text]
    lines += _comment_lines(closing)
    text = "\n".join(lines) + "\n"
    _check_limits(record, text)
    return text


class FileWriter:
    """Gives the text of a file of games, one game at a time."""

    def __init__(self) -> None:
        self.gap = ""  # what stands between the last game and the next

    def add(self, record: Record) -> str:
        text = self.gap + format_game(record)
        # With a `---` between deals, any YAML reader can take the file as a stream.
        self.gap = "\n" if record.moves else "---\n\n"
        return text


def _header(record: Record) -> list[_Entry]:
    entries: list[_Entry] = [
        ("scorpion", f"scorpion: {FORMAT_VERSION}"),
        ("variant", f"variant: {record.variant}"),
        ("stock-rule", f"stock-rule: {record.stock_rule}"),
    ]
    if record.seed is not None:
        entries.append(("seed", f"seed: {record.seed}"))
    if record.seed is None or record.spelled_out:
        entries += _layout(record.layout)
    result: list[_Entry] = [("result", f"result: {record.result}")] if record.result else []
    taken = {str(anchor) for anchor, _ in entries + result}
    free: list[_Entry] = []
    for key, value in record.header.items():
        name = as_name(key)
        if name in KEYS or name in taken:
            raise ScorpionError("bad-file", f"the key {quoted(key)} is taken")
        try:
            check_free_key(name, taken)
        except ScorpionError:
            message = f"the free key {quoted(key)} would be taken for a mistake in the written form"
            raise ScorpionError("bad-file", message, "give it another name") from None
        taken.add(name)
        (entries if name == "date" else free).append((name, _free_entry(key, value)))
    return entries + result + free


def _layout(layout: Layout) -> Iterator[_Entry]:
    yield "columns", "columns:"
    # Seven bare columns of seven would be read as an opening deal.
    needs_mark = is_square(layout.columns) and not any(layout.face_down)
    for index, (cards, down) in enumerate(zip(layout.columns, layout.face_down, strict=True)):
        hidden = [f"({' '.join(cards[:down])})"] if down or (needs_mark and not index) else []
        yield f"columns/{index}", "  - " + (" ".join([*hidden, *cards[down:]]) or '""')
    yield "stock", "stock: " + (" ".join(layout.stock) or '""')


def _free_entry(key: str, value: str) -> str:
    read_back = read_key_line(f"{key}: x")
    is_plain = read_back and read_back.key == key and key.isprintable() and "corpion" not in key
    head = key if is_plain else _scalar(key, '"', width=MAX_GAME_BYTES)
    if isinstance(value, Nested) or _SURELY_TEXT.fullmatch(value):
        return f"{head}: {value}"
    return f"{head}: {_scalar(value, _style(value))}"


def _style(value: str) -> str | None:
    """Plain if YAML allows, a block for lines of ordinary text, and escapes for all else."""
    lines = value.removesuffix("\n").split("\n")
    if not all(map(str.isprintable, lines)) or "corpion:" in value:
        return '"'
    if "\n" not in value:
        return None
    is_ordinary = lines[0][:1].strip() and lines[-1].strip() and max(map(len, lines)) < _WIDTH
    return "|" if is_ordinary else '"'


def _scalar(text: str, style: str | None, width: int = _WIDTH) -> str:
    """Text as YAML, quoted wherever another reader would take it for something else."""
    import yaml

    node = yaml.ScalarNode("tag:yaml.org,2002:str", str(text), style=style)
    key = yaml.ScalarNode("tag:yaml.org,2002:str", "k")
    mapping = yaml.MappingNode("tag:yaml.org,2002:map", [(key, node)], flow_style=False)
    dumped: str = yaml.serialize(mapping, Dumper=yaml.SafeDumper, allow_unicode=True, width=width)
    return dumped.removeprefix("k: ").removesuffix("\n")


def flow_text(value: Any) -> str:
    """A list or a mapping of texts as one line of YAML."""
    if isinstance(value, list):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow_text(k)}: {flow_text(v)}" for k, v in value.items()) + "}"
    is_plain = re.fullmatch(r"\w+(?:[ .-]\w+)*", value)
    return str(value) if is_plain else _scalar(value, '"', width=MAX_GAME_BYTES)


def _comment_lines(comments: Iterable[Comment]) -> list[str]:
    # A line end in a comment would turn the rest of it into moves.
    return [
        f"#{line}".rstrip()
        for comment in comments
        for line in re.split("\r\n|[\r\n\x85\u2028\u2029]", comment.text)
    ]


def _with_comments(text: str, comments: list[Comment]) -> list[str]:
    beside = next((comment for comment in reversed(comments) if comment.inline), None)
    first, line_end, rest = text.partition("\n")
    is_folded = line_end and not first.endswith(("|", "|-"))
    if beside is None or is_folded:
        return [*_comment_lines(comments), text]
    *above, last = _comment_lines([*(c for c in comments if c is not beside), beside])
    return [*above, f"{first}  {last}{line_end}{rest}"]


def _check_limits(record: Record, text: str) -> None:
    """Never write what could not be read again."""
    if len(record.moves) > MAX_MOVES:
        raise too_large(MANY_MOVES)
    if size(text) > MAX_GAME_BYTES:
        raise too_large(LONG_GAME)
    if size(text) > MAX_LINE_BYTES and max(map(size, text.split("\n"))) > MAX_LINE_BYTES:
        raise too_large(LONG_LINE)
