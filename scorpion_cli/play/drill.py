"""A drill: one position after another, in which a bad move was made or is easy to make."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from notation import Move, Record, Result
from notation.errors import bad_command
from notation.language import _
from notation.moves import BAD_MARKS
from scorpion_cli.advice.judging import Judgement, judge, judge_every_move
from scorpion_cli.advice.lessons import SlipKind
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.wording import purpose
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.play import events
from scorpion_cli.play.actions import Play
from scorpion_cli.play.session import Mode, Session, only_a_move
from scorpion_cli.solver.explain import find_knot

_LEAST_GAP = 0.15
_MOST_DULL_DEALS = 200  # in a row with nothing to ask, which end the search


class Exercise(NamedTuple):
    """A position to ask, with a slip that was made in it or is easy to make, and its source."""

    view: Position
    slip: Move | None = None
    kind: SlipKind | None = None
    move_number: int = 0  # in the game that it is from, if any
    file: str = ""  # of that game, unless it is a saved one
    date: str = ""  # of a saved one
    missed_days_ago: int | None = None


class Drill(Session):
    """A session in which a move is graded, and not made. Its games hold no hidden card."""

    mode = Mode.DRILL

    def __init__(self, first: Exercise, later: Iterable[Exercise] = ()) -> None:
        super().__init__(Game.from_position(first.view.masked()))
        self.exercise, self._later = first, iter(later)
        self.answered = self.right = 0  # only the first answer to each position counts
        self.is_answered = False
        self._last_answered: Position | None = None

    def play(self, play: Play) -> None:
        self._grade(play.move)

    def mark(self, mark: str) -> None:
        raise only_a_move()

    def comment(self, text: str) -> None:
        """A drill keeps no record, so a comment is passed over."""

    def skip(self) -> None:
        self.ask_next()

    def explain(self) -> None:
        """Tell what each move keeps in the position that was answered last."""
        if self._last_answered is None:
            raise bad_command(_("why explains an answer, so give one first"))
        self._tell(events.Explained(self.game, self.number, judge_every_move(self._last_answered)))

    def ask_next(self) -> None:
        if exercise := next(self._later, None):
            self.exercise, self.is_answered = exercise, False
            self.game, self.number = Game.from_position(exercise.view.masked()), self.number + 1
            self._tell(events.Opened(self.game, self.number))
        else:
            self.is_over = True

    def _grade(self, typed: Move) -> None:
        view, slip, is_first = self.game.position, self.exercise.slip, not self.is_answered
        move = with_cards(view, unseen_cards(view)).play(typed).move
        assert move is not None
        odds = MoveOdds(view)
        grade = judge(odds, move)
        trap = judge(MoveOdds(view, odds), slip) if is_right(grade) and slip is not None else None
        self.answered += is_first
        self.right += is_first and is_right(grade)
        self._last_answered = view
        self.is_answered = True
        reason = grade.lesson or purpose(view, grade.plan or (move,), odds.planner.chains)
        trap = trap if trap and trap.lesson else None
        self._tell(events.Graded(self.game, self.number, grade, reason, trap, is_first))


def is_right(grade: Judgement) -> bool:
    return grade.kind is None


def slips_in(game: Game, file: str) -> Iterator[Exercise]:
    """Each move that a review marks `?` or `??`, as soon as it is found."""
    odds = None
    for number, (before, move) in enumerate(zip(game.steps, game.moves, strict=False), 1):
        if find_knot(view := before.position.masked()):
            break
        if (judged := judge(odds := MoveOdds(view, odds), move)).mark in BAD_MARKS:
            yield Exercise(view, move, judged.kind, number, file)


def traps(deals: Iterator[Record]) -> Iterator[Exercise]:
    """Of each deal, the first view on the hints' way where some build or lift is a bad move."""
    while found := next(filter(None, map(_first_trap, islice(deals, _MOST_DULL_DEALS))), None):
        yield found


def _first_trap(deal: Record) -> Exercise | None:
    position, reached = Game(deal).position, set()
    while position.status is Result.PLAYING and position not in reached:
        if find_knot(view := position.masked()):
            break
        reached.add(position)
        odds = MoveOdds(view)
        keeps = odds.odds().keeps
        best = max(keeps.values(), default=0)
        poor = (move for move in pressing_moves(view) if best - keeps.get(move, 1) >= _LEAST_GAP)
        for move in poor:
            if (judged := judge(MoveOdds(view), move)).mark in BAD_MARKS:
                return Exercise(view, move, judged.kind)
        position = position.play(odds.best.moves[0]).position
    return None
