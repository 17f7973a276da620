"""A row of CSV whose cells stay text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"\s*[=+@＝＋＠]|\s*[-－](?![0-9]+(\.[0-9]+)?$)|[\t\r]")
_ROUNDED = re.compile(r"\s*-?(?:[0-9.]{16,}|0[0-9]+|[0-9.]+[eE][-+]?[0-9]+)\s*")


def csv_line(values: Iterable[object]) -> str:
    """A cell that a spreadsheet would run or round gets an apostrophe."""
    texts = ("" if value is None else str(value) for value in values)
    cells = (f"'{t}" if _FORMULA.match(t) or _ROUNDED.fullmatch(t) else t for t in texts)
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
