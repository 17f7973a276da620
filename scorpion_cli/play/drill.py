"""A drill: one position after another, in which a bad move was made or is easy to make."""

from collections.abc import Iterable, Iterator
from itertools import islice

from notation import Record, Result
from notation.errors import bad_command
from notation.language import _
from notation.syntax.tokens import Command
from scorpion_cli.advice.judging import Judgement, judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.play import events
from scorpion_cli.play.actions import COMMANDS, Action, Play, PromptCommand, Remark
from scorpion_cli.play.session import Session
from scorpion_cli.solver.explain import find_knot

_COMMANDS = ("moves", "board", "rules", "help", "quit", "open")
_BAD_MARKS = ("?", "??")
_LEAST_GAP = 0.15
# So many games or deals in a row with nothing to ask end the search in them.
_MOST_CLEAN_GAMES, _MOST_DULL_DEALS = 20, 200


class Drill(Session):
    """A session in which a move is graded, and not made. Its games hold no hidden card."""

    def __init__(self, first: Position, later: Iterable[Position] = ()) -> None:
        super().__init__(Game.from_position(first.masked()))
        self.answered = self.right = 0  # only the first answer to each position counts
        self._later = iter(later)

    @property
    def commands(self) -> list[PromptCommand]:
        return [COMMANDS[name] for name in _COMMANDS]

    def do(self, action: Action) -> None:
        if isinstance(action, Play):
            view = self.game.position
            move = with_cards(view, unseen_cards(view)).play(action.move).move
            assert move is not None
            grade = judge(MoveOdds(view), move)
            if self.answered < self.number:
                self.answered, self.right = self.answered + 1, self.right + is_right(grade)
            self._tell(events.Graded(self.game, self.number, grade))
        elif isinstance(action, Command) and action.name in _COMMANDS:
            super().do(action)
        elif not isinstance(action, Remark):
            raise bad_command(_("only a move is taken here: the best that you can find"))

    def ask_next(self) -> None:
        if view := next(self._later, None):
            self.game, self.number = Game.from_position(view.masked()), self.number + 1
            self._tell(events.Opened(self.game, self.number))
        else:
            self.is_over = True


def is_right(grade: Judgement) -> bool:
    return grade.kind is None


def mistakes(games: Iterable[Game], gives_up: bool = False) -> Iterator[Position]:
    """The view before each move that a review marks as bad."""
    clean = 0
    for game in games:
        odds, clean = None, clean + 1
        for before, move in zip(game.steps, game.moves, strict=False):
            if find_knot(view := before.position.masked()):
                break
            if judge(odds := MoveOdds(view, odds), move).mark in _BAD_MARKS:
                clean = 0
                yield view
        if gives_up and clean == _MOST_CLEAN_GAMES:
            return


def traps(deals: Iterator[Record]) -> Iterator[Position]:
    """Of each deal, the first view on the hints' way where some build or lift is a bad move."""
    while view := next(filter(None, map(_first_trap, islice(deals, _MOST_DULL_DEALS))), None):
        yield view


def _first_trap(deal: Record) -> Position | None:
    position, reached = Game(deal).position, set()
    while position.status is Result.PLAYING and position not in reached:
        if find_knot(view := position.masked()):
            break
        reached.add(position)
        odds = MoveOdds(view)
        keeps = odds.odds().keeps
        best = max(keeps.values(), default=0)
        poor = (move for move in pressing_moves(view) if best - keeps.get(move, 1) >= _LEAST_GAP)
        if any(judge(MoveOdds(view), move).mark in _BAD_MARKS for move in poor):
            return view
        position = position.play(odds.best.moves[0]).position
    return None
