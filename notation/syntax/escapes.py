"""Users' text, made safe for a terminal or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_JOINERS = "\u200c\u200d"  # invisible too, but part of emoji and of some scripts
_FORMULA = re.compile(r"\s*[=+@＝＋＠]|\s*[-－](?![0-9]+(\.[0-9]+)?$)|[\t\r]")
_ROUNDED = re.compile(r"\s*-?(?:[0-9.]{16,}|0[0-9]+|[0-9.]+[eE][-+]?[0-9]+)\s*")


def visible(text: str) -> str:
    """Control characters spelled out, so that a terminal shows them instead of obeying them."""
    return text if text.isprintable() else "".join(map(_visible_char, text))


def _visible_char(char: str) -> str:
    if char.isprintable() or char in _JOINERS:
        return char
    if char == "\t" or unicodedata.category(char) == "Zs":
        return " "
    return char.encode("unicode_escape").decode()


def visible_lines(text: str) -> str:
    return "\n".join(map(visible, text.split("\n")))


def csv_line(values: Iterable[object]) -> str:
    """A cell that a spreadsheet would run or round gets an apostrophe."""
    texts = ("" if value is None else str(value) for value in values)
    cells = (f"'{t}" if _FORMULA.match(t) or _ROUNDED.fullmatch(t) else t for t in texts)
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
