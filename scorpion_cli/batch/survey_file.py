"""A survey's rows in a file of JSON lines or CSV, which a later run can go on from."""

import csv
import json
from collections.abc import Iterator

from notation.errors import bad_call
from notation.language import _
from notation.syntax.csv_line import csv_line
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.survey import Row, Survey
from scorpion_cli.storage.log_file import LogFile
from scorpion_cli.storage.outputs import encoded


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
    log: LogFile, writer: RowWriter, survey: Survey, deals: Iterator[Deal]
) -> Iterator[Row]:
    """Takes a deal for each row in the file, and refuses a row that this survey would not write."""
    is_csv = writer.is_csv
    try:
        for data in log.whole_rows(is_csv):
            text = data.decode()
            if is_csv and writer.keys is None:
                keys = writer.keys = next(csv.reader([text]))
                if keys[:3] != ["seed", "verdict", "nodes"] or ("ease" in keys) != survey.grade:
                    raise ValueError(text)
                continue
            fields = next(csv.DictReader([text], writer.keys)) if is_csv else json.loads(text)
            writer.keys = writer.keys or list(fields)
            row = survey.kept_row(next(deals), fields)
            if encoded(writer.text(row)) != data:
                raise ValueError(text)
            yield row
        start = b'{"seed": ' if not is_csv else b"" if writer.keys else b"seed,verdict"
        if not start.startswith(log.torn_row[: len(start)]):
            raise ValueError(log.torn_row)
    except (ValueError, LookupError, TypeError, StopIteration, csv.Error, OSError):
        message = _("{file} is not from this survey", file=log.path)
        advice = _("give the same deals, rules and options as before, or name another file")
        raise bad_call(message, advice) from None
    log.add("")
