"""A deal as it is sent to a worker."""

from typing import NamedTuple, Self

from notation import Record, StockRule, Variant, deal
from notation.deals import Seed
from scorpion_cli.engine.position import Position, settled
from scorpion_cli.solver.solution import Verdict, decide, decide_deal


class Deal(NamedTuple):
    """A deal by its number, or a position from a file. Either is cheap to pickle."""

    seed: Seed | None
    variant: Variant
    stock_rule: StockRule
    line: str | None = None
    """This is the position on one line. Like the next two fields, it is set only for a file."""
    file: str | None = None
    game: int | None = None
    """This is the game's number in its file."""

    @classmethod
    def of(cls, record: Record, start: Position) -> Self:
        """Make the deal of a record whose game starts from this position."""
        origin = record.origin
        return cls(
            record.seed, start.variant, start.stock_rule, start.line, origin.file, origin.game
        )

    @property
    def origin_keys(self) -> dict[str, object]:
        """The keys `file` and `game` for a row of JSON, or none if the deal is not from a file."""
        return {"file": self.file, "game": self.game} if self.file else {}

    def position(self) -> Position:
        if self.seed is None:
            return Position.from_line(self.line or "")
        return settled(deal(self.seed, self.variant), self.variant, self.stock_rule)

    def decide(self, max_nodes: int) -> tuple[Verdict, int]:
        """Say whether the deal can be won, and how many positions the solver searched."""
        if self.seed is None:
            return decide(self.position(), max_nodes)
        return decide_deal(self.seed, self.variant, self.stock_rule, max_nodes)
