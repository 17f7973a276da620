"""What has happened in a session. Listeners hear each event before the game changes again.

The coach is a session for a game with real cards, and a drill is a session of exercises. A chain is
a shortest line of moves that turns up a card in a given column.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from notation import Card, Move
from scorpion_cli.engine.game import Game

if TYPE_CHECKING:
    from scorpion_cli.advice.findings import Review
    from scorpion_cli.advice.hints import Hint
    from scorpion_cli.advice.judging import Judgement
    from scorpion_cli.advice.tracing import DeadTrace, Trace
    from scorpion_cli.engine.position import Position
    from scorpion_cli.play.exercises import Exercise
    from scorpion_cli.solver.chains import Chain
    from scorpion_cli.solver.solution import Solution


@dataclass
class Event:
    game: Game
    number: int
    """The number of the game in this session, or in its file."""


@dataclass
class Opened(Event):
    previous: Game | None = None
    """The game that has been left for this one."""
    is_sure_win: bool = False
    """Whether the deal was picked because it can be won."""
    is_resumed: bool = False
    """Whether an unfinished saved game goes on."""
    correction: tuple[Card, Card] | None = None
    """The cards of a `fix` after which the previous game's moves were not legal."""
    is_daily: bool = False
    """Whether the deal is today's daily one."""


class TryBegun(Event):
    """A try, which is one attempt at a deal, begins. Its first move or advice comes next."""


class Changed(Event):
    """The game's record is no longer what it was."""


@dataclass
class Moved(Changed):
    is_redo: bool = False
    has_more: bool = False
    """Whether the same command makes a further move."""


class Marked(Changed):
    """The last move has got a mark, such as `!` or `?`."""


@dataclass
class Commented(Changed):
    text: str


@dataclass
class Undone(Changed):
    count: int


@dataclass
class Restarted(Changed):
    """Every move has been undone."""

    is_further_try: bool
    """Whether this begins another attempt. It does not if there was nothing to undo."""


@dataclass
class CardWanted(Event):
    """A move waits until the coach is told which card it turns up."""

    column: int


class QuestionDropped(Event):
    """The move that waited for a card has been taken back."""


@dataclass
class Corrected(Changed):
    """The card that was entered as `old` is really `new`."""

    old: Card
    new: Card


@dataclass
class Resigned(Changed):
    is_asked: bool
    """Whether the player typed `resign`. Leaving a game that is proved lost also resigns it."""


@dataclass
class Graded(Event):
    """A move of an exercise has been judged. The game stands before that move."""

    grade: Judgement
    is_done: bool
    """Whether the move ends the exercise. If it does not, it is made next."""
    chains: list[Chain]
    """The chains that there were before the move."""
    is_a_step: bool
    """Whether the move shortens a chain that the exercise asks for."""
    old_slip: Judgement | None
    """After a right answer, the poor move that the player once made at the exercise's start."""


@dataclass
class Answered(Event):
    """An exercise has had its first outcome, which is the one that counts."""

    exercise: Exercise
    is_right: bool
    slip: Move | None
    """The move by which the exercise was missed, if that was its very first move."""


@dataclass
class LinkGiven(Event):
    """The player of a drill has asked for a hint."""

    advice: Hint
    count: int
    """How many hints have been asked for since the last move. Each shows one more step."""


@dataclass
class AnswerShown(Event):
    """The player of a drill has skipped an exercise."""

    advice: Hint


@dataclass
class Explained(Event):
    """The player of a drill wants to know how much of the chance to win each move keeps."""

    view: Position
    judged: list[Judgement]


class Advised(Event):
    """The player has been given help, which the game's record counts as a hint."""


@dataclass
class Hinted(Advised):
    advice: Hint


@dataclass
class Traced(Advised):
    """The player has asked for the chains."""

    traces: list[Trace | DeadTrace]


@dataclass
class Solved(Advised):
    solution: Solution


@dataclass
class Reviewed(Advised):
    found: Review


class HeldBack(Advised):
    """The tutor has warned of a bad move, instead of making it."""


class HelpedThroughout(Advised):
    """The game has opened under the coach, or with its hidden cards shown."""


Listener = Callable[[Event], None]
