"""Scorpion's notation: cards, moves, deals, and the files that hold games.

The names in `__all__` are the public API. The modules behind them may change.
"""

from notation.cards import Card
from notation.deals import deal
from notation.exceptions import (
    AmbiguousMoveError,
    IllegalMoveError,
    ScorpionError,
    UnknownCardError,
    UnreadableMoveError,
    WrongTypeError,
)
from notation.layout import Layout
from notation.moves import Move
from notation.places import Place
from notation.reading.reader import parse_games, read_games
from notation.record import Comment, Record, Variation
from notation.result import Result
from notation.rules import Rules, StockRule
from notation.syntax.tokenizer import read_move
from notation.variants import Variant
from notation.writing.records import format_game

__all__ = [
    "AmbiguousMoveError",
    "Card",
    "Comment",
    "IllegalMoveError",
    "Layout",
    "Move",
    "Place",
    "Record",
    "Result",
    "Rules",
    "ScorpionError",
    "StockRule",
    "UnknownCardError",
    "UnreadableMoveError",
    "Variant",
    "Variation",
    "WrongTypeError",
    "deal",
    "format_game",
    "parse_games",
    "read_games",
    "read_move",
]
