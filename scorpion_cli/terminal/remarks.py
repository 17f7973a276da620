"""What a game on a terminal says unasked: a tip, that it is lost or sure to be won, and its end."""

from notation import Result
from notation.language import _
from notation.moves import DEAL
from scorpion_cli.advice.dealing import Level, ease
from scorpion_cli.advice.hints import sure_win
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.review import diagnose
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.play.session import Mode, Session
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.results import saved_win
from scorpion_cli.terminal import under_board

# The search at the end of a game runs unasked, so its budget is small.
_MAX_NODES = 30_000


class Remarks:
    def __init__(self, session: Session, autosave: Autosave) -> None:
        self._session = session
        self._autosave = autosave
        self._is_coach = session.mode is Mode.COACH
        self.level: Level | None = None
        self._tips: set[str] = set()  # those already given: each is given only once
        self._last: object = None  # the position last remarked on, and whether it was resigned
        self._end: list[str] = []
        self._is_dead = False

    def start(self, game: Game, is_sure_win: bool) -> None:
        """Only a deal that was picked as winnable has a level. Of any other it would mislead.

        So it would where an empty column takes any card. The careless player by whom a level is
        measured makes no use of that rule, and loses deals that a person hardly could.
        """
        has_a_level = is_sure_win and game.start.variant.kings_only
        self.level = Level.of(ease(game.start)) if has_a_level else None
        self._last, self._is_dead = None, False

    def about(self, has_answer: bool) -> list[str]:
        """The end of a game is told again, unless an answer needs the room."""
        game = self._session.game
        position = game.position
        is_new = (position, game.has_resigned) != self._last
        self._last = (position, game.has_resigned)
        if game.status is not Result.PLAYING or game.has_resigned:
            if is_new:
                self._end = [self._ending()]
            return self._end if is_new or not has_answer else []
        if not is_new:
            return []
        why_lost = dead_end(self._session)
        was_dead, self._is_dead = self._is_dead, bool(why_lost)
        if why_lost:
            return [] if was_dead else [why_lost]
        if self._is_coach:  # The coach's hint says the rest.
            return []
        if sure_win(position):
            return [_("This game is certain to be won: type finish to play it out.")]
        tip = under_board.tip(position.masked())
        is_news = tip and tip not in self._tips
        self._tips.add(tip)
        return [tip] if is_news else []

    def _ending(self) -> str:
        game = self._session.game
        path = self._autosave.path
        if game.status is Result.WON:
            saved = saved_win(path) if path else None
            return under_board.win(game, self._autosave.seconds, saved, self._is_coach)
        can_diagnose = game.status is Result.LOST and not has_unknown_cards(game.position)
        found = diagnose(game, _MAX_NODES) if can_diagnose else None
        return under_board.loss(
            game, found, _last_choice(game) if game.last_step.move == DEAL else None
        )


def dead_end(session: Session, in_full: bool = False) -> str:
    """Why the face-up cards alone prove the game lost, if they do. No hidden card is named."""
    game = session.game
    knot = find_knot(game.position.masked()) if game.status is Result.PLAYING else None
    if knot is None:
        return ""
    reason = knot.reason if in_full else knot.cause
    return under_board.why_lost(reason, _last_choice(game), counts=session.resigns_when_lost)


def _last_choice(game: Game) -> int | None:
    """How many moves back the game did not yet look lost, and could go on in more than one way."""
    views = enumerate((step.position.masked() for step in reversed(game.steps[:-1])), 1)
    open_views = ((back, view) for back, view in views if not find_knot(view))
    return next((back for back, view in open_views if MoveOdds(view).planner.first_ways[1:]), None)
