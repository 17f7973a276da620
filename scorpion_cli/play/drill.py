"""A drill: one exercise after another, each played until a card would turn up.

Each move is graded before it is made. An exercise is missed at its first slip, which is a move that
is clearly worse than the best. It is right once a move that is no slip turns up a card, deals the
stock or ends the game. The move that ends an exercise is not made, so a drill never shows a hidden
card. Only the first outcome of an exercise counts.

The moves up to that point are a plan. A chain is a plan that turns up a card, and a hint gives it
one link at a time, as in "the 9h needs the 10h". A view is a position as the player sees it.
"""

from collections.abc import Iterable

from notation import Move, Result, ScorpionError
from notation.exceptions import bad_command
from notation.language import _
from notation.moves import DEAL
from scorpion_cli.advice.judging import Judgement, judge, judge_every_move
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.foresight import foreseen, turned_columns
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.engine.unknown_cards import unseen_cards, with_cards
from scorpion_cli.play import events
from scorpion_cli.play.actions import Play
from scorpion_cli.play.exercises import Exercise
from scorpion_cli.play.session import Mode, Session, only_a_move
from scorpion_cli.solver.chains import Chain, chains_of, is_any_shorter


class Drill(Session):
    mode = Mode.DRILL

    def __init__(self, first: Exercise, later: Iterable[Exercise] = ()) -> None:
        super().__init__(Game.from_position(first.view.masked()))
        self.exercise = first
        self.answered = 0
        self.right = 0
        self.skipped = 0
        self.is_done = False
        """Whether the exercise has been played to its end, or its answer has been shown."""
        self._later = iter(later)
        self._still_counts = True
        self._links_given = 0
        self._view_to_explain: Position | None = None

    def play(self, play: Play) -> None:
        view = self.game.position
        move = _written_out(view, play.move)
        grade = judge(MoveOdds(view), move)
        is_right = grade.kind is None
        self.is_done = not is_right or _ends_a_plan(view, move)
        old_slip = None
        if not is_right:
            self._view_to_explain = view
            # A slip is kept only if it can be shown again on the exercise's own table.
            self._count(is_right=False, slip=None if self.game.moves_made else move)
        elif self.is_done:
            self._view_to_explain = self.game.start
            self._count(is_right=True, slip=None)
            old_slip = self._judge_the_old_slip()
        chains = chains_of(view)
        is_a_step = is_any_shorter(
            self._chains_that_answer(chains), chains_of(foreseen(view, move))
        )
        self._tell(
            events.Graded(self.game, self.number, grade, self.is_done, chains, is_a_step, old_slip)
        )
        if not self.is_done:
            self.game.play(move)
            self._links_given = 0
            self._tell(events.Moved(self.game, self.number))

    def mark(self, mark: str) -> None:
        raise only_a_move()

    def comment(self, text: str) -> None:
        """Ignore the comment, since a drill keeps no record."""

    def hint(self) -> None:
        """Give one more link of the best plan. The exercise is then missed, but goes on."""
        advice = self.hinted().advice
        self._count(is_right=False, slip=None)
        self._links_given += 1
        self._tell(events.LinkGiven(self.game, self.number, advice, self._links_given))

    def skip(self) -> None:
        """Show the answer. The exercise then counts neither as right nor as missed."""
        if self._still_counts:
            self.skipped += 1
        self._still_counts = False
        self.is_done = True
        self._view_to_explain = self.game.position
        self._tell(events.AnswerShown(self.game, self.number, self.hinted().advice))

    def undo(self, count: int) -> None:
        self.game.undo(count)
        self.is_done = False
        self._links_given = 0
        self._tell(events.Undone(self.game, self.number, count))

    def restart(self) -> None:
        self._set_up_the_table()
        self._tell(events.Restarted(self.game, self.number, is_further_try=False))

    def explain(self) -> None:
        """Judge every move of the position where the last exercise went wrong, or of its start."""
        view = self._view_to_explain
        if view is None:
            raise nothing_to_explain()
        if self.is_done and view == self.game.start:
            self.game.restart()
        self._tell(events.Explained(self.game, self.number, view, judge_every_move(view)))

    def ask_next(self) -> None:
        exercise = next(self._later, None)
        if exercise is None:
            self.is_over = True
            return
        self.exercise = exercise
        self.number += 1
        self._still_counts = True
        self._set_up_the_table()
        self._tell(events.Opened(self.game, self.number))

    def has_a_chain(self) -> bool:
        return bool(chains_of(self.game.position))

    def _chains_that_answer(self, chains: list[Chain]) -> list[Chain]:
        """Give those of the chains that count as an answer. They must be sorted shortest first.

        An exercise that was picked for its chain's length asks for a shortest chain, so a longer
        one would lead the player away.
        """
        if self.exercise.chain_length is None:
            return chains
        return [chain for chain in chains if len(chain.moves) == len(chains[0].moves)]

    def _set_up_the_table(self) -> None:
        self.game = Game.from_position(self.exercise.view.masked())
        self.is_done = False
        self._links_given = 0

    def _count(self, is_right: bool, slip: Move | None) -> None:
        if not self._still_counts:
            return
        self._still_counts = False
        self.answered += 1
        if is_right:
            self.right += 1
        self._tell(events.Answered(self.game, self.number, self.exercise, is_right, slip))

    def _judge_the_old_slip(self) -> Judgement | None:
        slip = self.exercise.slip
        if slip is None:
            return None
        judged = judge(MoveOdds(self.game.start), slip)
        return judged if judged.kind else None


def nothing_to_explain() -> ScorpionError:
    return bad_command(_("why explains an answer, so give one first"))


def _written_out(view: Position, typed: Move) -> Move:
    """Fill in the card and the column of a typed move. Raises if the move is not legal."""
    # Any cards will do in the hidden places, so that the engine can play a move that turns one up.
    move = with_cards(view, unseen_cards(view)).play(typed).move
    assert move is not None
    return move


def _ends_a_plan(view: Position, move: Move) -> bool:
    after = foreseen(view, move)
    return move == DEAL or bool(turned_columns(after)) or after.status is not Result.PLAYING
