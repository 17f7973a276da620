"""The words above and under the board of a terminal game. Nothing here runs a search."""

from notation import Move, Result, StockRule, Variant
from notation.cards import KING
from notation.language import _, all_of, as_sentence, ngettext, shown
from notation.moves import DEAL
from notation.writing.board import deal_name, score_line
from scorpion_cli.advice.dealing import Level
from scorpion_cli.advice.review import Review
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, Step, pressing_moves
from scorpion_cli.play.events import Opened
from scorpion_cli.play.question import Question
from scorpion_cli.prompt.commands import COMMANDS
from scorpion_cli.render.text import duration, effects
from scorpion_cli.storage.results import Counted, Win


def unusual_rules(position: Position) -> list[str]:
    variant, stock_rule = position.variant, position.stock_rule
    stocks = {
        "when-stuck": _("deal when stuck"),
        "anytime": _("deal at any time"),
        "reserve": _("open stock"),
    }
    rules = [] if variant is Variant.CLASSIC else [_("rules: {variant}", variant=variant)]
    return rules if stock_rule is variant.rules.stock_rule else [*rules, stocks[stock_rule]]


def heading(
    game: Game, level: Level | None, is_daily: bool, seconds: int, is_tutored: bool
) -> list[str]:
    name = _("Daily deal {seed}", seed=game.seed) if is_daily else deal_name(game.seed)
    about = [_("level: {level}", level=level)] if level else []
    title = ", ".join([name[0].upper() + name[1:], *about, *unusual_rules(game.position)])
    made = _("move {number}", number=game.moves_made)
    clock = f"{seconds // 60}:{seconds % 60:02}"
    return [title, _("tutor") if is_tutored else "", score_line(game.position), made, clock]


def tutor_is(is_on: bool) -> str:
    if is_on:
        return _("The tutor is on: it holds a bad slip back. Each time counts as a hint.")
    return _("The tutor is off.")


def welcome(opened: Opened, is_coach: bool, move: Move | None, is_brief: bool) -> str:
    """`move` is the one to suggest, so it must be a good one. A small window has it brief."""
    game = opened.game
    if opened.is_daily and game.is_finished:
        return _("You have played today's deal already. Tomorrow brings another.")
    if opened.is_daily and game.moves_made:
        return _("You began today's deal earlier, and it goes on from where it stood.")
    if game.is_finished:
        return _("This game is over.")
    if is_coach and not opened.previous:
        return _("Make a move on your table, and type it here.")
    if game.moves_made:
        return _("Going on from where the game stood. Type help to see how to move.")
    is_sure_win = opened.is_sure_win
    unchecked = _("This deal was not checked: it may be impossible to win.")
    other_rules = _how_the_rules_differ(game.position)
    if opened.previous:
        first = _("A new deal, and it can be won.") if is_sure_win else unchecked
        return f"{first}\n{other_rules}".strip()
    aim = _("Build each suit down from king to ace.")
    lines = [" ".join([_("This deal can be won."), aim])] if is_sure_win else [aim]
    if other_rules:
        lines.append(other_rules)
    if any(game.position.face_down):
        method = _(
            "To win, pick a card that lies on face-down ones, trace back what it needs, and play"
            " only that chain. Type chains to see one."
        )
        lines.append(method)
    if not is_brief:
        lines += _how_to_move(game.position, move)
    return "\n".join(lines if is_sure_win or game.seed is None else [*lines, unchecked])


def _how_the_rules_differ(position: Position) -> str:
    """Say what is not as in the classic game, if anything."""
    rules = position.rules
    face_down = sum(rules.face_down)
    usual = sum(Variant.CLASSIC.rules.face_down)
    said = []
    if not rules.kings_only:
        said.append(_("Here any face-up card may go into an empty column, and not only a king."))
    if face_down != usual:
        dealt = ngettext(
            "Here {count} card is dealt face down, and not {usual}.",
            "Here {count} cards are dealt face down, and not {usual}.",
            face_down,
            usual=usual,
        )
        said.append(dealt)
    if rules.stock_rule is StockRule.ANYTIME:
        said.append(_("The stock may be dealt at any time."))
    if rules.stock_rule.is_reserve:
        said.append(_("Each card of the reserve may be played."))
    if rules.runs_stay:
        said.append(_("A finished run stays on the table."))
    return " ".join(said)


def _how_to_move(position: Position, move: Move | None) -> list[str]:
    rule = _("A card goes on the next higher of its suit, with all that lies on it.")
    if move and move.card and move.column and position.columns[move.column - 1]:
        example = _(
            "Try the {card} on the {parent}: type {move}, or just {column}, or click it.",
            card=move.card,
            parent=move.card.builds_on,
            move=move,
            column=move.column,
        )
        return [rule, example]
    if move is not None:
        return [_("To start, type {move}.", move=move)]
    if position.legal_moves:
        return [rule, _("Those with a * can move: type one with its column, or click it.")]
    return []


def which_card(question: Question) -> str:
    move, column, cards = question.play.move, question.column, question.cards
    if len(cards) != 1:
        return _("Which card did {move} turn up in column {column}?", move=move, column=column)
    card = cards[0]
    return _("{move} can only turn up the {card}. Press Enter if it does.", move=move, card=card)


def last_move(step: Step) -> str:
    said = effects(step)
    if step.move == DEAL and not step.completed:
        return _("The stock brings {cards}.", cards=all_of(step.turned_up))
    return f"{shown(step.move)} {said}." if said else _("{move} played.", move=step.move)


def win(game: Game, seconds: int, saved: Win | None, is_coach: bool) -> str:
    won = ngettext(
        "You won, in {count} move and {time}!",
        "You won, in {count} moves and {time}!",
        game.moves_made,
        time=duration(seconds),
    )
    if saved and saved.counted is Counted.UNAIDED:
        if saved.is_whole:
            won += " " + _("Wins in a row: {count}.", count=max(1, saved.streak))
        elif saved.streak > 1:
            won += " " + _("Wins in a row: at least {count}.", count=saved.streak)
    elif saved:
        reasons = {
            Counted.RETRIED: _("You have played this deal before, so it counts as helped."),
            Counted.NOT_AT_ALL: _("You have won this deal before, so it is not counted."),
        }
        won += " " + reasons.get(saved.counted, _("You had help, so it is counted apart."))
    advice = _("Type new for another deal, or review to look back.")
    return won + ("" if is_coach else f"\n{advice}")


def loss(game: Game, found: Review | None, moves_back: int | None) -> str:
    """`found` is where the game went wrong, if that was sought. See `why_lost` for the rest."""
    is_lost = game.status is Result.LOST
    lines = [_("No moves are left: the game is lost.") if is_lost else _("You have resigned.")]
    if found and found.cause:
        lines.append(as_sentence(found.verdict))
    if not game.moves_made:
        lines.append(_("Type new for another deal."))
    elif found and found.cause == "deal":
        lines.append(_("Type new for another deal, or review to look back."))
    elif moves_back:
        lines.append(_way_back(moves_back))
    else:
        lines.append(_("Type review to see your slips, and to try them again."))
    return "\n".join(lines)


def why_lost(reason: str, moves_back: int | None, counts: bool) -> str:
    """`moves_back` leads to the last real choice. The game `counts` as lost once it is left."""
    lost = as_sentence(_("this game cannot be won any more: {reason}", reason=reason))
    if moves_back is None:
        return f"{lost}\n" + _("No choice of yours led here, so only another deal will do.")
    return "\n".join(
        [f"{lost} " + _("It counts as lost.") if counts else lost, _way_back(moves_back)]
    )


def _way_back(moves: int) -> str:
    undo = COMMANDS["undo"].shown_name + (f" {moves}" if moves > 1 else "")
    return _("Type review to see why, or {command} to return to your last choice.", command=undo)


def must_deal(view: Position) -> bool:
    return view.legal_moves[:1] == (DEAL,) and (view.variant.kings_only or all(view.columns))


def tip(view: Position) -> str:
    if all(view.columns):
        return ""
    if not view.variant.kings_only:
        return _("An empty column takes any face-up card.")
    has_lift = any(move.card and move.card.rank == KING for move in pressing_moves(view))
    return _("A king can go to the empty column.") if has_lift else ""
