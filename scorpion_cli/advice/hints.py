"""A hint: the best move on the player's view alone, with its odds and its reason.

The view is the position with `??` in the place of each hidden card. A guess is one way that those
cards could lie.
"""

import threading
from dataclasses import dataclass

from notation import Move, Result
from notation.language import _, sentences
from scorpion_cli.advice.budget import Budget
from scorpion_cli.advice.odds import MoveOdds, Odds
from scorpion_cli.advice.tracing import Trace, trace_plan
from scorpion_cli.advice.ways import first_plan
from scorpion_cli.advice.wording import chance_in_words, purpose, rough_share
from scorpion_cli.engine.position import Position, check_position
from scorpion_cli.solver.chains import Chain, chains_of
from scorpion_cli.solver.knots import Knot, find_knot
from scorpion_cli.solver.solution import Solution, Verdict, solve

_NO_ODDS = Odds({}, 0, False)
# A smaller risk could be sampling noise, and is not mentioned. If every guess was tried there is no
# noise, and the second limit holds.
_LEAST_RISK_TOLD = 0.1
_LEAST_EXACT_RISK_TOLD = 0.001
# Programs ask for hints move after move, and the last hint's searches save work on the next. They
# are cached here, for each thread, so that `hint` stays a plain function. No answer depends on the
# cache.
_latest = threading.local()


@dataclass(frozen=True)
class Hint:
    """What `hint` finds: a move and why. The move is None if the game is over or proved lost."""

    move: Move | None
    view: Position
    odds: Odds = _NO_ODDS
    knot: Knot | None = None
    """Cards that wait for each other and so prove the game lost, if there are any."""
    peeked: Solution | None = None
    """The search that the move is from, if every card was seen."""
    plan: tuple[Move, ...] | None = None
    """The moves from this one up to the first that turns a card up, deals the stock or wins."""

    def __repr__(self) -> str:
        return f"Hint(move={self.move!r}, reason={self.reason!r})"

    @property
    def chains(self) -> list[Chain]:
        """Each column's shortest line that turns up a card, if it has one, sorted by length."""
        return chains_of(self.view)

    @property
    def trace(self) -> Trace | None:
        """The plan, traced backwards. None unless it ends by turning up a face-down card."""
        return trace_plan(self.view, self.plan or ())

    @property
    def reason(self) -> str:
        return self.explained(tells_chance=True)

    def explained(self, tells_chance: bool) -> str:
        """Give the reason. The chance may be left out for a deal known to be winnable."""
        odds = self.odds
        if self.move is None or self.plan is None:
            return self._why_no_move()
        aim = purpose(self.view, self.plan, self.chains)
        if self.peeked:
            return sentences(aim, self.peeked.reason)
        said = [aim]
        if len(self.view.legal_moves) == 1:
            said.append(_("it is the only move"))
        if tells_chance or not odds.keeps:
            said.append(chance_in_words(odds.chance, odds.exact))
        risk = 1 - odds.keeps.get(self.move, 1)
        if not odds.whole:
            said.append(_("not every move was weighed"))
        elif risk >= (_LEAST_EXACT_RISK_TOLD if odds.exact else _LEAST_RISK_TOLD):
            said.append(_("even the best plan risks {share}", share=rough_share(risk)))
        return sentences(*said)

    def _why_no_move(self) -> str:
        if self.peeked and self.peeked.verdict is Verdict.UNWINNABLE:
            return _("no win is left: {reason}", reason=self.peeked.reason)
        if self.peeked:
            return self.peeked.reason
        if self.knot:
            return _("the face-up cards prove the game lost: {reason}", reason=self.knot.cause)
        if self.view.status is Result.PLAYING:
            return _("no move is known, since a card of the reserve is given as ??")
        return _("the game is won") if self.view.status is Result.WON else _("the game is lost")


def odds_after(earlier: MoveOdds | None, view: Position, budget: Budget | None = None) -> MoveOdds:
    """Give the view's odds. They reuse the searches of `earlier`, if that is one move back."""
    if earlier:
        start = earlier.sample.start
        if any(start.play(move).position.masked() == view for move in start.legal_moves):
            return MoveOdds(view, earlier, budget)
    return MoveOdds(view, None, budget)


def _odds_of(view: Position, budget: Budget | None = None) -> MoveOdds:
    odds = odds_after(getattr(_latest, "odds", None), view, budget)
    _latest.odds = odds
    return odds


def hint(position: Position, *, budget: Budget | None = None) -> Hint:
    """The best move on what the player can see. Hidden cards are ignored, and may be `??`.

    >>> from scorpion_cli import Game
    >>> hint(Game.from_seed(42).position).move
    <Move 3h-6>
    """
    check_position(position)
    # From here on only the view is used, so that nothing can peek at a hidden card.
    view = position.masked()
    knot = find_knot(view) if view.status is Result.PLAYING else None
    if knot or view.status is not Result.PLAYING:
        return Hint(None, view, Odds({}, 0, False, chance=float(view.status is Result.WON)), knot)
    weighed = _odds_of(view, budget)
    plan = weighed.best.moves
    if not plan:
        return Hint(None, view)
    return Hint(plan[0], view, weighed.odds(), plan=plan)


def odds(position: Position, *, budget: Budget | None = None) -> Odds:
    """The chance to win, and how much of it each move keeps, on what the player can see."""
    return hint(position, budget=budget).odds


def hinted_move(view: Position) -> Move | None:
    """Give the move of `hint` in a game that is not over, without the odds of the others."""
    return None if find_knot(view) else _odds_of(view).hinted


def sure_move(view: Position) -> Move | None:
    """Give a move that is known to be a best one without any search, if there is one."""
    return None if find_knot(view) else MoveOdds(view).sure_move


def peek(position: Position) -> Hint:
    """Hint the first move of a win, which is found with every card seen."""
    solution = solve(position)
    plan = first_plan(position, solution.moves) or None
    return Hint(plan[0] if plan else None, position.masked(), peeked=solution, plan=plan)
