"""Verdicts for many deals, their totals, and a file of rows that a later run can go on from."""

import csv
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from notation.errors import bad_call
from notation.language import _
from notation.syntax.escapes import csv_line
from scorpion_cli.advice.dealing import Level, ease
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.intervals import interval
from scorpion_cli.solver.solution import Verdict
from scorpion_cli.storage.files import encoded

Row = dict[str, Any]
_MAX_ROW_BYTES = 1 << 16


class Survey(NamedTuple):
    max_nodes: int
    grade: bool = False

    def rows(self, deals: list[Deal]) -> list[Row]:
        return [self.row(deal, *deal.decide(self.max_nodes)) for deal in deals]

    def row(self, deal: Deal, verdict: str, nodes: int, known_ease: float | None = None) -> Row:
        row: Row = {
            "seed": None if deal.seed is None else str(deal.seed),
            "verdict": str(verdict),
            "nodes": nodes,
            "variant": str(deal.variant),
            "stock_rule": str(deal.stock_rule),
            **deal.place,
            **({"line": deal.line} if deal.line else {}),
        }
        if self.grade and verdict == Verdict.WINNABLE:
            share = ease(deal.position()) if known_ease is None else known_ease
            return row | {"ease": share, "level": str(Level.of(share))}
        return row | {"ease": None, "level": None} if self.grade else row

    def kept_row(self, deal: Deal, fields: Row) -> Row:
        """The row that this survey would give, if these values from a file are its findings."""
        verdict, nodes = Verdict(fields["verdict"]), int(fields["nodes"])
        if nodes > self.max_nodes or (verdict is Verdict.UNKNOWN and nodes < self.max_nodes):
            raise ValueError(nodes)
        return self.row(deal, verdict, nodes, float(fields.get("ease") or 0))


class Totals:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.levels: Counter[str] = Counter()

    def add(self, row: Row) -> None:
        self.verdicts[row["verdict"]] += 1
        if level := row.get("level"):
            self.levels[level] += 1

    def summary(self) -> Row:
        deals = self.verdicts.total()
        low, high = interval(self.verdicts[Verdict.WINNABLE], self.verdicts[Verdict.UNKNOWN], deals)
        counts = {str(verdict): self.verdicts[verdict] for verdict in Verdict}
        return {"deals": deals, **counts, "low": low, "high": high}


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
