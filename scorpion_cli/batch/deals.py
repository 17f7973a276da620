"""A deal as it is sent to a worker."""

from typing import NamedTuple, Self

from notation import Record, StockRule, Variant, deal
from notation.deals import Seed
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.engine.position import Position, settled, start_of
from scorpion_cli.solver.solution import Verdict, decide, decide_deal


class Deal(NamedTuple):
    seed: Seed | None
    variant: Variant
    stock_rule: StockRule
    line: str | None = None  # the position, if it is from a file
    file: str | None = None
    game: int | None = None

    @classmethod
    def of(cls, record: Record) -> tuple[int, Self]:
        """Where a game starts, after a digest that the games of one deal share."""
        start, origin = Game.from_record(record).start, record.origin
        require_known_cards(start)
        names = start.variant, start.stock_rule
        return hash(start_of(start)), cls(record.seed, *names, start.line, origin.file, origin.game)

    @property
    def place(self) -> dict[str, object]:
        return {"file": self.file, "game": self.game} if self.file else {}

    def position(self) -> Position:
        if self.seed is None:
            return Position.from_line(self.line or "")
        return settled(deal(self.seed, self.variant), self.variant, self.stock_rule)

    def decide(self, max_nodes: int) -> tuple[Verdict, int]:
        if self.seed is None:
            return decide(self.position(), max_nodes)
        return decide_deal(self.seed, self.variant, self.stock_rule, max_nodes)
