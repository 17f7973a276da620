"""The one writer: a Record in its written form."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from notation.errors import (
    FORMAT_VERSION,
    MAX_GAME_BYTES,
    MAX_LINE_BYTES,
    MAX_MOVES,
    ScorpionError,
    bad_file,
    long_game,
    long_line,
    many_moves,
    quoted,
    require_type,
    size,
)
from notation.language import _
from notation.layout import Layout, as_tuples, is_square
from notation.moves import Move
from notation.record import (
    TOP,
    Comment,
    Nested,
    Record,
    Variation,
    check_fields,
    check_line,
    count_moves,
)
from notation.syntax.keys import KEYS, check_free_key, near_keys, read_key_line
from notation.syntax.scalars import in_quotes, needs_quotes, nested_text, scalar_text
from notation.syntax.spelling import as_name
from notation.variants import Result, Rules

Entry = tuple[str, str]  # the name of a header key, and its text with its comments

_VARIATION_LINE_CHARS = 72  # a line of a variation is broken once it is this long
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_NO_TEXT = re.compile("[\0\ud800-\udfff]")
# At the end of a line these would be taken for the start of another file, joined on by `cat`.
_LIKE_A_FILE_START = re.compile(r"\ufeff(?=\s*[sS]corpion:)|(?<=[^\s#:])(?=[sS]corpion: ?[0-9]+$)")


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
        as_tuples(record.layout, rules)
    for key, value in record.header.items():
        require_type("header key", key, str)
        require_type(f"header[{key!r}]", value, str)
    check_line(record, rules.columns)
    return game_text(record)


def game_text(record: Record) -> str:
    """`format_game` without its checks, for a record that the reader or the engine made."""
    if count_moves(record) > MAX_MOVES:
        raise many_moves()
    comments = _comments_by_position(record)
    parts = [header_text(record)]
    if record.moves:
        parts.append("---\n")
    parts.append(step_text(None, comments[0]))
    for number, move in enumerate(record.moves, 1):
        mark, variations = record.marks.get(number - 1, ""), record.variations.get(number - 1, ())
        is_bare = not (mark or variations or number in comments)
        step = f"{move}\n" if is_bare else step_text(move, comments[number], mark, variations)
        parts.append(step)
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


def step_text(
    move: Move | None, comments: list[Comment], mark: str = "", variations: Iterable[Variation] = ()
) -> str:
    """The lines of a move, its variations, and the comments on the position that it leads to."""
    if move is None:
        return _lines(_comment_lines(comments))
    beside = [comment for comment in comments if comment.inline]
    below = [comment for comment in comments if not comment.inline]
    others = [line for variation in variations for line in variation_lines(variation)]
    return _lines([*_with_comments(f"{move}{mark}", beside), *others, *_comment_lines(below)])


def variation_lines(variation: Variation) -> list[str]:
    """A variation in parentheses, several moves to a line. Each comment ends a line."""
    lines = [""]
    for word in _words(variation):
        last = lines[-1]
        if word.startswith("#"):
            lines[-1:] = [last, word, ""] if last else [word, ""]
        elif word.startswith(" "):
            is_short = size(last + word) <= MAX_LINE_BYTES
            lines[-1:] = [last + word, ""] if is_short else [last, word.lstrip(), ""]
        elif not last or last.endswith("(") or word == ")":
            lines[-1] += word
        elif len(last) < _VARIATION_LINE_CHARS:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    lines = [line for line in lines if line]
    start = next(index for index, line in enumerate(lines) if line.startswith("(")) + 1
    rest = [f" {line}" if size(line) < MAX_LINE_BYTES else line for line in lines[start:]]
    return lines[:start] + rest


def _words(line: Variation) -> Iterator[str]:
    """The pieces of a variation. An inline comment starts with a space, any other with `#`."""
    comments = _comments_by_position(line)
    yield from (*_comment_lines(comments[TOP]), "(", *_comment_lines(comments[0]))
    for index, move in enumerate(line.moves):
        beside = _comment_lines(c for c in comments[index + 1] if c.inline)
        yield f"{move}{line.marks.get(index, '')}"
        yield from (f"  {beside[0]}", *beside[1:]) if beside else ()
        for variation in line.variations.get(index, ()):
            yield from _words(variation)
        yield from _comment_lines(c for c in comments[index + 1] if not c.inline)
    yield ")"


def header_text(record: Record) -> str:
    comments: dict[str | int, list[Comment]] = defaultdict(list)
    for comment in _comments_by_position(record)[TOP]:
        comments[comment.anchor].append(comment)
    keys = [_with_comments(text, comments.pop(name, [])) for name, text in _keys(record)]
    unanchored = [*comments.pop(TOP, []), *chain(*comments.values())]
    return _lines([*_comment_lines(unanchored), *chain(*keys)])


def _comments_by_position(line: Record | Variation) -> dict[str | int, list[Comment]]:
    """Comments by the count of moves made. Those of a key or of a missing move are under `TOP`."""
    comments: dict[str | int, list[Comment]] = defaultdict(list)
    for comment in line.comments:
        is_above = isinstance(comment.anchor, str) or not 0 <= comment.anchor <= len(line.moves)
        comments[TOP if is_above else min(comment.position, len(line.moves))].append(comment)
    return comments


def _keys(record: Record) -> list[Entry]:
    version = FORMAT_VERSION
    values = {"scorpion": version, "variant": record.variant, "stock-rule": record.stock_rule}
    entries = [(key, f"{key}: {value}") for key, value in values.items()]
    if record.seed is not None:
        seed = str(record.seed)
        entries.append(("seed", f"seed: {scalar_text(seed) if seed.isdigit() else seed}"))
    if record.seed is None or record.spelled_out:
        entries += _layout(record.layout, record.rules, record.header)
    result = [("result", f"result: {record.result}")] if record.result else []
    taken = {text.split(":")[0] for name, text in entries + result}
    free: list[Entry] = []
    for key, value in record.header.items():
        name = as_name(key)
        if name in KEYS or name in taken:
            raise bad_file(_("the key {key} is taken", key=quoted(key)))
        try:
            check_free_key(name, taken)
        except ScorpionError:
            message = _("the free key {key} would be taken for a mistake", key=quoted(key))
            raise bad_file(message, _("give it another name")) from None
        taken.add(name)
        (entries if name == "date" else free).append((name, _free_entry(key, value)))
    return entries + result + free


def _layout(layout: Layout, rules: Rules, free_keys: Iterable[str]) -> Iterator[Entry]:
    # A free key such as `row` is refused as a typo, unless the header has `rows` too.
    needs_rows = any("rows" in near_keys(as_name(key)) for key in free_keys)
    if needs_rows and is_square(layout.columns, rules) and layout.face_down == rules.face_down:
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
    head = f"{key if is_plain and not needs_quotes(key) else in_quotes(key)}: "
    write = nested_text if isinstance(value, Nested) else scalar_text
    return head + write(value, size(head))


def _comment_lines(comments: Iterable[Comment]) -> list[str]:
    # A line end in a comment would turn the rest of it into moves.
    lines = (f"#{line}".rstrip() for comment in comments for line in _LINE_END.split(comment.text))
    return [_LIKE_A_FILE_START.sub(" ", _NO_TEXT.sub("\ufffd", line)) for line in lines]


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
    """The lines joined, unless one is too long for the reader."""
    text = "".join(f"{line}\n" for line in lines)
    could_be_long = len(text) > MAX_LINE_BYTES // 4  # a character takes up to four bytes
    if could_be_long and max(map(size, text.split("\n"))) > MAX_LINE_BYTES:
        raise long_line()
    return text
