"""A drill: one position after another, each with one move to find."""

from collections.abc import Iterable

from notation.errors import bad_command
from notation.language import _
from notation.syntax.tokens import Command
from scorpion_cli.advice.judging import Judgement, judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import unseen_cards, with_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action, Play, Remark
from scorpion_cli.play.commands import COMMANDS, PromptCommand
from scorpion_cli.play.session import Session

_COMMANDS = ("moves", "board", "rules", "help", "quit", "open")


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
