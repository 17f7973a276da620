"""Rows of text in aligned columns.

Rich's own `Table` holds every row and takes a millisecond for each, which a list of 100,000 games
cannot afford. So only its measures of a text are used.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, islice

from rich.cells import cell_len, set_cell_size

MEASURED_ROWS = 200  # the widths are taken from so many, before the first is printed
_MIN_COLUMN_WIDTH = 6
_GAP = "  "


def table_lines(
    rows: Iterable[Sequence[str]],
    numbers: Container[int],
    window: int | None = None,
    widths: list[int] | None = None,
) -> Iterator[str]:
    """The columns at the indexes `numbers` are set to the right. A row of one cell stands alone.

    To fit a `window`, the widest columns are cut: the first at its start, since it holds paths.
    With `widths` nothing is measured, and each line comes as soon as its row.
    """
    rest = iter(rows)
    first = list(islice(rest, 0 if widths else MEASURED_ROWS))
    columns = zip(*(row for row in first if len(row) > 1), strict=True)
    widths = widths or [max(map(cell_len, column)) for column in columns]
    if len(first) == MEASURED_ROWS:  # later numbers may be longer
        widths = [size + 2 * (index in numbers) for index, size in enumerate(widths)]
    while window and len(widths) > 1 and sum(widths) + len(_GAP) * (len(widths) - 1) > window:
        if max(widths) <= _MIN_COLUMN_WIDTH:
            widths.pop()
        else:
            widths[widths.index(max(widths))] -= 1
    for row in chain(first, rest):
        cells = []
        for index, (text, size) in enumerate(zip(row, widths, strict=False)):
            if window and cell_len(text) > size:
                order = 1 if index else -1
                text = (set_cell_size(text[::order], size - 1) + "…")[::order]
            padding = " " * (size - cell_len(text))
            cells.append(padding + text if index in numbers else text + padding)
        yield _GAP.join(cells).rstrip()
