"""The words above and under the board of a terminal game. Nothing here runs a search."""

from notation.cards import KING
from notation.errors import bad_command
from notation.language import _, ngettext, one_of
from notation.moves import DEAL
from notation.variants import Result, Variant
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.ease import Level
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, Step, pressing_moves
from scorpion_cli.play.coach import Question
from scorpion_cli.play.events import Opened
from scorpion_cli.render.text import as_sentence, duration, effects
from scorpion_cli.storage.stats import Stats


def heading(game: Game, level: Level | None, seconds: int) -> list[str]:
    variant, stock_rule = game.position.variant, game.position.stock_rule
    stocks = {
        "when-stuck": _("deal when stuck"),
        "anytime": _("deal at any time"),
        "reserve": _("open stock"),
    }
    levels = {None: None, "gentle": _("gentle"), "medium": _("medium"), "tough": _("tough")}
    # The variant and the stock rule are named only if they are not the usual ones.
    name = None if variant is Variant.CLASSIC else variant
    stock = None if stock_rule is variant.rules.stock_rule else stocks[stock_rule]
    title = ", ".join(filter(None, [deal_name(game.seed), levels[level], name, stock]))
    made = _("move {number}", number=game.moves_made)
    clock = f"{seconds // 60}:{seconds % 60:02}"
    return [title, score_line(game.position), made, clock]


def welcome(opened: Opened, is_coach: bool) -> str:
    game, is_sure_win = opened.game, opened.is_sure_win
    unchecked = _("This deal was not checked: it may be impossible to win.")
    if opened.previous:
        return _("A new deal, and it can be won.") if is_sure_win else unchecked
    if game.status is not Result.PLAYING:
        return _("This game is over.")
    if is_coach:
        return _("Make a move on your table, and type it here.")
    if game.moves_made:
        return _("Going on from where the game stood. Type help to see how to move.")
    aim = _("Build each suit down from king to ace.")
    lines = [" ".join([_("This deal can be won."), aim])] if is_sure_win else [aim]
    move = next(iter(game.position.legal_moves), DEAL)
    if move.card and move.column and game.position.columns[move.column - 1]:
        lines.append(_("A card goes on the next higher of its suit, with all that lies on it."))
        example = _(
            "Try the {card} on the {parent}: type {move}, or just {column}, or click it.",
            card=move.card,
            parent=move.card.builds_on,
            move=move,
            column=move.column,
        )
        lines.append(example)
    elif game.position.legal_moves:
        lines.append(_("To start, type {move}.", move=move))
    return "\n".join(lines if is_sure_win or game.seed is None else [*lines, unchecked])


def grouped_moves(position: Position) -> str:
    legal = position.legal_moves
    builds = [m for m in legal if m.column and position.columns[m.column - 1]]
    lifted = [m for m in legal if m.card and m not in builds]
    lines = [_("Builds: {moves}", moves=" ".join(map(str, builds)))] if builds else []
    if lifted:
        columns = one_of(dict.fromkeys(move.column for move in lifted))
        cards = " ".join(dict.fromkeys(str(move.card) for move in lifted))
        lines.append(_("Into column {columns}: {cards}", columns=columns, cards=cards))
    if DEAL in legal:
        lines.append(_("The stock can be dealt: type deal."))
    return "\n".join(lines) or as_sentence(_("no move is left"))


def whole_column(position: Position, number: str, reveal: bool) -> str:
    columns = (position if reveal else position.masked()).columns
    if number not in map(str, range(1, len(columns) + 1)):
        raise bad_command(_("open needs the number of a column"))
    cards = " ".join(columns[int(number) - 1])
    return _("column {column}: {cards}", column=number, cards=cards or "--")


def which_card(question: Question) -> str:
    move, column, cards = question.play.move, question.column, question.cards
    if len(cards) != 1:
        return _("Which card did {move} turn up in column {column}?", move=move, column=column)
    card = cards[0]
    return _("{move} can only turn up the {card}. Press Enter if it does.", move=move, card=card)


def last_move(step: Step) -> str:
    return f"{step.move} {effects(step)}." if effects(step) else _("{move} played.", move=step.move)


def ending(game: Game, seconds: int, stats: Stats | None, found: Review | None) -> str:
    """The result, the streak, and what to do next. `found` is where a lost game went wrong."""
    streak = ""
    if stats:
        wins, best = stats.streak, stats.best_streak
        streak = _("Wins in a row: {streak}, and at best {best}.", streak=wins, best=best)
    if game.status is Result.WON:
        won = ngettext(
            "You won, in {count} move and {time}!",
            "You won, in {count} moves and {time}!",
            game.moves_made,
            time=duration(seconds),
        )
        return f"{won} {streak}\n" + _("Type new for another deal, or review to look back.")
    lost = _("No moves are left: the game is lost.")
    advice = _("Type restart to try this deal again, or new for another.")
    return f"{lost} {streak}\n{_where_lost(game, found)}\n{advice}"


def _where_lost(game: Game, found: Review | None) -> str:
    if found is None:
        return _("Type review to have your moves judged.")
    if number := found.analysis.losing_move:
        command = _undo(game.moves_made - number + 1)
        advice = _("Type {command} to go back there, or why to learn more.", command=command)
        return f"{as_sentence(found.verdict)}\n{advice}"
    if found.cause:
        return as_sentence(found.verdict)
    return _("Where it was lost is hard to tell: type analyze for a longer search.")


def dead_end(reason: str, moves_back: int | None) -> str:
    """`moves_back` leads to the last position that did not look lost, if there was one."""
    lost = as_sentence(_("this game cannot be won any more: {reason}", reason=reason))
    if moves_back is None:
        return f"{lost}\n" + _("It was so from the start: type new for another deal.")
    undo = _undo(moves_back)
    return f"{lost}\n" + _("Type {command} to go back to before this could be seen.", command=undo)


def _undo(count: int) -> str:
    return f"undo {count}" if count > 1 else "undo"


def tip(view: Position) -> str:
    if view.legal_moves[:1] == (DEAL,) and (view.variant.kings_only or all(view.columns)):
        return _("Only the stock is left: type deal.")
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return _("An empty column takes any face-up card.")
    has_lift = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return _("A king can go to the empty column.") if has_lift else ""
