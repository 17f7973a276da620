"""What a terminal game says under the board."""

from notation.cards import KING, Card
from notation.errors import bad_command
from notation.language import _, ngettext, one_of
from notation.moves import DEAL, Move
from notation.variants import Result, Variant
from scorpion_cli.advice.ease import Level
from scorpion_cli.advice.odds import Odds
from scorpion_cli.advice.review import diagnose
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position, Step, pressing_moves
from scorpion_cli.render.text import as_sentence, deal_name, duration, effects, score_line
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.storage.stats import Stats

_MAX_NODES = 30_000  # small, since the search at the end of a game runs unasked


def heading(game: Game, level: Level | None, seconds: int) -> list[str]:
    variant, stock_rule = game.position.variant, game.position.stock_rule
    stocks = {
        "when-stuck": _("deal when stuck"),
        "anytime": _("deal at any time"),
        "reserve": _("open stock"),
    }
    levels = {None: None, "gentle": _("gentle"), "medium": _("medium"), "tough": _("tough")}
    names = [
        deal_name(game.seed),
        levels[level],
        None if variant is Variant.CLASSIC else variant,
        None if stock_rule is variant.rules.stock_rule else stocks[stock_rule],
    ]
    made = _("move {number}", number=game.moves_made)
    return [
        ", ".join(filter(None, names)),
        score_line(game.position),
        made,
        f"{seconds // 60}:{seconds % 60:02}",
    ]


def welcome(game: Game, is_sure_win: bool, is_coach: bool) -> str:
    if game.status is not Result.PLAYING:
        return _("This game is over.")
    if is_coach:
        return _("Make a move on your table, and type it here.")
    if game.moves_made:
        return _("Going on from where the game stood. Type help to see how to move.")
    aim = _("Build each suit down from king to ace.")
    lines = [" ".join([_("This deal can be won."), aim]) if is_sure_win else aim]
    move = next(iter(game.position.legal_moves), DEAL)
    if move.card and move.column and game.position.columns[move.column - 1]:
        lines.append(_("A card goes on the next higher of its suit, with all that lies on it."))
        lines.append(
            _(
                "Try the {card} on the {parent}: type {move}, or just {column}, or click it.",
                card=move.card,
                parent=move.card.builds_on,
                move=move,
                column=move.column,
            )
        )
    elif game.position.legal_moves:
        lines.append(_("To start, type {move}.", move=move))
    return "\n".join(lines)


def grouped_moves(position: Position) -> str:
    legal = position.legal_moves
    builds = [m for m in legal if m.column and position.columns[m.column - 1]]
    lifted = [m for m in legal if m.card and m not in builds]
    lines = [_("Builds: {moves}", moves=" ".join(map(str, builds)))] if builds else []
    if lifted:
        columns, cards = (
            dict.fromkeys(m.column for m in lifted),
            dict.fromkeys(m.card for m in lifted),
        )
        lines.append(
            _(
                "Into column {columns}: {cards}",
                columns=one_of(columns),
                cards=" ".join(map(str, cards)),
            )
        )
    if DEAL in legal:
        lines.append(_("The stock can be dealt: type deal."))
    return "\n".join(lines) or as_sentence(_("no move is left"))


def all_odds(odds: Odds) -> str:
    shares = "  ".join(f"{move} {keeps:.0%}" for move, keeps in odds.keeps.items())
    return "\n" + _("The chances that each move keeps: {shares}", shares=shares) if shares else ""


def whole_column(position: Position, number: str, reveal: bool) -> str:
    columns = (position if reveal else position.masked()).columns
    if number not in map(str, range(1, len(columns) + 1)):
        raise bad_command(_("open needs the number of a column"))
    cards = " ".join(columns[int(number) - 1])
    return _("column {column}: {cards}", column=number, cards=cards or "--")


def which_card(move: Move, column: int, cards: list[Card]) -> str:
    if len(cards) == 1:
        return _(
            "{move} can only turn up the {card}. Press Enter if it does.", move=move, card=cards[0]
        )
    return _("Which card did {move} turn up in column {column}?", move=move, column=column)


def new_deal(is_sure_win: bool) -> str:
    return _("A new deal, and it can be won.") if is_sure_win else _("A new deal.")


def last_move(step: Step) -> str:
    return f"{step.move} {effects(step)}." if effects(step) else _("{move} played.", move=step.move)


def ending(game: Game, seconds: int, stats: Stats | None) -> str:
    """The result, the streak, and what to do next."""
    streak = (
        _(
            "Wins in a row: {streak}, and at best {best}.",
            streak=stats.streak,
            best=stats.best_streak,
        )
        if stats
        else ""
    )
    if game.status is Result.WON:
        won = ngettext(
            "You won, in {count} move and {time}!",
            "You won, in {count} moves and {time}!",
            game.moves_made,
            time=duration(seconds),
        )
        return "\n".join(
            [f"{won} {streak}", _("Type new for another deal, or review to look back.")]
        )
    lost = _("No moves are left: the game is lost.")
    return "\n".join(
        [
            f"{lost} {streak}",
            _chances(game),
            _("Type restart to try this deal again, or new for another."),
        ]
    )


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
    if has_unknown_cards(game.position):
        return _("Type review to have your moves judged.")
    found = diagnose(game, _MAX_NODES).worded()
    if number := found.analysis.losing_move:
        command = _undo(game.moves_made - number + 1)
        return "\n".join(
            [
                as_sentence(found.verdict),
                _("Type {command} to go back there, or why to learn more.", command=command),
            ]
        )
    if found.cause:
        return as_sentence(found.verdict)
    return _("Where it was lost is hard to tell: type analyze for a longer search.")


def tip(view: Position) -> str:
    if view.legal_moves[:1] == (DEAL,) and (view.variant.kings_only or all(view.columns)):
        return _("Only the stock is left: type deal.")
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return _("An empty column takes any face-up card.")
    has_lift = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return _("A king can go to the empty column.") if has_lift else ""
