"""What a terminal says under the board when a game opens."""

from notation import StockRule, Variant
from notation.language import _, ngettext
from scorpion_cli.advice.hints import sure_move
from scorpion_cli.engine.position import Position
from scorpion_cli.play.events import Opened
from scorpion_cli.terminal.display import Display
from scorpion_cli.terminal.fitting import fits_under_board


def welcome(opened: Opened, is_coach: bool, display: Display) -> str:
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
    if opened.previous:
        return _further_deal(opened)
    return _first_deal(opened, display)


def _further_deal(opened: Opened) -> str:
    first = _("A new deal, and it can be won.") if opened.is_sure_win else _not_checked()
    return f"{first}\n{_how_the_rules_differ(opened.game.position)}".strip()


def _first_deal(opened: Opened, display: Display) -> str:
    """Teach the game. How to move is left out if the window has no room for that."""
    position = opened.game.position
    aim = _aim_and_method(position, opened.is_sure_win)
    warning = []
    if not opened.is_sure_win and opened.game.seed is not None:
        warning.append(_not_checked())
    whole = "\n".join([*aim, *_how_to_move(position), *warning])
    if fits_under_board(display, whole):
        return whole
    return "\n".join([*aim, *warning])


def _not_checked() -> str:
    return _("This deal was not checked: it may be impossible to win.")


def _aim_and_method(position: Position, is_sure_win: bool) -> list[str]:
    aim = _("Build each suit down from king to ace.")
    if is_sure_win:
        aim = " ".join([_("This deal can be won."), aim])
    lines = [aim]
    other_rules = _how_the_rules_differ(position)
    if other_rules:
        lines.append(other_rules)
    if any(position.face_down):
        method = _(
            "To win, pick a card that lies on face-down ones, trace back what it needs, and play"
            " only that chain. Type chains to see one."
        )
        lines.append(method)
    return lines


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


def _how_to_move(position: Position) -> list[str]:
    """Say how to move. A newcomer will play any example, so only a surely good move is named."""
    rule = _("A card goes on the next higher of its suit, with all that lies on it.")
    move = sure_move(position.masked())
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
