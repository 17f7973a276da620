"""Writing a record, which is one game, as text.

    scorpion: 2                 The keys that the format defines come first, in a fixed order.
    variant: classic
    stock-rule: when-stuck
    seed: 42
    ---
    2d-7!  # the best           Each move has a line, and its variations stand under it.
    (3h-6 5d-2)

A variation is an alternative to a move. A free key is one that the format does not define, such as
`player`. A record that would not read back the same is refused.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from notation.arguments import require_type
from notation.exceptions import ScorpionError, bad_file
from notation.language import _, quoted
from notation.layout import Cards, Layout, checked_layout, has_dealt_shape
from notation.limits import (
    MAX_GAME_BYTES,
    MAX_LINE_BYTES,
    MAX_MOVES,
    SHORT_LINE_CHARS,
    long_game,
    long_line,
    many_moves,
    size,
)
from notation.moves import Move
from notation.record import (
    FORMAT_VERSION,
    TOP,
    Comment,
    Nested,
    Record,
    Variation,
    check_fields,
    check_line,
    count_moves,
)
from notation.result import Result
from notation.rules import Rules
from notation.syntax.keys import KEYS, check_free_key, near_keys, read_key_line
from notation.syntax.names import as_name
from notation.syntax.scalars import in_quotes, needs_quotes, nested_text, scalar_text

# A line of a variation is broken once it is this long.
_VARIATION_LINE_CHARS = 72
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# At the end of a line these would be taken for the start of another file, joined on by `cat`.
_LIKE_A_FILE_START = re.compile(r"\ufeff(?=\s*[sS]corpion:)|(?<=[^\s#:])(?=[sS]corpion: ?[0-9]+$)")


class _Entry(NamedTuple):
    """A key of the header with its value, or one column under the key `columns`."""

    anchor: str
    """The anchor of the comments that stand with the entry."""
    text: str


def format_game(record: Record) -> str:
    """The text of one game. A record that would not read back the same raises `ScorpionError`.

    >>> from notation import deal
    >>> format_game(Record(deal(42), seed=42)).splitlines()
    ['scorpion: 2', 'variant: classic', 'stock-rule: when-stuck', 'seed: 42']
    """
    check_fields(record)
    rules = record.rules
    if record.result is not None:
        Result.read(record.result)
    if record.seed is None or record.spelled_out:
        checked_layout(record.layout, rules)
    for key, value in record.header.items():
        require_type("header key", key, str)
        require_type(f"header[{key!r}]", value, str)
    check_line(record, rules.columns)
    return game_text(record)


def game_text(record: Record) -> str:
    """The text of a record that the reader or the engine made, without `format_game`'s checks."""
    if count_moves(record) > MAX_MOVES:
        raise many_moves()
    comments = _comments_by_position(record)
    parts = [header_text(record)]
    if record.moves:
        parts.append("---\n")
    parts.append(step_text(None, comments[0]))
    for index, move in enumerate(record.moves):
        position = index + 1
        if index in record.marks or index in record.variations or position in comments:
            mark = record.marks.get(index, "")
            variations = record.variations.get(index, ())
            parts.append(step_text(move, comments[position], mark, variations))
        else:
            # Most moves stand alone, and this is far quicker than `step_text`.
            parts.append(f"{move}\n")
    text = "".join(parts)
    if size(text) > MAX_GAME_BYTES:
        raise long_game()
    return text


class FileWriter:
    """Gives the text of a file of games, one game at a time."""

    def __init__(self) -> None:
        # This is to stand between the last game and the next.
        self.gap = ""

    def add(self, record: Record) -> str:
        text = self.gap + game_text(record)
        # With a `---` between deals, any YAML reader can take the file as a stream.
        self.gap = "\n" if record.moves else "---\n\n"
        return text


def step_text(
    move: Move | None, comments: list[Comment], mark: str = "", variations: Iterable[Variation] = ()
) -> str:
    """The lines of a move, its variations, and the comments on the position that it leads to.

    With no move, the comments are those on the start.
    """
    if move is None:
        return _joined(_comment_lines(comments))
    lines = _with_comments(f"{move}{mark}", [comment for comment in comments if comment.inline])
    for variation in variations:
        lines += variation_lines(variation)
    lines += _comment_lines(comment for comment in comments if not comment.inline)
    return _joined(lines)


def variation_lines(variation: Variation) -> list[str]:
    """A variation in parentheses, several moves to a line. Each comment ends a line."""
    lines = _wrapped(_words(variation))
    # The lines after the one with the first parenthesis are indented, if they have room for it.
    opening = next(index for index, line in enumerate(lines) if line.startswith("("))
    rest = [f" {line}" if size(line) < MAX_LINE_BYTES else line for line in lines[opening + 1 :]]
    return lines[: opening + 1] + rest


def _words(variation: Variation) -> Iterator[str]:
    """The pieces of a variation. An inline comment starts with a space, any other with `#`."""
    comments = _comments_by_position(variation)
    yield from _comment_lines(comments[TOP])
    yield "("
    yield from _comment_lines(comments[0])
    for index, move in enumerate(variation.moves):
        yield f"{move}{variation.marks.get(index, '')}"
        after_move = comments[index + 1]
        beside = _comment_lines(comment for comment in after_move if comment.inline)
        if beside:
            yield f"  {beside[0]}"
            yield from beside[1:]
        for inner in variation.variations.get(index, ()):
            yield from _words(inner)
        yield from _comment_lines(comment for comment in after_move if not comment.inline)
    yield ")"


def _wrapped(words: Iterable[str]) -> list[str]:
    """Fill lines with the pieces that `_words` gives."""
    lines = []
    line = ""
    for word in words:
        if word.startswith(" ") and size(line + word) <= MAX_LINE_BYTES:
            lines.append(line + word)
            line = ""
        elif word.startswith((" ", "#")):
            lines += [line, word.lstrip()]
            line = ""
        elif not line or line.endswith("(") or word == ")":
            line += word
        elif len(line) < _VARIATION_LINE_CHARS:
            line += f" {word}"
        else:
            lines.append(line)
            line = word
    lines.append(line)
    return [line for line in lines if line]


def header_text(record: Record) -> str:
    by_anchor: dict[str | int, list[Comment]] = defaultdict(list)
    for comment in _comments_by_position(record)[TOP]:
        by_anchor[comment.anchor].append(comment)
    lines = []
    for entry in _entries(record):
        lines += _with_comments(entry.text, by_anchor.pop(entry.anchor, []))
    # A comment whose key is not written goes to the top too.
    at_the_top = by_anchor.pop(TOP, [])
    at_the_top += chain(*by_anchor.values())
    return _joined(_comment_lines(at_the_top) + lines)


def _comments_by_position(line: Record | Variation) -> dict[str | int, list[Comment]]:
    """Comments by the number of moves before them. Any not tied to a move are under `TOP`."""
    comments: dict[str | int, list[Comment]] = defaultdict(list)
    for comment in line.comments:
        is_above = isinstance(comment.anchor, str) or not 0 <= comment.anchor <= len(line.moves)
        comments[TOP if is_above else min(comment.position, len(line.moves))].append(comment)
    return comments


def _entries(record: Record) -> list[_Entry]:
    """The header's entries in their order: the rules and the deal, a date, a result, the rest."""
    start = _start_entries(record)
    result = [_Entry("result", f"result: {record.result}")] if record.result else []
    written_keys = {entry.text.split(":")[0] for entry in start + result}
    date = []
    others = []
    for key, value in record.header.items():
        name = as_name(key)
        _check_key(key, name, written_keys)
        written_keys.add(name)
        entry = _Entry(name, _free_key_text(key, value))
        if name == "date":
            date.append(entry)
        else:
            others.append(entry)
    return start + date + result + others


def _start_entries(record: Record) -> list[_Entry]:
    entries = [
        _Entry("scorpion", f"scorpion: {FORMAT_VERSION}"),
        _Entry("variant", f"variant: {record.variant}"),
        _Entry("stock-rule", f"stock-rule: {record.stock_rule}"),
    ]
    if record.seed is not None:
        seed = str(record.seed)
        entries.append(_Entry("seed", f"seed: {scalar_text(seed) if seed.isdigit() else seed}"))
    if record.seed is None or record.spelled_out:
        entries += _layout_entries(record.layout, record.rules, record.header)
    return entries


def _layout_entries(layout: Layout, rules: Rules, free_keys: Iterable[str]) -> Iterator[_Entry]:
    is_dealt_shape = has_dealt_shape(layout.columns, rules)
    # A free key such as `row` is refused as a typo, unless the header has `rows` too. So such a
    # header is written with `rows` instead of `columns`, if its layout allows that.
    needs_rows = any("rows" in near_keys(as_name(key)) for key in free_keys)
    if needs_rows and is_dealt_shape and layout.face_down == rules.face_down:
        rows = (f"\n  - {' '.join(row)}" for row in zip(*layout.columns, strict=True))
        yield _Entry("columns", "rows:" + "".join(rows))
    else:
        yield _Entry("columns", "columns:")
        columns = list(map(_pile_text, layout.columns, layout.face_down))
        # Without a `()`, these would be read as an opening deal, and so as partly face down.
        if is_dealt_shape and not any(layout.face_down):
            columns[0] = f"() {columns[0]}"
        for index, column in enumerate(columns):
            yield _Entry(f"columns/{index}", f"  - {column}")
    yield _Entry("stock", f"stock: {_pile_text(layout.stock, 0)}")


def _pile_text(cards: Cards, face_down: int) -> str:
    if face_down:
        hidden = " ".join(cards[:face_down])
        return " ".join([f"({hidden})", *cards[face_down:]])
    return " ".join(cards) or '""'


def _check_key(key: str, name: str, written_keys: set[str]) -> None:
    """Refuse a free key, whose normalised spelling is `name`, if the reader would refuse it."""
    if name in KEYS or name in written_keys:
        raise bad_file(_("the key {key} is taken", key=quoted(key)))
    try:
        check_free_key(name, written_keys)
    except ScorpionError:
        message = _("the free key {key} would be taken for a mistake", key=quoted(key))
        raise bad_file(message, _("give it another name")) from None


def _free_key_text(key: str, value: str) -> str:
    start = f"{key if _may_be_bare(key) else in_quotes(key)}: "
    if isinstance(value, Nested):
        return start + nested_text(value, size(start))
    return start + scalar_text(value, size(start))


def _may_be_bare(key: str) -> bool:
    """Whether a key reads back the same without quotes, here and in any reader of YAML."""
    read_back = read_key_line(f"{key}: x")
    if read_back is None or read_back.key != key:
        return False
    # A key that ends in `scorpion` or `Scorpion` could be taken for the start of another file.
    return key.isprintable() and "corpion" not in key and not needs_quotes(key)


def _comment_lines(comments: Iterable[Comment]) -> list[str]:
    lines = []
    for comment in comments:
        # A line end in a comment would turn the rest of it into moves.
        for text in _LINE_END.split(comment.text):
            line = _NOT_TEXT.sub("\ufffd", f"#{text}".rstrip())
            lines.append(_LIKE_A_FILE_START.sub(" ", line))
    return lines


def _with_comments(text: str, comments: list[Comment]) -> list[str]:
    """The text under its comments. The last inline one goes beside the first line, if it can."""
    inline = [comment for comment in comments if comment.inline]
    first, line_end, rest = text.partition("\n")
    # Beside the first line of a folded value, a comment would become part of that value.
    is_folded = line_end and not first.endswith(("|", "|-", "rows:"))
    if not inline or is_folded:
        return [*_comment_lines(comments), text]
    others = [comment for comment in comments if comment is not inline[-1]]
    *above, beside = _comment_lines([*others, inline[-1]])
    if size(f"{first}  {beside}") > MAX_LINE_BYTES:
        return [*above, beside, text]
    return [*above, f"{first}  {beside}{line_end}{rest}"]


def _joined(lines: list[str]) -> str:
    """Join the lines. Raise `ScorpionError` if one is too long to be read back."""
    text = "".join(f"{line}\n" for line in lines)
    if len(text) > SHORT_LINE_CHARS and max(map(size, text.split("\n"))) > MAX_LINE_BYTES:
        raise long_line()
    return text
