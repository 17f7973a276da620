"""What a terminal game says under the board."""

from notation.cards import KING
from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.variants import Result
from scorpion_cli.advice.review import diagnose
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, Step, pressing_moves
from scorpion_cli.render.text import as_sentence, duration, effects
from scorpion_cli.solver.explain import find_knot

_PATIENCE = 30_000  # positions for each search at the end of a game, which nobody asked to wait for


def welcome(game: Game, is_sure_win: bool) -> str:
    if game.status is not Result.PLAYING:
        return _("This game is over.")
    if game.moves_made:
        return _("Going on from where the game stood. Type help to see how to move.")
    move = next((move for move in game.position.legal_moves if move.card), None)
    aim = _("Build each suit down from king to ace.")
    lines = [
        " ".join([_("This deal can be won."), aim]) if is_sure_win else aim,
        _("A card goes on the next higher of its suit, with all the cards on top of it."),
        _(
            "Type a card and a column: {move}, or just {card}. Suits are c d h s.",
            move=move,
            card=move.card,
        )
        if move
        else _("Type a card and a column: 9h-3. Suits are c d h s."),
        _("Tab shows the moves. Also: hint, undo, help, rules, quit."),
    ]
    return "\n".join(lines)


def new_deal(is_sure_win: bool) -> str:
    return _("A new deal, and it can be won.") if is_sure_win else _("A new deal.")


def refusal(error: ScorpionError) -> str:
    parts = [visible(part) for part in (error.message, error.help) if part]
    return "\n".join(map(as_sentence, parts))


def last_move(step: Step) -> str:
    return f"{step.move} {effects(step)}." if effects(step) else _("{move} played.", move=step.move)


def situation(game: Game, seconds: int) -> str:
    """What the player should know about the position, if anything."""
    if game.status is Result.WON:
        won = ngettext(
            "You won, in {count} move and {time}!",
            "You won, in {count} moves and {time}!",
            game.moves_made,
            time=duration(seconds),
        )
        return "\n".join([won, _("Type new for another deal, or quit.")])
    if game.status is Result.LOST:
        return "\n".join(
            [
                _("No moves are left: the game is lost."),
                _chances(game),
                _("Type restart to try this deal again, or new for another."),
            ]
        )
    return _nudge(game.position.masked())


def dead_end(game: Game) -> str:
    """Words for a game that the face-up cards alone prove lost. They tell of no hidden card."""
    knot = find_knot(game.position.masked()) if game.status is Result.PLAYING else None
    if knot is None:
        return ""
    earlier = enumerate(reversed(game.steps[:-1]), 1)
    back = next((count for count, step in earlier if not find_knot(step.position.masked())), None)
    lost = as_sentence(_("this game cannot be won any more: {reason}", reason=knot.reason))
    if back is None:
        return "\n".join([lost, _("It was so from the start: type new for another deal.")])
    return "\n".join(
        [lost, _("Type {command} to go back to before this could be seen.", command=_undo(back))]
    )


def _undo(count: int) -> str:
    return f"undo {count}" if count > 1 else "undo"


def _chances(game: Game) -> str:
    found = diagnose(game, _PATIENCE)
    if number := found.analysis.losing_move:
        command = _undo(game.moves_made - number + 1)
        return "\n".join(
            [
                as_sentence(found.verdict),
                _("Type {command} to go back there, or analyze to learn why.", command=command),
            ]
        )
    if found.cause:
        return as_sentence(found.verdict)
    return _("Where it was lost is hard to tell: type analyze for a longer search.")


def _nudge(view: Position) -> str:
    if view.legal_moves[:1] == (DEAL,) and (view.variant.kings_only or all(view.columns)):
        return _("Only the stock is left: type deal.")
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return _("An empty column takes any face-up card.")
    has_lift = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return _("A king can go to the empty column.") if has_lift else ""
