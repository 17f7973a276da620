"""The tutor, which judges the moves of a position while the player is still looking at it."""

import threading
from collections import deque

from notation import Move, Result
from notation.moves import BAD_MARKS
from scorpion_cli.advice.hints import odds_after
from scorpion_cli.advice.judging import Judgement, judge
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.engine.position import Position
from scorpion_cli.solver.explain import find_knot


class Tutor:
    """All its judging is done by `work`, which must run on a thread of its own."""

    def __init__(self) -> None:
        self._news = threading.Condition()
        self._view: Position | None = None
        self._waiting: deque[Move] = deque()  # the moves of that view, the most wanted first
        self._judged: dict[Move, Judgement | Exception] = {}
        self._held: set[tuple[Position, Move]] = set()

    def think_about(self, view: Position) -> None:
        if view == self._view:
            return
        is_open = view.status is Result.PLAYING and not find_knot(view)
        with self._news:
            self._view = view
            self._waiting = deque(MoveOdds(view).moves if is_open else ())
            self._judged = {} if is_open else {move: Judgement(move) for move in view.legal_moves}
            self._news.notify_all()

    def knows(self, move: Move) -> bool:
        return move in self._judged

    def objection(self, view: Position, move: Move) -> Judgement | None:
        """The judgement of a legal move that would earn `?` or `??`, unless it was given before."""
        self.think_about(view)
        with self._news:
            if not self.knows(move):
                self._waiting.appendleft(move)
                self._news.notify_all()
                self._news.wait_for(lambda: self.knows(move))
        if isinstance(judged := self._judged[move], Exception):
            raise judged
        if judged.mark not in BAD_MARKS or (view, move) in self._held:
            return None
        self._held.add((view, move))
        return judged

    def work(self) -> None:
        odds = None
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting)
                view, move, judged = self._view, self._waiting.popleft(), self._judged
            if view is None or move in judged:
                continue
            found: Judgement | Exception
            try:
                # Each move is weighed apart, so that it costs what a review would say.
                is_same_view = odds and odds.sample.view == view
                odds = MoveOdds(view, odds) if is_same_view else odds_after(odds, view)
                found = judge(odds, move)
            except Exception as error:  # it is raised where the move is asked about
                found = error
            with self._news:
                judged[move] = found
                self._news.notify_all()
