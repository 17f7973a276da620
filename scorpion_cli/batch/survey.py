"""Verdicts for many deals, and the share that can be won."""

from collections import Counter
from typing import Any, NamedTuple

from scorpion_cli.advice.ease import Level, ease
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.intervals import interval
from scorpion_cli.solver.solution import Verdict

Row = dict[str, Any]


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
