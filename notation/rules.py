"""The rules as one value. Every number of the game is read from here."""

from dataclasses import dataclass
from functools import cached_property

from notation.cards import PACK
from notation.language import _
from notation.syntax.spelling import Named


class StockRule(Named):
    """How the stock is played: dealt `when-stuck`, dealt `anytime`, or face up as a `reserve`.

    `StockRule.read` takes any spelling of a name, and raises `ScorpionError` for other text.
    """

    def __init__(self, name: str) -> None:
        self.waits = name == "when-stuck"  # dealt only when nothing else can be done
        self.is_reserve = name == "reserve"  # not dealt, but face up and played card by card

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a stock rule", text=text)

    WHEN_STUCK = "when-stuck"
    ANYTIME = "anytime"
    RESERVE = "reserve"


@dataclass(frozen=True)
class Rules:
    """The shape of the deal and what is allowed, as `Variant.rules` and `Record.rules` give it."""

    face_down: tuple[int, ...]  # for each column, how many of its cards are dealt face down
    rows: int  # how many cards each column is dealt
    kings_only: bool = True  # whether an empty column takes nothing but a king
    runs_stay: bool = False  # whether a finished run stays on the table
    stock_rule: StockRule = StockRule.WHEN_STUCK

    @cached_property
    def columns(self) -> int:
        return len(self.face_down)

    @cached_property
    def stock_size(self) -> int:
        return len(PACK) - self.columns * self.rows
