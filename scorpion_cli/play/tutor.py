"""The tutor, which judges the moves of a position while the player is still looking at it.

The screen calls `think_about` after each line of input, and a thread then judges one move after
another. When the player types a move, `objection` usually has the answer at once. If not, that move
goes to the head of the queue, and `objection` waits for it.

A view is a position with its face-down cards unknown, so the tutor sees only what the player does.
"""

import threading
from collections import deque
from dataclasses import dataclass, field

from notation import Move, Result
from notation.moves import BAD_MARKS
from scorpion_cli.advice.hints import odds_after
from scorpion_cli.advice.judging import Judgement, judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.knots import find_knot


@dataclass
class _Study:
    """The tutor's work on one view."""

    view: Position
    waiting: deque[Move] = field(default_factory=deque)
    """The moves that are still to be judged, with the most wanted first."""
    judged: dict[Move, Judgement | Exception] = field(default_factory=dict)
    """An error in judging a move is kept, to be raised on the thread that asks about the move."""


class Tutor:
    """All the judging is done by `work`, which must run on a thread of its own."""

    def __init__(self) -> None:
        # This guards the study, and wakes the other thread whenever that changes.
        self._changed = threading.Condition()
        self._study: _Study | None = None
        self._held_back: set[tuple[Position, Move]] = set()

    def think_about(self, view: Position) -> None:
        """Start on the moves of this view, and drop those of any other."""
        self._study_of(view)

    def knows(self, move: Move) -> bool:
        """Whether a move of the latest view is judged, so that `objection` will not wait."""
        return self._study is not None and move in self._study.judged

    def objection(self, view: Position, move: Move) -> Judgement | None:
        """Give the judgement of a legal move that a review would mark as bad, `?` or `??`.

        Give None for any other move, and for a move that the player repeats after an objection.
        """
        study = self._study_of(view)
        with self._changed:
            if move not in study.judged:
                study.waiting.appendleft(move)
                self._changed.notify_all()
                self._changed.wait_for(lambda: move in study.judged)
        judged = study.judged[move]
        if isinstance(judged, Exception):
            raise judged
        if judged.mark not in BAD_MARKS or (view, move) in self._held_back:
            return None
        self._held_back.add((view, move))
        return judged

    def work(self) -> None:
        """Judge the moves as they come, for as long as the program runs."""
        odds = None
        while True:
            with self._changed:
                while not (self._study and self._study.waiting):
                    self._changed.wait()
                study = self._study
                move = study.waiting.popleft()
            if move in study.judged:
                continue
            judged: Judgement | Exception
            try:
                odds = _fresh_odds(study.view, odds)
                judged = judge(odds, move)
            except Exception as error:
                judged = error
            with self._changed:
                study.judged[move] = judged
                self._changed.notify_all()

    def _study_of(self, view: Position) -> _Study:
        if self._study and self._study.view == view:
            return self._study
        study = _Study(view)
        if view.status is Result.PLAYING and not find_knot(view):
            study.waiting.extend(MoveOdds(view).moves)
        else:
            # The game is over, or its face-up cards prove it lost, so no move can do harm.
            study.judged = {move: Judgement(move) for move in view.legal_moves}
        with self._changed:
            self._study = study
            self._changed.notify_all()
        return study


def _fresh_odds(view: Position, earlier: MoveOdds | None) -> MoveOdds:
    """Give new odds for each move, so that its judgement matches a review's.

    The earlier odds only save time.
    """
    if earlier and earlier.sample.view == view:
        return MoveOdds(view, earlier)
    return odds_after(earlier, view)
