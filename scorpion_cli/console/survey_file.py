"""A survey's rows in a file of JSON lines or CSV, which a later run can go on from."""

import csv
import json
from collections.abc import Iterator

from notation.errors import ScorpionError
from notation.language import _
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.survey import Row, Survey
from scorpion_cli.render.game_list import csv_line
from scorpion_cli.storage.log_file import LogFile


class SurveyFile:
    def __init__(self, path: str, force: bool, resume: bool) -> None:
        self.is_csv = path.lower().endswith(".csv")
        self.log = LogFile(path, force, resume)
        self.keys: list[str] | None = None  # of a CSV file, once its heading is there

    def add(self, row: Row) -> None:
        if self.is_csv and self.keys is None:
            self.keys = list(row)
            self.log.add(csv_line(self.keys))
        self.log.add(self._line(row))

    def kept_rows(self, survey: Survey, deals: Iterator[Deal]) -> Iterator[Row]:
        """Takes a deal for each row there, and refuses a row that this survey would not write."""
        try:
            for line in self.log.whole_lines():
                if self.is_csv and self.keys is None:
                    self.keys = next(csv.reader([line]))
                    if (
                        self.keys[:3] != ["seed", "verdict", "nodes"]
                        or ("ease" in self.keys) != survey.grade
                    ):
                        raise ValueError(line)
                    continue
                fields = next(csv.DictReader([line], self.keys)) if self.keys else json.loads(line)
                row = survey.kept_row(next(deals), fields)
                if self._line(row) != line:
                    raise ValueError(line)
                yield row
            start = "" if self.keys else "seed,verdict" if self.is_csv else '{"seed": '
            if not start.startswith(self.log.torn_line[: len(start)]):
                raise ValueError(self.log.torn_line)
        except (ValueError, LookupError, TypeError, StopIteration, csv.Error, OSError):
            message = _("{file} is not from this survey", file=self.log.path)
            advice = _("give the same deals, rules and options as before, or name another file")
            raise ScorpionError("bad-call", message, advice) from None
        self.log.add("")

    def close(self) -> None:
        self.log.close()

    def _line(self, row: Row) -> str:
        return csv_line(row.values()) if self.is_csv else json.dumps(row) + "\n"
