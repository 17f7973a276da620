"""A list of games as a table and as CSV.

Each column is a key. An own key, such as `score`, is worked out from the game, so every game has
it. A free key, such as `player`, is a line of a game's header, and may have any name.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from notation.free_keys import by_name
from notation.syntax.names import as_name
from notation.syntax.spreadsheet import csv_line
from scorpion_cli.collection.keys import OWN_KEYS, Kind, Row, key_named
from scorpion_cli.render.aligned import MEASURED_ROWS, table_lines
from scorpion_cli.render.game_cells import cell_words, heading, keys_worth_showing


def table(rows: Iterator[Row], query_keys: Iterable[str], max_width: int | None) -> Iterator[str]:
    """Give the table's lines. The first rows decide its columns, so that the rest can stream.

    The `query_keys`, which the games were picked or sorted by, always get a column. `max_width` is
    the number of characters that a line must fit in, if there is a limit.
    """
    first_rows = list(islice(rows, MEASURED_ROWS))
    if not first_rows:
        return iter(())
    names = list(dict.fromkeys([*keys_worth_showing(first_rows), *query_keys]))
    # A key with no translated heading is shown by its name, with `_` for `-` as in the JSON output.
    headings = [heading(name.replace("-", "_")) for name in names]
    cells = ([cell_words(row, name) for name in names] for row in chain(first_rows, rows))
    numbers = {index for index, name in enumerate(names) if key_named(name).kind is Kind.NUMBER}
    lines = table_lines(chain([headings], cells), numbers, max_width)
    return (f"{line}\n" for line in lines)


def csv_lines(rows: Iterable[Row]) -> Iterator[str]:
    """Give the lines of the CSV, with a column for each own key and each free key.

    `rows` is read twice: the first line lists the free keys of all the games, even the last.
    """
    free_headings: dict[str, str] = {}
    for row in rows:
        for spelling in row["header"]:
            # `as_name` gives `My Note` and `my_note` one name, `my-note`, so they share a column.
            # Its heading is the spelling met first. A free key named like an own key, say `score`,
            # is headed `header.score`, so that the two columns can be told apart.
            name = as_name(spelling)
            free_headings.setdefault(name, f"header.{spelling}" if name in OWN_KEYS else spelling)
    yield csv_line([*OWN_KEYS.values(), *free_headings.values()])
    for row in rows:
        # This is the header with each key spelled as `as_name` spells it.
        header = by_name(row["header"])
        own_values = [row[field] for field in OWN_KEYS.values()]
        free_values = [header.get(name) for name in free_headings]
        yield csv_line(own_values + free_values)
