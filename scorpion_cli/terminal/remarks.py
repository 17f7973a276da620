"""What a terminal game says unasked."""

from notation.language import _
from notation.variants import Result
from scorpion_cli.advice.ease import Level, ease
from scorpion_cli.advice.finishing import sure_win
from scorpion_cli.advice.review import diagnose
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.play.session import Session
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.stats import streak
from scorpion_cli.terminal import under_board

_MAX_NODES = 30_000  # small, since the search at the end of a game runs unasked


class Remarks:
    def __init__(self, session: Session, autosave: Autosave) -> None:
        self._session, self._autosave = session, autosave
        self.level: Level | None = None
        self._tips: set[str] = set()  # those already given: each is given only once
        self._last: object = None  # the position last remarked on, and whether it was resigned
        self._end: list[str] = []
        self._is_dead = False

    def start(self, game: Game, is_sure_win: bool) -> None:
        """Only a deal that was picked as winnable has a level: of any other it would mislead."""
        self.level = Level.of(ease(game.start)) if is_sure_win else None
        self._last, self._is_dead = None, False

    def about(self, has_answer: bool) -> list[str]:
        """The end of a game is told again, unless an answer needs the room."""
        game, is_coach = self._session.game, self._session.is_coach
        position, has_resigned = game.position, self._session.has_resigned
        is_new, self._last = (position, has_resigned) != self._last, (position, has_resigned)
        if game.status is not Result.PLAYING or has_resigned:
            if is_new:
                self._end = [self._ending()]
            return self._end if is_new or not has_answer else []
        if not is_new:
            return []
        why_lost = dead_end(game)
        was_dead, self._is_dead = self._is_dead, bool(why_lost)
        if why_lost:
            return [] if was_dead else [why_lost]
        if is_coach:  # its hint says the rest
            return []
        if sure_win(position):
            return [_("This game is certain to be won: type finish to play it out.")]
        tip = under_board.tip(position.masked())
        is_news = tip and tip not in self._tips
        self._tips.add(tip)
        return [tip] if is_news else []

    def _ending(self) -> str:
        game, tally, is_coach = self._session.game, self._autosave.tally, self._session.is_coach
        if game.status is Result.WON:
            wins = None if tally.had_help else streak(game.position.variant)
            return under_board.win(game, self._autosave.seconds, wins, is_coach)
        can_diagnose = game.status is Result.LOST and not has_unknown_cards(game.position)
        return under_board.loss(game, diagnose(game, _MAX_NODES) if can_diagnose else None)


def dead_end(game: Game, in_full: bool = False) -> str:
    """Why the face-up cards alone prove the game lost, if they do. No hidden card is named."""
    knot = find_knot(game.position.masked()) if game.status is Result.PLAYING else None
    if knot is None:
        return ""
    earlier = enumerate(reversed(game.steps[:-1]), 1)
    back = next((count for count, step in earlier if not find_knot(step.position.masked())), None)
    return under_board.why_lost(knot.reason if in_full else knot.cause, back)
