"""A survey's rows in a file of JSON lines or CSV, which a later run can go on from."""

import csv
import json
from collections.abc import Iterator

from notation.errors import bad_call
from notation.language import _
from notation.syntax.csv_line import csv_line
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.survey import Row, Survey
from scorpion_cli.storage.files import encoded

_MAX_ROW_BYTES = 1 << 16


class RowWriter:
    """Gives the text of one row after another."""

    def __init__(self, is_csv: bool) -> None:
        self.is_csv = is_csv
        self.keys: list[str] | None = None  # of the rows, once the first has shown them

    def text(self, row: Row) -> str:
        heading = csv_line(row) if self.is_csv and self.keys is None else ""
        self.keys = self.keys or list(row)
        if "line" not in self.keys:  # a file begun by version 1.1 goes on in its own columns
            row = {key: value for key, value in row.items() if key != "line"}
        return heading + (csv_line(row.values()) if self.is_csv else json.dumps(row) + "\n")


def kept_rows(
    path: str, writer: RowWriter, survey: Survey, deals: Iterator[Deal]
) -> Iterator[tuple[Row | None, int]]:
    """Each whole row of the file and its size, with None for the headings. Each takes a deal.

    A row that this survey would not write is refused. A last one that was cut short is left out.
    """
    is_csv = writer.is_csv
    try:
        with open(path, "rb") as file:
            data = b""
            while line := file.readline(_MAX_ROW_BYTES):
                data += line
                is_in_quotes = is_csv and data.count(b'"') % 2  # a cell may hold a line end
                if (data.endswith(b"\n") and not is_in_quotes) or len(data) >= _MAX_ROW_BYTES:
                    yield _checked_row(data, writer, survey, deals), len(data)
                    data = b""
        start = b'{"seed": ' if not is_csv else b"" if writer.keys else b"seed,verdict"
        if not start.startswith(data[: len(start)]):
            raise ValueError(data)
    except (ValueError, LookupError, TypeError, StopIteration, csv.Error, OSError):
        message = _("{file} is not from this survey", file=path)
        advice = _("give the same deals, rules and options as before, or name another file")
        raise bad_call(message, advice) from None


def _checked_row(
    data: bytes, writer: RowWriter, survey: Survey, deals: Iterator[Deal]
) -> Row | None:
    text = data.decode()
    if writer.is_csv and writer.keys is None:
        keys = writer.keys = next(csv.reader([text]))
        if keys[:3] != ["seed", "verdict", "nodes"] or ("ease" in keys) != survey.grade:
            raise ValueError(text)
        return None
    fields = next(csv.DictReader([text], writer.keys)) if writer.is_csv else json.loads(text)
    writer.keys = writer.keys or list(fields)
    row = survey.kept_row(next(deals), fields)
    if encoded(writer.text(row)) != data:
        raise ValueError(text)
    return row
