"""A survey decides for each of many deals whether it can be won, and adds the verdicts up."""

from collections import Counter
from typing import Any, NamedTuple

from scorpion_cli.advice.levels import Level, ease
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.intervals import interval
from scorpion_cli.solver.solution import Verdict

Row = dict[str, Any]


class Survey(NamedTuple):
    """All that a worker must know to survey its share of the deals."""

    max_nodes: int
    """This is the most positions that the search of one deal may visit."""
    grade: bool = False
    """Whether a row has the deal's ease (how often careless play wins it) and difficulty level."""

    def rows(self, deals: list[Deal]) -> list[Row]:
        rows = []
        for deal in deals:
            verdict, nodes = deal.decide(self.max_nodes)
            rows.append(self.row(deal, verdict, nodes))
        return rows

    def row(self, deal: Deal, verdict: Verdict, nodes: int, known_ease: float | None = None) -> Row:
        """Make the row of a deal. An ease that is known already is not measured again."""
        row: Row = {
            "seed": None if deal.seed is None else str(deal.seed),
            "verdict": str(verdict),
            "nodes": nodes,
            "variant": str(deal.variant),
            "stock_rule": str(deal.stock_rule),
            **deal.origin_keys,
        }
        if deal.line:
            row["line"] = deal.line
        if not self.grade:
            return row
        if verdict is not Verdict.WINNABLE:
            return row | {"ease": None, "level": None}
        share = ease(deal.position()) if known_ease is None else known_ease
        return row | {"ease": share, "level": str(Level.of(share))}


class Totals:
    """How many of a survey's deals have each verdict, and each level of difficulty."""

    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.levels: Counter[str] = Counter()

    def add(self, row: Row) -> None:
        self.verdicts[row["verdict"]] += 1
        if row.get("level"):
            self.levels[row["level"]] += 1

    def summary(self) -> Row:
        deals = self.verdicts.total()
        share = interval(self.verdicts[Verdict.WINNABLE], self.verdicts[Verdict.UNKNOWN], deals)
        counts = {str(verdict): self.verdicts[verdict] for verdict in Verdict}
        return {"deals": deals, **counts, "low": share.low, "high": share.high}
