"""What a terminal says of a game that is won, lost or resigned, or can no longer be won."""

from notation import Result
from notation.language import _, as_sentence, ngettext
from notation.moves import DEAL
from scorpion_cli.advice.findings import Cause
from scorpion_cli.advice.odds import MoveOdds
from scorpion_cli.advice.review import diagnose
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.unknown_cards import has_unknown_cards
from scorpion_cli.play.session import Session
from scorpion_cli.prompt.commands import COMMANDS
from scorpion_cli.render.text import duration
from scorpion_cli.solver.knots import find_knot
from scorpion_cli.storage.autosave import Autosave
from scorpion_cli.storage.counting import Counted
from scorpion_cli.storage.results import Win, saved_win

# The search for the cause of a loss runs unasked, so it may visit only this many positions.
_MAX_NODES = 30_000


def after_a_win(game: Game, autosave: Autosave, is_coach: bool) -> str:
    saved = saved_win(autosave.path) if autosave.path else None
    words = ngettext(
        "You won, in {count} move and {time}!",
        "You won, in {count} moves and {time}!",
        game.moves_made,
        time=duration(autosave.seconds),
    )
    if saved:
        words = f"{words} {_how_it_counts(saved)}".strip()
    if not is_coach:
        words += "\n" + _("Type new for another deal, or review to look back.")
    return words


def _how_it_counts(win: Win) -> str:
    """Say what a win means for the player's statistics, if there is anything to say."""
    if win.counted is Counted.RETRIED:
        return _("You have played this deal before, so it counts as helped.")
    if win.counted is Counted.NOT_AT_ALL:
        return _("You have won this deal before, so it is not counted.")
    if win.counted is not Counted.UNAIDED:
        return _("You had help, so it is counted apart.")
    if win.is_whole:
        return _("Wins in a row: {count}.", count=max(1, win.streak))
    if win.streak > 1:
        return _("Wins in a row: at least {count}.", count=win.streak)
    return ""


def after_a_loss(game: Game) -> str:
    """Say that the game is lost or resigned, where it went wrong, and what to do next."""
    is_lost = game.status is Result.LOST
    lines = [_("No moves are left: the game is lost.") if is_lost else _("You have resigned.")]
    was_never_winnable = False
    if is_lost and not has_unknown_cards(game.position):
        found = diagnose(game, _MAX_NODES)
        was_never_winnable = found.cause is Cause.DEAL
        if found.cause:
            lines.append(as_sentence(found.verdict))
    lines.append(_advice_after_a_loss(game, was_never_winnable))
    return "\n".join(lines)


def _advice_after_a_loss(game: Game, was_never_winnable: bool) -> str:
    if not game.moves_made:
        return _("Type new for another deal.")
    if was_never_winnable:
        return _("Type new for another deal, or review to look back.")
    if game.last_step.move == DEAL:
        moves_back = _moves_since_last_choice(game)
        if moves_back:
            return _how_to_go_back(moves_back)
    return _("Type review to see your slips, and to try them again.")


def dead_end(session: Session, in_full: bool = False) -> str:
    """Say why a game that still has moves is lost, if the face-up cards alone prove that.

    Such a proof is called a knot. No hidden card is named. With no knot, the answer is empty.
    """
    game = session.game
    if game.status is not Result.PLAYING:
        return ""
    knot = find_knot(game.position.masked())
    if knot is None:
        return ""
    reason = knot.reason if in_full else knot.cause
    lost = as_sentence(_("this game cannot be won any more: {reason}", reason=reason))
    moves_back = _moves_since_last_choice(game)
    if moves_back is None:
        return f"{lost}\n" + _("No choice of yours led here, so only another deal will do.")
    if session.resigns_when_lost:
        lost += " " + _("It counts as lost.")
    return f"{lost}\n{_how_to_go_back(moves_back)}"


def _moves_since_last_choice(game: Game) -> int | None:
    """Count the moves back to the last position with a choice and no visible proof of a loss."""
    for moves_back, step in enumerate(reversed(game.steps[:-1]), 1):
        view = step.position.masked()
        if not find_knot(view) and len(MoveOdds(view).planner.first_ways) > 1:
            return moves_back
    return None


def _how_to_go_back(moves: int) -> str:
    undo = COMMANDS["undo"].shown_name
    if moves > 1:
        undo += f" {moves}"
    return _("Type review to see why, or {command} to return to your last choice.", command=undo)
