"""What has happened at the table. A listener hears each event while the game still stands so."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorpion_cli.engine.game import Game

if TYPE_CHECKING:
    from scorpion_cli.advice.hints import Hint
    from scorpion_cli.advice.odds import Odds
    from scorpion_cli.advice.review import Review
    from scorpion_cli.solver.solution import Solution


@dataclass
class Event:
    game: Game
    number: int  # of the game in this sitting, or in its file


@dataclass
class Opened(Event):
    previous: Game | None = None  # the game that `new` has ended
    is_sure_win: bool = False  # whether the deal was picked because it can be won


@dataclass
class Changed(Event):
    lines: str  # what the record gains, after the moves that still stand


@dataclass
class Moved(Changed):
    is_redo: bool = False


@dataclass
class Undone(Changed):
    count: int


class Restarted(Changed):
    pass


class Commented(Changed):
    pass


class Marked(Commented):
    """The last move has got a mark. The `lines` are all of that move's, in the place of its old."""


@dataclass
class Asking(Event):
    """A move waits until the coach is told which card it turns up."""

    column: int


class Learnt(Event):
    """The game's start names other cards than it did."""


class Advised(Event):
    pass


@dataclass
class Hinted(Advised):
    hint: Hint
    odds: Odds


@dataclass
class Solved(Advised):
    solution: Solution


@dataclass
class Analysed(Advised):
    found: Review


class Reviewed(Analysed):
    """Every move has been judged."""


@dataclass
class Asked(Event):
    """The player wants to be shown the `moves`, the `board`, the `rules` or the `help`."""

    topic: str


@dataclass
class SaveAsked(Event):
    path: str


Listener = Callable[[Event], None]
