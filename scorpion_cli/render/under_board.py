"""What a terminal game says under the board."""

from notation.cards import KING
from notation.errors import ScorpionError
from notation.language import _, ngettext
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.variants import Result
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, Step, pressing_moves
from scorpion_cli.render.text import duration, effects
from scorpion_cli.solver.analysis import analyze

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
    return "\n".join(p[0].upper() + p[1:] + ("" if p.endswith("?") else ".") for p in parts)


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
        loss = " ".join([_("No moves are left: the game is lost."), _chances(game)])
        return "\n".join([loss, _("Type restart to try this deal again, or new for another.")])
    return _nudge(game.position.masked())


def _chances(game: Game) -> str:
    analysis = analyze(game, max_nodes=_PATIENCE)
    if analysis.winnable is False:
        return _("This deal could not be won at all.")
    known = (
        _("This deal could be won.") if analysis.winnable else _("Could it be won? Hard to tell.")
    )
    more = _("Type analyze for a longer search.")
    if number := analysis.losing_move:
        more = _(
            "It turned at move {number}, {move}: undo {back} goes back"
            " to the last winnable position.",
            number=number,
            move=game.moves[number - 1],
            back=game.moves_made - number + 1,
        )
    return f"{known}\n{more}"


def _nudge(view: Position) -> str:
    if view.legal_moves[:1] == (DEAL,) and (view.variant.kings_only or all(view.columns)):
        return _("Only the stock is left: type deal.")
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return _("An empty column takes any face-up card.")
    has_lift = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return _("A king can go to the empty column.") if has_lift else ""
