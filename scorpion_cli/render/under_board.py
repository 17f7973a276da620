"""What a terminal game says under the board."""

from notation.cards import KING
from notation.errors import ScorpionError, counted
from notation.moves import DEAL
from notation.syntax.escapes import visible
from notation.variants import Result
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, pressing_moves
from scorpion_cli.render.text import duration, effects
from scorpion_cli.solver.analysis import analyze

_PATIENCE = 30_000  # positions for each search at the end of a game, which nobody asked to wait for


def welcome(game: Game, is_sure_win: bool) -> str:
    build = next((move for move in game.position.legal_moves if move.card), None)
    example = f"{build}, or just {build.card}" if build else "9h-3"
    return (
        ("This deal can be won. " if is_sure_win else "")
        + "Build each suit down from king to ace.\n"
        "A card goes on the next higher of its suit, with all the cards on top of it.\n"
        f"Type a card and a column: {example}. Suits are c d h s.\n"
        "Tab shows the moves. Also: hint, undo, help, rules, quit."
    )


def refusal(error: ScorpionError) -> str:
    parts = [visible(part) for part in (error.message, error.help) if part]
    return "\n".join(p[0].upper() + p[1:] + ("" if p.endswith("?") else ".") for p in parts)


def last_move(game: Game) -> str:
    step = game.last_step
    return f"{step.move} {effects(step) or 'played'}."


def situation(game: Game, seconds: int) -> str:
    """What the player should know about the position, if anything."""
    if game.status is Result.WON:
        effort = f"{counted(game.moves_made, 'move')} and {duration(seconds)}"
        return f"You won, in {effort}!\nType new for another deal, or quit."
    if game.status is Result.LOST:
        return f"{_loss(game)}\nType restart to try this deal again, or new for another."
    return _nudge(game.position.masked())


def _loss(game: Game) -> str:
    analysis = analyze(game, max_nodes=_PATIENCE)
    opening = "No moves are left: the game is lost."
    if analysis.losing_move:
        back = game.moves_made - analysis.losing_move + 1
        return (
            f"{opening} This deal could be won.\n"
            f"It turned at move {analysis.losing_move}, {game.moves[analysis.losing_move - 1]}: "
            f"undo {back} goes back to the last winnable position."
        )
    if analysis.winnable is False:
        return f"{opening} This deal could not be won at all."
    known = "This deal could be won." if analysis.winnable else "Could it be won? Hard to tell."
    return f"{opening} {known}\nType analyze for a longer search."


def _nudge(view: Position) -> str:
    if view.legal_moves[0] == DEAL and (view.variant.kings_only or all(view.columns)):
        return "Only the stock is left: type deal."
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return "An empty column takes any face-up card."
    has_lift = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return "A king can go to the empty column." if has_lift else ""
