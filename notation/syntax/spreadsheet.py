"""A line of CSV whose cells a spreadsheet shows as they are."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet would take a cell that starts like this for a formula. `-5` is safe.
_FORMULA = re.compile(r"\s*[=+@＝＋＠]|\s*[-－](?![0-9]+(\.[0-9]+)?$)|[\t\r]")
# A spreadsheet would change a very long number, one with a leading zero, or one such as `1e3`.
_CHANGED_NUMBER = re.compile(r"\s*-?(?:[0-9.]{16,}|0[0-9]+|[0-9.]+[eE][-+]?[0-9]+)\s*")


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_safe_cell, values))
    return line.getvalue().removesuffix("\r\n") + "\n"


def _safe_cell(value: object) -> str:
    """The value as text, after an apostrophe if a spreadsheet would evaluate or change it."""
    text = "" if value is None else str(value)
    if _FORMULA.match(text) or _CHANGED_NUMBER.fullmatch(text):
        return f"'{text}"
    return text
