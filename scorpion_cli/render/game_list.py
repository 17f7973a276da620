"""A list of games as a table and as CSV."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from notation.free_keys import by_name
from notation.syntax.names import as_name
from notation.syntax.spreadsheet import csv_line
from scorpion_cli.collection.keys import OWN_KEYS, Kind, Row, key_named
from scorpion_cli.render.aligned import MEASURED_ROWS, table_lines
from scorpion_cli.render.game_cells import cell_words, heading, keys_worth_showing


def table(rows: Iterator[Row], asked: Iterable[str], window: int | None) -> Iterator[str]:
    """Give the table's lines. The first rows decide its columns, so that the rest can stream.

    The keys in `asked`, which the games were picked or sorted by, always get a column.
    """
    first_rows = list(islice(rows, MEASURED_ROWS))
    if not first_rows:
        return iter(())
    names = list(dict.fromkeys([*keys_worth_showing(first_rows), *asked]))
    # A key with no heading of its own is headed in the style of JSON, as in `my_round`.
    headings = [heading(name.replace("-", "_")) for name in names]
    cells = ([cell_words(row, name) for name in names] for row in chain(first_rows, rows))
    numbers = {index for index, name in enumerate(names) if key_named(name).kind is Kind.NUMBER}
    lines = table_lines(chain([headings], cells), numbers, window)
    return (f"{line}\n" for line in lines)


def csv_lines(rows: Iterable[Row]) -> Iterator[str]:
    """The rows are gone through twice, since any game may bring a free key."""
    free_headings: dict[str, str] = {}
    for row in rows:
        for spelling in row["header"]:
            # A free key is headed as it is first spelled, unless an own key has its name.
            name = as_name(spelling)
            free_headings.setdefault(name, f"header.{spelling}" if name in OWN_KEYS else spelling)
    yield csv_line([*OWN_KEYS.values(), *free_headings.values()])
    for row in rows:
        header = by_name(row["header"])
        own_values = [row[field] for field in OWN_KEYS.values()]
        free_values = [header.get(name) for name in free_headings]
        yield csv_line(own_values + free_values)
