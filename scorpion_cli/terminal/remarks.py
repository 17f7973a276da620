"""Choosing what a game on a terminal says unasked, so that the player is not told a thing twice."""

from typing import NamedTuple

from notation import Result
from notation.cards import KING
from notation.language import _
from scorpion_cli.advice.sure_win import sure_win
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.play.session import Mode, Session
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.terminal.endings import after_a_loss, after_a_win, dead_end


class _State(NamedTuple):
    position: Position
    has_resigned: bool


class Remarks:
    """A remark is a tip, the news that the game is lost or sure to be won, or the game's ending."""

    def __init__(self, session: Session, autosave: Autosave) -> None:
        self._session = session
        self._autosave = autosave
        self._is_coach = session.mode is Mode.COACH
        self._tips_given: set[str] = set()
        self._last_state: _State | None = None
        # The words of the ending are kept, since they may take a search.
        self._ending = ""
        self._is_in_a_dead_end = False

    def start_game(self) -> None:
        """Forget the previous game. A tip is still given only once in a session."""
        self._last_state = None
        self._is_in_a_dead_end = False

    def after_a_line(self, has_answer: bool) -> str:
        """Give the remark that follows a typed line, or "".

        How the game ended is repeated after each line, unless the line's answer needs the room.
        """
        game = self._session.game
        state = _State(game.position, game.has_resigned)
        is_new = state != self._last_state
        self._last_state = state
        if game.status is Result.PLAYING and not game.has_resigned:
            return self._on_a_new_position(game.position) if is_new else ""
        if is_new and game.status is Result.WON:
            self._ending = after_a_win(game, self._autosave, self._is_coach)
        elif is_new:
            self._ending = after_a_loss(game)
        return self._ending if is_new or not has_answer else ""

    def _on_a_new_position(self, position: Position) -> str:
        why_lost = dead_end(self._session)
        was_told = self._is_in_a_dead_end
        self._is_in_a_dead_end = bool(why_lost)
        if why_lost:
            return "" if was_told else why_lost
        # The coach gives a hint after every move, so it needs no tips.
        if self._is_coach:
            return ""
        if sure_win(position):
            return _("This game is certain to be won: type finish to play it out.")
        tip = _tip_on_empty_columns(position.masked())
        if tip in self._tips_given:
            return ""
        self._tips_given.add(tip)
        return tip


def _tip_on_empty_columns(view: Position) -> str:
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return _("An empty column takes any face-up card.")
    can_lift_a_king = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return _("A king can go to the empty column.") if can_lift_a_king else ""
