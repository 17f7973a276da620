"""Rows of text in aligned columns.

Rich's own `Table` holds every row and takes a millisecond for each, which a list of 100,000 games
cannot afford. So Rich is used only to measure and cut text.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice

from rich.cells import cell_len, set_cell_size

# The widths are taken from this many rows, before the first is printed.
MEASURED_ROWS = 200
# A column of numbers gets this much more width, since later rows may have longer numbers.
_SPARE_DIGITS = 2
_MIN_COLUMN_WIDTH = 6
_GAP = "  "


def table_lines(
    rows: Iterable[Sequence[str]],
    numbers: Container[int],
    max_width: int | None = None,
    widths: list[int] | None = None,
) -> Iterator[str]:
    """Yield a line for each row. A row of one cell stands alone, and is not measured.

    The columns at the indexes `numbers` are aligned right. To fit `max_width`, the widest columns
    are cut. With `widths` nothing is measured, and each line comes as soon as its row.
    """
    if not widths:
        later_rows = iter(rows)
        first_rows = list(islice(later_rows, MEASURED_ROWS))
        widths = _measured(first_rows, numbers)
        rows = chain(first_rows, later_rows)
    if max_width:
        widths = _fitted(widths, max_width)
    for row in rows:
        cells = []
        for index, (text, width) in enumerate(zip(row, widths, strict=False)):
            if max_width and cell_len(text) > width:
                # The first column holds paths, whose ends tell them apart.
                text = _cut_at_start(text, width) if index == 0 else _cut_at_end(text, width)
            padding = " " * (width - cell_len(text))
            cells.append(padding + text if index in numbers else text + padding)
        yield _GAP.join(cells).rstrip()


def _measured(rows: list[Sequence[str]], numbers: Container[int]) -> list[int]:
    may_be_more_rows = len(rows) == MEASURED_ROWS
    columns = zip(*(row for row in rows if len(row) > 1), strict=True)
    widths = []
    for index, column in enumerate(columns):
        width = max(map(cell_len, column))
        if may_be_more_rows and index in numbers:
            width += _SPARE_DIGITS
        widths.append(width)
    return widths


def _fitted(widths: list[int], max_width: int) -> list[int]:
    """Narrow the widest column until the row fits. Once all are narrow, drop the last ones."""
    widths = widths.copy()
    while len(widths) > 1 and sum(widths) + len(_GAP) * (len(widths) - 1) > max_width:
        widest = max(widths)
        if widest > _MIN_COLUMN_WIDTH:
            widths[widths.index(widest)] -= 1
        else:
            widths.pop()
    return widths


def _cut_at_end(text: str, width: int) -> str:
    return set_cell_size(text, width - 1) + "…"


def _cut_at_start(text: str, width: int) -> str:
    return _cut_at_end(text[::-1], width)[::-1]
