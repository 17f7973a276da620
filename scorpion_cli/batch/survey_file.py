"""A survey's file, which has a row for each deal, and from which a later run can go on.

A resumed run must check that the file is from the same survey, without solving its deals again. So
it rebuilds each row from its own next deal and the row's verdict, and requires the same bytes. Thus
a file of deals 1 to 9 is refused by a survey of deals 2 to 9, and by one under other rules.
"""

import csv
import json
from collections.abc import Iterator
from typing import BinaryIO

from notation.exceptions import bad_call
from notation.language import _
from notation.syntax.spreadsheet import csv_line
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.survey import Row, Survey, Totals
from scorpion_cli.solver.solution import Verdict
from scorpion_cli.storage.files import encoded

_MAX_ROW_BYTES = 1 << 16


class RowWriter:
    """A formatter of one row after another, as CSV or as lines of JSON."""

    def __init__(self, is_csv: bool) -> None:
        self.is_csv = is_csv
        # The first row, or the headings of a file that is resumed, set the keys.
        self.keys: list[str] | None = None

    def text(self, row: Row) -> str:
        headings = csv_line(row) if self.is_csv and self.keys is None else ""
        self.keys = self.keys or list(row)
        if "line" not in self.keys:
            # A file that version 1.1 began has no such column, and goes on without it.
            row = {key: value for key, value in row.items() if key != "line"}
        if self.is_csv:
            return headings + csv_line(row.values())
        return json.dumps(row) + "\n"


def resume_from(
    path: str, writer: RowWriter, survey: Survey, deals: Iterator[Deal], totals: Totals
) -> int:
    """Add the file's rows to the totals, and skip a deal for each. Give how many bytes to keep.

    A row that this survey would not write is refused. A last row that was cut short is left out.
    """
    size = 0
    try:
        with open(path, "rb") as file:
            for data in _whole_rows(file, writer):
                if writer.is_csv and writer.keys is None:
                    writer.keys = _read_headings(data, survey)
                else:
                    totals.add(_read_row(data, writer, survey, next(deals)))
                size += len(data)
    except (ValueError, LookupError, TypeError, StopIteration, csv.Error, OSError):
        message = _("{file} is not from this survey", file=path)
        advice = _("give the same deals, rules and options as before, or name another file")
        raise bad_call(message, advice) from None
    return size


def _whole_rows(file: BinaryIO, writer: RowWriter) -> Iterator[bytes]:
    """Give the bytes of each row. An unfinished last row is dropped, if it starts like a row."""
    data = b""
    while line := file.readline(_MAX_ROW_BYTES):
        data += line
        # A cell of CSV may hold a line end between its quotes.
        is_in_quotes = writer.is_csv and data.count(b'"') % 2 == 1
        if (data.endswith(b"\n") and not is_in_quotes) or len(data) >= _MAX_ROW_BYTES:
            yield data
            data = b""
    start = _start_of_next_row(writer)
    if not (data.startswith(start) or start.startswith(data)):
        raise ValueError(data)


def _start_of_next_row(writer: RowWriter) -> bytes:
    if not writer.is_csv:
        return b'{"seed": '
    return b"" if writer.keys else b"seed,verdict"


def _read_headings(data: bytes, survey: Survey) -> list[str]:
    keys = next(csv.reader([data.decode()]))
    if keys[:3] != ["seed", "verdict", "nodes"] or ("ease" in keys) != survey.grade:
        raise ValueError(data)
    return keys


def _read_row(data: bytes, writer: RowWriter, survey: Survey, deal: Deal) -> Row:
    text = data.decode()
    fields = next(csv.DictReader([text], writer.keys)) if writer.is_csv else json.loads(text)
    writer.keys = writer.keys or list(fields)
    verdict = Verdict(fields["verdict"])
    nodes = int(fields["nodes"])
    gave_up_sooner = verdict is Verdict.UNKNOWN and nodes < survey.max_nodes
    if gave_up_sooner or nodes > survey.max_nodes:
        raise ValueError(data)
    row = survey.row(deal, verdict, nodes, float(fields.get("ease") or 0))
    if encoded(writer.text(row)) != data:
        raise ValueError(data)
    return row
