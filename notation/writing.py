"""The one writer: a Record in its written form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from notation.errors import ScorpionError, quoted
from notation.language import _
from notation.layout import Layout, is_square
from notation.limits import (
    MAX_GAME_BYTES,
    MAX_LINE_BYTES,
    MAX_MOVES,
    long_game,
    long_line,
    many_moves,
    size,
)
from notation.moves import Move
from notation.record import TOP, Comment, Nested, Record, check_record
from notation.rules import Rules, StockRule
from notation.syntax.keys import KEYS, check_free_key, near_keys, read_key_line
from notation.syntax.scalars import fitted_flow, in_quotes, scalar
from notation.syntax.spelling import as_name
from notation.variants import Variant

Entry = tuple[str, str]  # the name of a header key, and its text with its comments

_FIRST_VARIANTS = (Variant.CLASSIC, Variant.HARD, Variant.EASY)
_SURELY_TEXT = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|0|[1-9][0-9]{0,19}")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_NO_TEXT = re.compile("[\0\ud800-\udfff]")
# At the end of a line these would be taken for the start of another file, joined on by `cat`.
_JOINT = re.compile(r"\ufeff(?=\s*[sS]corpion:)|(?<=[^\s#:])(?=[sS]corpion: ?[0-9]+$)")


def format_game(record: Record) -> str:
    """The text of one game. It reads back as the same game."""
    check_record(record)
    return game_text(record)


def game_text(record: Record) -> str:
    """As `format_game`, for a record that the reader or the engine made."""
    if len(record.moves) > MAX_MOVES:
        raise many_moves()
    comments: dict[int, list[Comment]] = defaultdict(list)
    for comment in record.comments:
        if not _is_in_header(comment, record):
            comments[min(comment.position, len(record.moves))].append(comment)
    parts = [text for name, text in header_entries(record)]
    if record.moves:
        parts.append("---\n")
    parts.append(step_text(None, comments[0]))
    for number, move in enumerate(record.moves, 1):
        parts.append(step_text(move, comments[number]) if number in comments else f"{move}\n")
    text = "".join(parts)
    if size(text) > MAX_GAME_BYTES:
        raise long_game()
    return text


class FileWriter:
    """Gives the text of a file of games, one game at a time."""

    def __init__(self) -> None:
        self.gap = ""  # what stands between the last game and the next

    def add(self, record: Record) -> str:
        text = self.gap + game_text(record)
        self.gap = gap_after(bool(record.moves))
        return text


def gap_after(has_moves: bool) -> str:
    # With a `---` between deals, any YAML reader can take the file as a stream.
    return "\n" if has_moves else "---\n\n"


def step_text(move: Move | None, comments: list[Comment]) -> str:
    """The lines of a move, and of the comments on the position that it leads to."""
    if move is None:
        return _lines(_comment_lines(comments))
    beside = [comment for comment in comments if comment.inline]
    below = [comment for comment in comments if not comment.inline]
    return _lines([*_with_comments(str(move), beside), *_comment_lines(below)])


def header_entries(record: Record) -> list[Entry]:
    comments: dict[str | int, list[Comment]] = defaultdict(list)
    for comment in record.comments:
        if _is_in_header(comment, record):
            comments[comment.anchor].append(comment)
    entries = [
        (name, _lines(_with_comments(text, comments.pop(name, [])))) for name, text in _keys(record)
    ]
    homeless = [*comments.pop(TOP, []), *chain(*comments.values())]
    return [(TOP, _lines(_comment_lines(homeless))), *entries]


def _is_in_header(comment: Comment, record: Record) -> bool:
    """A comment whose move is not there goes to the top, with those whose key is not."""
    return isinstance(comment.anchor, str) or not 0 <= comment.anchor <= len(record.moves)


def _keys(record: Record) -> list[Entry]:
    entries = [
        ("scorpion", f"scorpion: {_version(record)}"),
        ("variant", f"variant: {record.variant}"),
        ("stock-rule", f"stock-rule: {record.stock_rule}"),
    ]
    if record.seed is not None:
        entries.append(("seed", f"seed: {record.seed}"))
    as_rows = _needs_rows(record)
    if record.seed is None or record.spelled_out:
        entries += _layout(record.layout, record.rules, as_rows)
    result = [("result", f"result: {record.result}")] if record.result else []
    taken = {text.split(":")[0] for name, text in entries + result}
    free: list[Entry] = []
    for key, value in record.header.items():
        name = as_name(key)
        if name in KEYS or name in taken:
            raise ScorpionError("bad-file", _("the key {key} is taken", key=quoted(key)))
        try:
            check_free_key(name, taken)
        except ScorpionError:
            message = _("the free key {key} would be taken for a mistake", key=quoted(key))
            raise ScorpionError("bad-file", message, _("give it another name")) from None
        taken.add(name)
        (entries if name == "date" else free).append((name, _free_entry(key, value)))
    return entries + result + free


def _version(record: Record) -> int:
    """The lowest format that is read rightly."""
    is_in_first = record.variant in _FIRST_VARIANTS and record.stock_rule != StockRule.RESERVE
    return 1 if is_in_first else 2


def _needs_rows(record: Record) -> bool:
    """A free key such as `row` is read only beside `rows`, so there the rows stay."""
    return (
        any("rows" in near_keys(as_name(key)) for key in record.header)
        and is_square(record.layout.columns, record.rules)
        and record.layout.face_down == record.rules.face_down
    )


def _layout(layout: Layout, rules: Rules, as_rows: bool) -> Iterator[Entry]:
    if as_rows:
        rows = (f"\n  - {' '.join(row)}" for row in zip(*layout.columns, strict=True))
        yield "columns", "rows:" + "".join(rows)
    else:
        yield "columns", "columns:"
        # Bare columns of the dealt length would be read as an opening deal.
        needs_mark = is_square(layout.columns, rules) and not any(layout.face_down)
        for index, (cards, down) in enumerate(zip(layout.columns, layout.face_down, strict=True)):
            hidden = [f"({' '.join(cards[:down])})"] if down or (needs_mark and not index) else []
            yield f"columns/{index}", "  - " + (" ".join([*hidden, *cards[down:]]) or '""')
    yield "stock", "stock: " + (" ".join(layout.stock) or '""')


def _free_entry(key: str, value: str) -> str:
    read_back = read_key_line(f"{key}: x")
    is_plain = read_back and read_back.key == key and key.isprintable() and "corpion" not in key
    head = f"{key if is_plain else in_quotes(key)}: "
    if isinstance(value, Nested):
        return head + fitted_flow(value, size(head))
    return head + (value if _SURELY_TEXT.fullmatch(value) else scalar(value, size(head)))


def _comment_lines(comments: Iterable[Comment]) -> list[str]:
    # A line end in a comment would turn the rest of it into moves.
    return [
        _JOINT.sub(" ", _NO_TEXT.sub("\ufffd", f"#{line}".rstrip()))
        for comment in comments
        for line in _LINE_END.split(comment.text)
    ]


def _with_comments(text: str, comments: list[Comment]) -> list[str]:
    beside = next((comment for comment in reversed(comments) if comment.inline), None)
    first, line_end, rest = text.partition("\n")
    is_folded = line_end and not first.endswith(("|", "|-", "rows:"))
    if beside is None or is_folded:
        return [*_comment_lines(comments), text]
    *above, last = _comment_lines([*(c for c in comments if c is not beside), beside])
    if size(f"{first}  {last}") > MAX_LINE_BYTES:
        return [*above, last, text]
    return [*above, f"{first}  {last}{line_end}{rest}"]


def _lines(lines: list[str]) -> str:
    """Never write what could not be read again."""
    text = "".join(f"{line}\n" for line in lines)
    if len(text) > MAX_LINE_BYTES // 4 and max(map(size, text.split("\n"))) > MAX_LINE_BYTES:
        raise long_line()
    return text
