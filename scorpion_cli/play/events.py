"""What has happened in a session. Listeners hear each event before the game changes again."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from notation import Card, Comment
from scorpion_cli.engine.game import Game

if TYPE_CHECKING:
    from scorpion_cli.advice.hints import Hint
    from scorpion_cli.advice.judging import Judgement
    from scorpion_cli.advice.odds import Odds
    from scorpion_cli.advice.review import Review
    from scorpion_cli.solver.solution import Solution


@dataclass
class Event:
    game: Game
    number: int  # of the game in this session, or in its file


@dataclass
class Opened(Event):
    previous: Game | None = None  # the game that `new` has ended
    is_sure_win: bool = False  # whether the deal was picked because it can be won
    correction: tuple[Card, Card] | None = None  # of a `fix` that the moves before did not survive


class Changed(Event):
    """The game's record is no longer what it was."""


@dataclass
class Moved(Changed):
    is_redo: bool = False
    has_more: bool = False  # whether the same command makes a further move


class Marked(Changed):
    """The last move has got a mark."""


@dataclass
class Commented(Changed):
    comment: Comment


@dataclass
class Undone(Changed):
    count: int


class Restarted(Changed):
    """Every move has been undone."""


@dataclass
class CardWanted(Event):
    """A move waits until the coach is told which card it turns up."""

    column: int


class StartChanged(Changed):
    """The game's start or its header has changed, as when the coach learns or forgets cards."""


@dataclass
class Corrected(StartChanged):
    old: Card
    new: Card


@dataclass
class Resigned(StartChanged):
    is_asked: bool  # or else the game is being left while it is proved lost


@dataclass
class Graded(Event):
    """A drill has been given an answer."""

    grade: Judgement
    reason: str
    trap: Judgement | None  # beside a right answer, the slip that the position is about
    is_first: bool


@dataclass
class Explained(Event):
    """The player of a drill wants to know what each move keeps."""

    odds: Odds


class Advised(Event):
    """The player has been given help, which the game's record counts as a hint."""


@dataclass
class Hinted(Advised):
    advice: Hint


@dataclass
class Solved(Advised):
    solution: Solution


@dataclass
class Reviewed(Advised):
    found: Review


class HeldBack(Advised):
    """The tutor has spoken."""


@dataclass
class ShowAsked(Event):
    """The player wants to be shown the `moves`, the `board`, the `rules` or the `help`."""

    topic: str
    word: str = ""  # after `help`


@dataclass
class SaveAsked(Event):
    path: str


Listener = Callable[[Event], None]
