"""A list of games as a table, as CSV, and as a page."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import chain, islice
from string import Template
from typing import Any

from notation.language import _, language_code
from notation.syntax.escapes import visible, width
from notation.syntax.spelling import as_name
from notation.variants import Variant
from scorpion_cli.render.manual import asset
from scorpion_cli.render.text import result_name

Row = dict[str, Any]  # as `games --json` prints it
_MEASURED = 200  # the rows that a table's widths are taken from, before the first is printed
_NUMERIC = ("game", "seed", "moves_made", "score")
_NARROWEST = 6
_FORMULA = re.compile(r"\s*[=+@＝＋＠]|\s*[-－](?![0-9]+(\.[0-9]+)?$)|[\t\r]")
_ROUNDED = re.compile(r"\s*-?(?:[0-9.]{16,}|0[0-9]+|[0-9.]+[eE][-+]?[0-9]+)\s*")


def _labels() -> dict[str, str]:
    return {
        "file": _("file"),
        "game": _("game"),
        "seed": _("deal"),
        "variant": _("variant"),
        "stock_rule": _("stock"),
        "status": _("result"),
        "moves_made": _("moves"),
        "score": _("score"),
        "date": _("date"),
        "player": _("player"),
    }


def _cell(row: Row, key: str) -> str:
    if key in row and key != "header":
        return (
            result_name(row[key]) if key == "status" else "" if row[key] is None else str(row[key])
        )
    texts = (text for name, text in row["header"].items() if as_name(name) == as_name(key))
    return visible(" ".join(next(texts, "").split()))


def _shown_keys(rows: list[Row], asked: Iterable[str]) -> list[str]:
    """The usual ones that say something, and any that the games were picked or sorted by."""
    keys = [key for key in _labels() if any(_cell(row, key) for row in rows)]
    if all(row["game"] == 1 for row in rows):
        keys.remove("game")
    if all(row["stock_rule"] == Variant.read(row["variant"]).rules.stock_rule for row in rows):
        keys.remove("stock_rule")
    return list(dict.fromkeys([*keys, *(name.replace("-", "_") for name in asked)]))


def table(rows: Iterator[Row], asked: Iterable[str], window: int | None) -> Iterator[str]:
    """Where the `window` has a width, the widest cells are cut to fit it."""
    first = list(islice(rows, _MEASURED))
    if not first:
        return
    keys = _shown_keys(first, asked)
    heading = [visible(_labels().get(key, key)) for key in keys]
    cells = [heading, *([visible(_cell(row, key)) for key in keys] for row in first)]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    if len(first) == _MEASURED:  # later numbers are longer
        widths = [size + 2 * (key in _NUMERIC) for key, size in zip(keys, widths, strict=True)]
    while window and len(widths) > 1 and sum(widths) + 2 * len(widths) - 2 > window:
        if max(widths) <= _NARROWEST:
            widths.pop()
        else:
            widths[widths.index(max(widths))] -= 1
    for line in chain(cells, ([visible(_cell(row, key)) for key in keys] for row in rows)):
        parts = []
        for key, text, size in zip(keys, line, widths, strict=False):
            text = _cut(text, size, from_start=key == "file") if window else text
            padding = " " * (size - width(text))
            parts.append(padding + text if key in _NUMERIC else text + padding)
        yield "  ".join(parts).rstrip() + "\n"


def _cut(text: str, size: int, from_start: bool) -> str:
    if width(text) <= size:
        return text
    text = text[-size:] if from_start else text[:size]
    while width(text) >= size:
        text = text[1:] if from_start else text[:-1]
    return f"…{text}" if from_start else f"{text}…"


def csv_lines(
    rows: Iterable[Row], own_keys: Sequence[str], free_keys: dict[str, str]
) -> Iterator[str]:
    """`free_keys` has the spelling of each free key, by its name."""
    taken = set(map(as_name, own_keys))
    yield csv_line([*own_keys, *(f"header.{k}" if n in taken else k for n, k in free_keys.items())])
    for row in rows:
        header = {as_name(key): text for key, text in row["header"].items()}
        yield csv_line([*(row[key] for key in own_keys), *map(header.get, free_keys)])


def csv_line(values: Iterable[object]) -> str:
    """A cell that a spreadsheet would run or round gets an apostrophe, and so stays text."""
    texts = ("" if value is None else str(value) for value in values)
    line = io.StringIO()
    csv.writer(line).writerow(
        f"'{t}" if _FORMULA.match(t) or _ROUNDED.fullmatch(t) else t for t in texts
    )
    return line.getvalue().removesuffix("\r\n") + "\n"


def index_page(rows: Iterator[Row], asked: Iterable[str]) -> Iterator[str]:
    """Each row has the name of its `page`."""
    first = list(islice(rows, _MEASURED))
    keys = list(dict.fromkeys(["file", "game", *_shown_keys(first, asked)]))
    names = (escape(visible(_labels().get(key, key))) for key in keys)
    words = {
        "title": _("Scorpion games"),
        "filter": _("Filter"),
        "count": _("{shown} of {total}", shown="{shown}", total="{total}"),
    }
    top, bottom = asset("index.html").split("$rows")
    yield Template(top).substitute(
        {name: escape(text) for name, text in words.items()},
        lang=language_code(),
        heading="".join(
            f'<th><button type="button">{name}</button></th>' for name in ("#", *names)
        ),
    )
    for number, row in enumerate(chain(first, rows), 1):
        cells = "".join(f"<td>{escape(visible(_cell(row, key)))}</td>" for key in keys)
        yield f'<tr><td><a href="{row["page"]}">{number}</a></td>{cells}</tr>\n'
    yield bottom
